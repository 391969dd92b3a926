"""Changing both data files together, with a copy of both kept first."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path

from crib.storage.database import BACKUPS, DamagedFileError, Database, StorageError
from crib.storage.folder import CARD_HISTORY, PLAY_HISTORY
from crib.storage.migrations import SCHEMAS

BACKUPS_KEPT = 3
"""Where room is short: by a host for each guest, and in a browser."""


@contextmanager
def both_files(db: Database) -> Iterator[Database | None]:
    """Hold a transaction on each file, and yield the card history unless missing or damaged."""
    path, cards = db.path.with_name(CARD_HISTORY), None
    with ExitStack() as held:
        # In the order in which a lesson takes them, so that the two cannot wait for each other.
        if path.exists() and (cards := open_if_sound(path)):
            held.enter_context(closing(cards))
            held.enter_context(cards.transaction())
        held.enter_context(db.transaction())
        yield cards


@contextmanager
def backed_up(folder: Path) -> Iterator[Path]:
    """Make a backup and yield its folder. The backup stays only if the block succeeds."""
    copy = keep_a_backup(folder)
    try:
        yield copy
    except BaseException:
        shutil.rmtree(copy, ignore_errors=True)
        raise


def keep_a_backup(folder: Path) -> Path:
    """Copy both files to a new folder of backups, named for the time, and return it."""
    stamp = f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
    copy, number = folder / BACKUPS / stamp, 1
    while copy.exists():
        number += 1
        copy = folder / BACKUPS / f"{stamp}-{number}"
    copy_both(folder, copy)
    return copy


def copy_both(folder: Path, copy: Path) -> None:
    """Copy the two data files into the folder `copy`.

    The card history is first, since a lesson that it lacks is caught up from the games.
    """
    try:
        copy.mkdir(parents=True, exist_ok=True)
        for name in (name for name in (CARD_HISTORY, PLAY_HISTORY) if (folder / name).exists()):
            if db := open_if_sound(folder / name):
                with closing(db):
                    db.copy_to(copy / name)
            else:
                shutil.copyfile(folder / name, copy / name)
    except (OSError, StorageError) as error:
        shutil.rmtree(copy, ignore_errors=True)
        if isinstance(error, StorageError):
            raise
        cause = f"cannot make a backup in {copy.parent} ({error.strerror}); nothing was changed"
        raise StorageError(cause) from error


def kept_backups(folder: Path) -> dict[str, Path]:
    """Return the backups by name, oldest first. A name is the local time at which it was made."""
    copies = sorted(folder.glob(f"{BACKUPS}/*/{PLAY_HISTORY}"), key=lambda p: p.stat().st_mtime)
    return {copy.parent.name: copy.parent for copy in copies}


def drop_old_backups(folder: Path) -> None:
    for backup in list(kept_backups(folder).values())[:-BACKUPS_KEPT]:
        shutil.rmtree(backup, ignore_errors=True)


def open_if_sound(path: Path) -> Database | None:
    """Open a data file, or return None if it is damaged."""
    try:
        with closing(Database(path, SCHEMAS[path.name])) as db:
            sound = db.query("PRAGMA quick_check(1)") == [("ok",)]
    except DamagedFileError:
        return None
    return Database(path, SCHEMAS[path.name]) if sound else None
