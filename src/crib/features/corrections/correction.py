"""What every correction shares: it asks first, happens whole or not at all, and can be undone."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from crib.core.errors import CribError
from crib.features.scouting.stored import Scouted
from crib.storage.database import Database
from crib.storage.game_changes import delete_game
from crib.storage.undo.long_change import BRIEFLY, LongChange
from crib.storage.undo.times import CORRECTION
from crib.table.work import Work, finish

_GAMES_A_STEP = 10
_HALF_DONE = "Some of the games were deleted; undo that change to bring them back"


class Question(NamedTuple):
    title: str
    lines: list[str]
    button: str


class Correction(NamedTuple):
    """A change that has been checked, and not yet made."""

    question: Question | None
    """None if nothing would be lost."""
    done: str
    change: Callable[[], None]
    rescout: Callable[[Scouted], object] = lambda scouted: None
    many_games: Sequence[int] = ()
    """The numbers of ended games that `change` would delete, if they may be too many for one
    transaction. They are deleted first, and then the correction is checked again."""


class Done(NamedTuple):
    what: str
    backup: Path | None = None
    """The safety copy that a restore made."""
    change: int | None = None
    """The number by which it can be undone."""


def put_right(db: Database, check: Callable[[], Correction], *, agreed: bool) -> Question | Done:
    """Make a correction.

    Unless `agreed`, a correction that would lose something only gives its question.
    """
    return finish(put_right_in_steps(db, check, agreed=agreed))


def put_right_in_steps(
    db: Database, check: Callable[[], Correction], *, agreed: bool, seconds: float = BRIEFLY
) -> Work[Question | Done]:
    """Do what `put_right` does, and delete any `many_games` in transactions of some `seconds`."""
    correction = check()
    if correction.question and not agreed:
        return correction.question
    whole = LongChange(db, CORRECTION, "Deleted a player’s games.", seconds)
    try:
        if len(correction.many_games) > _GAMES_A_STEP:
            yield from whole.write(_deleting(db, correction.many_games))
        with whole.last_part() as change:
            correction = check()  # Another window may have changed things before they were locked.
            if correction.question and not agreed:
                return correction.question
            change.label = correction.done
            correction.change()
            if change.cards:
                correction.rescout(Scouted(change.cards))
    except CribError as error:
        yield from whole.take_back(error, _HALF_DONE)
        raise
    return Done(correction.done, change=whole.number)


def _deleting(db: Database, numbers: Sequence[int]) -> Iterator[None]:
    for start in range(0, len(numbers), _GAMES_A_STEP):
        delete_game(db, *numbers[start : start + _GAMES_A_STEP])
        yield
