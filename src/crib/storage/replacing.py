"""Putting one pair of data files in the place of another, all or nothing."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from crib.storage.backup import delete_safety_copy, keep_safety_copy
from crib.storage.both_files import is_sound
from crib.storage.checking import holds_anything
from crib.storage.database import Database, StorageError
from crib.storage.folder import CARD_HISTORY, PLAY_HISTORY, UNFINISHED, move_into_place
from crib.storage.last_restore import Highest, highest_used, note_restore
from crib.storage.migrations import PLAY_SCHEMA, SCHEMAS
from crib.storage.migrations.totals import TOTALS_TABLES

_UNKNOWN = Highest(game=0, version=100_000)
"""For a play history that cannot be read. No game comes near that version."""


def replace_both(folder: Path, new: Path, before: str) -> Path | None:
    """Replace a folder's data with that in `new`, and return any safety copy of what it held.

    The rows are replaced in one transaction, which other windows follow like any other. `before`
    is the sentence that goes with the safety copy.
    """
    with ExitStack() as held:
        # The games come last: if anything is still damaged after a kill, nothing has been lost.
        plays, cards = (held.enter_context(_to_fill(folder / name)) for name in SCHEMAS)
        Database(new / CARD_HISTORY, SCHEMAS[CARD_HISTORY]).close()  # It is made, if missing.
        db = held.enter_context(closing(Database(plays, PLAY_SCHEMA)))
        db.query("PRAGMA foreign_keys = OFF")  # The new files have been checked.
        is_damaged = (plays.name, cards.name) != (PLAY_HISTORY, CARD_HISTORY)
        files = {"cards": cards, "new_main": new / PLAY_HISTORY, "new_cards": new / CARD_HISTORY}
        copy, used = None, highest_used(db)
        try:
            with db.transaction_with(files):
                # Both files are locked by now, so no move can fall between the copy and the rest.
                used = highest_used(db)
                if is_damaged or has_anything_to_lose(folder):
                    copy = keep_safety_copy(folder, before)
                _copy_rows(db, "main")
                _copy_rows(db, "cards")
                note_restore(db, used if plays.name == PLAY_HISTORY else _UNKNOWN)
        except StorageError:
            with suppress(StorageError):
                if copy and highest_used(db) == used:  # Nothing changed, and room may be short.
                    delete_safety_copy(folder, copy.name)
            raise
    return copy


def has_anything_to_lose(folder: Path) -> bool:
    """Return whether either of a folder's files holds anything. Both must be sound or missing."""
    for name, schema in SCHEMAS.items():
        with closing(Database(folder / name, schema, create=False)) as db:
            if holds_anything(db):
                return True
    return False


@contextmanager
def _to_fill(path: Path) -> Iterator[Path]:
    """Yield a data file or, if it is damaged, a new one that takes its place after the block."""
    if is_sound(path):
        yield path
        return
    new = path.with_name(path.name + UNFINISHED)
    try:
        new.unlink(missing_ok=True)
        Database(new, SCHEMAS[path.name]).close()
        yield new
        Path(f"{path}-journal").unlink(missing_ok=True)  # It would be played back into the new one.
        move_into_place(new, path)
    except OSError as error:
        raise StorageError(f"cannot replace the damaged {path} ({error.strerror})") from error
    finally:
        new.unlink(missing_ok=True)


def _copy_rows(db: Database, file: str) -> None:
    tables = (
        f"SELECT name FROM {file}.sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite*'"
    )
    names = [table for (table,) in db.query(tables)]
    # Triggers make the totals from the other rows, so neither file's are trusted.
    totals = [table for table in names if table in TOTALS_TABLES]
    copied = [table for table in names if table not in TOTALS_TABLES]
    for table in (*copied, *totals):
        db.query(f"DELETE FROM {file}.{table}")
    for table in copied:
        db.query(f"INSERT INTO {file}.{table} SELECT * FROM new_{file}.{table}")
    # A number that either file has given out is not given again.
    for table, last in db.query(f"SELECT name, seq FROM new_{file}.sqlite_sequence"):
        known = db.query(f"DELETE FROM {file}.sqlite_sequence WHERE name = ? RETURNING seq", table)
        highest = max(n for (n,) in [(0,), (last,), *known] if isinstance(n, int))
        db.query(f"INSERT INTO {file}.sqlite_sequence VALUES (?, ?)", table, highest)
