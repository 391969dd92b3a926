"""Emptying classic's part of the card history, with a copy kept."""

from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from crib.storage.card_history import SCHEMA
from crib.storage.database import DamagedFileError, Database
from crib.storage.home import CARD_HISTORY


class Reset(NamedTuple):
    backup: Path
    damaged: bool
    """Whether the file could not be read, and so was moved aside whole."""


def reset_card_history(folder: Path) -> Reset:
    """Forget every situation, but not which deals were learned: none is learned twice."""
    path = folder / CARD_HISTORY
    try:
        return Reset(_empty(path), damaged=False)
    except DamagedFileError:
        return Reset(_move_aside(path), damaged=True)


def _empty(path: Path) -> Path:
    """In place, since a live game may have the file open."""
    with (
        closing(Database(path, SCHEMA)) as db,
        closing(Database(path, SCHEMA)) as reader,
        db.transaction(),
    ):
        if db.query("PRAGMA quick_check(1)") != [("ok",)]:
            raise db.damaged("it fails SQLite's check")
        # The transaction keeps a lesson from falling between the copy and the deletion.
        # SQLite will not copy from the connection that holds it.
        backup = reader.back_up("before-reset")
        db.query("DELETE FROM situations")
    return backup


def _move_aside(path: Path) -> Path:
    names = (path.with_suffix(f".damaged{f'-{n}' if n > 1 else ''}.db") for n in count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    # A journal belongs to its file, and may be what mends it.
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{aside}-journal")
    return aside
