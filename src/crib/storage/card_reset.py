"""Emptying classic's part of the card history, with a copy kept."""

from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from crib.storage.card_history import EVERY_SITUATION, note_forgetting
from crib.storage.database import DamagedFileError, Database
from crib.storage.folder import CARD_HISTORY, unused_name
from crib.storage.migrations import CARD_SCHEMA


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
    """Empty the file and return its backup.

    It is done in place, since a live game may have it open.
    """
    with closing(Database(path, CARD_SCHEMA)) as db, db.transaction():
        if db.query("PRAGMA quick_check(1)") != [("ok",)]:
            raise db.damaged("it fails SQLite's check")
        # The transaction keeps a lesson from falling between the copy and the deletion.
        backup = db.back_up("before-reset")
        for table in ("situations", "trained", "training_runs", "old_learning"):
            db.query(f"DELETE FROM {table}")
        note_forgetting(db, EVERY_SITUATION)
    return backup


def _move_aside(path: Path) -> Path:
    aside = path.rename(unused_name(path, "damaged"))
    # A journal belongs to its file, and may be what mends it.
    with suppress(FileNotFoundError):
        Path(f"{path}-journal").rename(f"{aside}-journal")
    return aside
