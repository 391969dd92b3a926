"""The log of changes: what it holds, listing it, and forgetting a change.

A game is logged whole, as one row: what it was before, if anything, and a digest of what the change
left, by which later play is noticed. Every other row is logged as it was before and after.
"""

import hashlib
import json
import zlib
from datetime import datetime
from typing import Any, NamedTuple

from crib.core.errors import CribError
from crib.storage.database import Database, StorageError
from crib.storage.undo.tables import LOG_TABLES, DataTables, Row

_BOOKKEEPING = ("version", "taken_back", "taught", "assisted", "helped_deals", "corrected")
"""Columns of a game that change though nobody has moved. An undo moves `corrected` on."""
_LARGEST_NUMBER = 2**63 - 1
_ACTIONS = """SELECT group_concat(action, ',')
    FROM (SELECT action FROM moves WHERE game = ? ORDER BY number)"""


class Change(NamedTuple):
    id: int
    kind: str
    """What a program knows it by, such as "import"."""
    label: str
    """A sentence that says what was done."""
    made: datetime


class ChangedRow(NamedTuple):
    table: str
    before: Row | None
    after: Row | None


class NoSuchChangeError(CribError):
    def __init__(self) -> None:
        super().__init__("there is no such change; it may have been undone or forgotten already")


class HalfDoneError(StorageError):
    """A long change, or its undo, ended part of the way through."""


def latest_changes(db: Database, kind: str | None = None, limit: int = -1) -> list[Change]:
    """Return the changes that have not been undone or forgotten, newest first."""
    query = """SELECT id, kind, label, made FROM changes
        WHERE kind = coalesce(?, kind) AND part_of ISNULL ORDER BY id DESC LIMIT ?"""
    rows = db.query(query, kind, limit)
    return [Change(id_, kind, label, datetime.fromisoformat(at)) for id_, kind, label, at in rows]


def numbered_change(db: Database, number: int) -> Change:
    query = "SELECT kind, label, made FROM changes WHERE id = ? AND part_of ISNULL"
    rows = db.query(query, number) if _could_be_stored(number) else []
    if not rows:
        raise NoSuchChangeError
    kind, label, made = rows[0]
    return Change(number, kind, label, datetime.fromisoformat(made))


def parts_of(db: Database, number: int) -> list[int]:
    """Return the numbers of a change's transactions, the last first. Most have only their own."""
    query = "SELECT id FROM changes WHERE ? IN (id, part_of) ORDER BY id DESC"
    return [part for (part,) in db.query(query, number)] if _could_be_stored(number) else []


def _could_be_stored(number: int) -> bool:
    return 0 < number <= _LARGEST_NUMBER


def forget_change(db: Database, number: int) -> None:
    """Drop a change from the log. It stays made, and what it removed is gone for good."""
    with db.transaction():
        numbered_change(db, number)
        for part in parts_of(db, number):
            forget_part(db, part)


def forget_part(db: Database, part: int) -> None:
    db.query("DELETE FROM changed_games WHERE change = ?", part)
    db.query("DELETE FROM changes WHERE id = ?", part)


def erase_log(db: Database) -> None:
    """Empty the log of a copy that is to leave. `secure_delete` wipes the pages that held it."""
    with db.transaction():
        for table in LOG_TABLES:
            db.query(f"DELETE FROM {table}")


def game_digest(tables: DataTables, number: int) -> bytes | None:
    """Return a digest of a game's heading, seats and moves, or None if there is no such game."""
    games = tables["games"]
    if (heading := games.get((number,))) is None:
        return None
    facts = [value for column, value in heading.items() if column not in _BOOKKEEPING]
    game = facts, tables["seats"].rows_with("game", [number]), games.db.query(_ACTIONS, number)
    return hashlib.sha256(json.dumps(game).encode()).digest()[:16]


def to_blob(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def from_blob(db: Database, blob: bytes) -> Any:
    try:
        return json.loads(zlib.decompress(blob))
    except (zlib.error, ValueError) as error:
        raise db.damaged("its record of a change cannot be read") from error
