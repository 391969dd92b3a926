"""Joining one game to a play history. A backup, a record and a game by link all come this way."""

import json
from collections.abc import Sequence
from dataclasses import replace

from crib.features.joining.matches import placed_in_match
from crib.features.joining.versions import JoinOutcome, Version, join_versions
from crib.features.review.analysis import drop_analyses
from crib.storage import families, game_changes, games
from crib.storage.database import Database
from crib.storage.stored_game import StoredGame
from crib.storage.summaries import summarise_game

IMPORT = "import"
"""The kind of change that any import is, in the log of changes."""


def read_version(db: Database, game: StoredGame) -> Version:
    """Return a stored game with its moves, and with each seat's person as it was written."""
    written = families.people_as_written(db, game)
    seats = tuple(seat._replace(uid=written.get(at, "")) for at, seat in enumerate(game.seats))
    return Version(
        replace(game, seats=seats), families.move_rows(db, game), families.corrected_as(db, game)
    )


def versions_in(db: Database, family: str) -> list[Version]:
    return [read_version(db, game) for game in families.games_in_family(db, family)]


def outcomes_of(
    db: Database, arriving: Sequence[Version], *, revived: bool = False
) -> list[JoinOutcome]:
    """Return what would become of a backup's versions of one game. Nothing is stored."""
    family = arriving[0].family
    deleted = not revived and families.any_was_deleted(db, family)
    return join_versions(versions_in(db, family), arriving, deleted=deleted)


def outcome_of(db: Database, version: Version) -> JoinOutcome:
    """Return what would become of a game that was asked for by itself, even if once deleted."""
    return join_versions(versions_in(db, version.family), [version])[0]


def join_game(
    db: Database, version: Version, *, before: StoredGame | None = None, number: int = 0
) -> tuple[JoinOutcome, StoredGame]:
    """Join a game that has been checked. Return what became of it, and the game as it is here.

    `before` is the game here that it follows in its match. `number` is for a new game to keep.
    """
    with db.transaction():
        outcome = outcome_of(db, version)
        stored = store_outcome(db, outcome, before=before, number=number)
    assert stored is not None
    return outcome, stored


def store_outcome(
    db: Database, outcome: JoinOutcome, *, before: StoredGame | None = None, number: int = 0
) -> StoredGame | None:
    """Store whatever an outcome changes, and return the game as it is here, unless it is not."""
    here, version = outcome.here, outcome.stored
    if version is None:
        return games.game_with_uid(db, here.game.uid) if here else None
    if here is None:
        number = _add(db, version, number, before)
    elif version.corrected > here.corrected:
        game_changes.delete_game(db, here.game.id)
        number = _add(db, version, here.game.id, before)
        game_changes.redraw(db, here.game)
    else:
        number = here.game.id
        families.replace_moves(db, version.game, version.moves)
        if version.course != here.course:
            drop_analyses(db, here.game)
    stored = games.numbered_game(db, number)
    summarise_game(db, stored)
    return stored


def _add(db: Database, version: Version, number: int, before: StoredGame | None) -> int:
    game = placed_in_match(db, replace(version.game, id=number), before)
    stored = game_changes.add_game(db, game, json.dumps([move.action for move in version.moves]))
    families.add_notes(db, stored, version.moves)
    families.seat_as_written(db, stored, {at: s.uid for at, s in enumerate(game.seats) if s.uid})
    if version.corrected_as:
        game_changes.mark_corrected_as(db, stored.id, version.corrected_as)
    return stored.id
