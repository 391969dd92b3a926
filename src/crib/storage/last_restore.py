"""Telling the windows that were open before a restore from those that came after.

A restore gives every game one version, higher than any that a window can have seen, and keeps the
old games' numbers from new games. So a lower version of a game that old is from before.
"""

from typing import NamedTuple

from crib.storage.database import Database
from crib.storage.game_changes import reserve_number
from crib.storage.moves import BackupRestoredError


class Highest(NamedTuple):
    """The highest game number and the highest version that a play history has used."""

    game: int
    version: int


def highest_used(db: Database) -> Highest:
    query = """SELECT max(game), max(version) FROM (SELECT id AS game, version FROM games
        UNION ALL SELECT id, 0 FROM deleted_games
        UNION ALL SELECT last_game, version FROM last_restore UNION ALL SELECT 0, 0)"""
    return Highest(*db.query(query)[0])


def note_restore(db: Database, before: Highest) -> None:
    """Mark a play history that has just been restored, given what the one before it had used."""
    now = highest_used(db)
    version = max(before.version, now.version) + 1
    if before.game > now.game:
        reserve_number(db, before.game)
    db.query("UPDATE games SET version = ?1, taken_back = ?1", version)
    db.query("DELETE FROM last_restore")
    db.query("INSERT INTO last_restore VALUES (?, ?)", max(before.game, now.game), version)


def was_restored(db: Database) -> bool:
    return bool(db.query("SELECT 1 FROM last_restore"))


def require_no_restore_since(db: Database, game: int, version: int) -> None:
    """Raise `BackupRestoredError` if a window saw that version of a game before a restore."""
    for last_game, restored in db.query("SELECT last_game, version FROM last_restore"):
        if 0 < game <= last_game and 0 <= version < restored:
            # A game that has been stored afresh since then counts its versions from the start.
            renewed = db.query("SELECT 1 FROM games WHERE id = ? AND version < ?", game, restored)
            if not renewed:
                raise BackupRestoredError
