"""Giving a game that is here as only a win or a loss the score that a file has for it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from crib.core.actions import Skip
from crib.features.joining.filling_in import TwoRecords, fill_in, has_score
from crib.features.joining.games import read_version
from crib.features.joining.versions import Version
from crib.features.records.format.record import RecordError
from crib.features.records.storing import ReadyGame, StoredRecords
from crib.notation.actions import read_action, write_action
from crib.storage import families, game_changes
from crib.storage.database import Database
from crib.storage.families import MoveRow
from crib.storage.games import game_with_uid, numbered_game
from crib.storage.stored_game import StoredGame, now
from crib.storage.summaries import summarise_game

Scores = tuple[int | None, ...]


class LateRecord(NamedTuple):
    """A record that has the score or the cards of a game that came before it."""

    ready: ReadyGame
    uid: str
    """Of the game that lacks them."""


def store_late(
    db: Database,
    late: Iterable[LateRecord],
    give: Callable[[Database, Version, ReadyGame], bool],
    done: StoredRecords,
) -> Iterator[None]:
    """Give each game what it lacks, count it in `done`, and yield where a transaction may end."""
    added = set(done.added)
    for ready, uid in late:
        game = game_with_uid(db, uid)
        if game is None:
            raise RecordError(ready.line, "another window has just deleted this game; try again")
        if give(db, read_version(db, game), ready) and game.id not in added:
            done.updated += 1
        yield


def with_score_of(result: Version, record: Version) -> Version | None:
    """Return a record that has no score with a bare result's, or None if it cannot end so."""
    *earlier, ending = [read_action(move.action) for move in record.moves]
    told = read_action(result.moves[-1].action)
    assert isinstance(ending, Skip)
    assert isinstance(told, Skip)
    seats = _seats_here(record.game, result.game)
    scores = _by_our_sides(record.game, seats, ending.scores, told.scores)
    reached = [game.scores for game, _ in record.game.setup.start().replay(earlier)]
    if any(
        score is not None and score < least
        for known in (*reached, [score or 0 for score in ending.scores])
        for score, least in zip(scores, known, strict=True)
    ):
        return None
    last = MoveRow(write_action(replace(ending, scores=scores, skunk=0)))
    return replace(record, moves=[*record.moves[:-1], last])


def give_score(db: Database, ours: Version, ready: ReadyGame) -> bool:
    """Store a score as a correction, which other devices take too. Return whether it was lacking.

    The game keeps its people, its date and any cards.
    """
    theirs = ready.version
    if has_score(ours) or not isinstance(read_action(theirs.moves[-1].action), Skip):
        return False
    if (scored := with_score_of(theirs, ours)) is None:
        raise RecordError(
            ready.line,
            f"this looks like game {ours.game.id}, which cannot have ended with that score;"
            " correct one of the two, or add this one all the same",
        )
    game = replace(ours.game, corrected=now())
    families.replace_moves(db, game, scored.moves)
    game_changes.correct_heading(db, game)
    stored = numbered_game(db, game.id)
    summarise_game(db, stored)
    # It may have noted a best hand or the first crib too.
    seats = _seats_here(ours.game, theirs.game)
    people = [game.seats[seats[at]] if at in seats else s for at, s in enumerate(theirs.game.seats)]
    theirs = replace(theirs, game=replace(theirs.game, seats=tuple(people), match=None))
    fill_in(db, TwoRecords(read_version(db, stored), theirs), None)
    return True


def _seats_here(ours: StoredGame, theirs: StoredGame) -> dict[int, int]:
    """Return our seat for each of theirs whose name is in just one seat of both."""
    here, there = ([seat.label.casefold() for seat in game.seats] for game in (ours, theirs))
    return {
        at: here.index(name)
        for at, name in enumerate(there)
        if here.count(name) == there.count(name) == 1
    }


def _by_our_sides(game: StoredGame, seats: dict[int, int], ours: Scores, theirs: Scores) -> Scores:
    """Return their scores in the order of our sides. Sides with no name in common go by who won."""
    side, target = game.rules.side, game.rules.target
    their_side = {side(here): side(there) for there, here in seats.items()}
    unnamed = [at for at in range(len(ours)) if at not in their_side]
    spare = [at for at in range(len(theirs)) if at not in their_side.values()]
    unnamed.sort(key=lambda at: ours[at] == target)
    spare.sort(key=lambda at: theirs[at] == target)
    their_side.update(zip(unnamed, spare, strict=False))
    return tuple(theirs[their_side[at]] for at in range(len(ours)))
