"""What every correction shares: it asks first, happens whole or not at all, and can be undone."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from crib.features.scouting.stored import Scouted
from crib.storage.database import Database
from crib.storage.undo.recording import undoable
from crib.storage.undo.times import CORRECTION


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
    if (question := check().question) and not agreed:
        return question
    with undoable(db, CORRECTION, "") as change:
        correction = check()  # Another window may have changed things before they were locked.
        if correction.question and not agreed:
            return correction.question
        change.label = correction.done
        correction.change()
        if change.cards:
            correction.rescout(Scouted(change.cards))
    return Done(correction.done, change=change.id)
