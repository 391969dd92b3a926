"""Putting a host's backup in place, and the lock that keeps one host to a folder."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from crib.core.errors import CribError
from crib.features.friends import keys
from crib.features.friends.revocations import keep_revocations
from crib.storage import game_changes, guest_seats
from crib.storage.checking import open_checked
from crib.storage.database import DamagedFileError, Database, StorageError
from crib.storage.folder import (
    HOST,
    PLAY_HISTORY,
    UNFINISHED,
    make_folder,
    move_into_place,
    whole_file,
)
from crib.storage.migrations import HALL_SCHEMA, SCHEMAS
from crib.storage.schema import Schema

LOCK = f"{HOST}.lock"
CHECKED = f"{HOST}.checked"
"""A backup's copy that is ready. From the moment that it has this name, it is the host's data."""


class HostRunningError(CribError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"a host is running in {folder} already; stop it first, or give another --home"
        )


class Restored(NamedTuple):
    guests: int
    kept: Path | None
    """Where the host's data from before is now, if there was any."""
    removed: list[int] | None
    """The guests who were removed after the backup, or None if no register here could say."""


@contextmanager
def host_lock(folder: Path) -> Iterator[None]:
    """Keep any other host, or restore, out of a data folder. A restore that was killed is finished.

    The lock is SQLite's, on an empty file, so it works on every system and ends with its process.
    """
    try:
        make_folder(folder)
        lock = sqlite3.connect(folder / LOCK, timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise _cannot_use(folder, error) from error
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            if (folder / CHECKED).exists():
                _swap(folder)
        except (OSError, sqlite3.Error) as error:
            if _is_busy(error):
                raise HostRunningError(folder) from None
            raise _cannot_use(folder, error) from error
        yield


def finish_killed_restore(folder: Path) -> None:
    """Put in place any copy that was ready, so that no change is made to the data it replaces."""
    if (folder / CHECKED).exists():
        with host_lock(folder):
            pass  # Taking the lock finishes it.


def restore(folder: Path, backup: Path) -> Restored:
    """Put a backup in place of a folder's host, whole or not at all, and keep what was there."""
    source = backup / HOST if (backup / HOST).is_dir() else backup
    if not (source / PLAY_HISTORY).is_file():
        raise CribError(f"{backup} is not a host's backup; name a folder that --backup made")
    if source.resolve() == (folder / HOST).resolve() or folder.resolve().is_relative_to(
        source.resolve()
    ):
        raise CribError(f"{backup} is the host's own folder; name a folder that --backup made")
    copy = folder / f"{HOST}{UNFINISHED}"
    with host_lock(folder):
        if _is_in_use(folder / HOST / PLAY_HISTORY):
            raise HostRunningError(folder)
        try:
            shutil.rmtree(copy, ignore_errors=True)  # A kill may have left one.
            _copy(source, copy)
            with closing(_open_part(copy / PLAY_HISTORY, HALL_SCHEMA, "the register")) as db:
                guests = _check_guests(db, copy)
                _pass_over_later_numbers(db, folder / HOST)
                removed = _keep_revocations(db, folder / HOST / PLAY_HISTORY)
            move_into_place(copy, folder / CHECKED)
            return Restored(guests, _swap(folder), removed)
        except OSError as error:
            cause = f"cannot restore {backup} ({error.strerror}); nothing was changed"
            raise StorageError(cause) from error
        finally:
            shutil.rmtree(copy, ignore_errors=True)
            if (folder / HOST).exists():
                shutil.rmtree(folder / CHECKED, ignore_errors=True)


def _copy(source: Path, copy: Path) -> None:
    make_folder(copy)
    for path in source.iterdir():
        if path.is_dir():
            _copy(path, copy / path.name)
        else:
            with whole_file(copy / path.name) as unfinished:
                shutil.copyfile(path, unfinished)


def _check_guests(db: Database, copy: Path) -> int:
    """Check the files of every guest in a register, and return how many guests there are."""
    guests = guest_seats.guest_numbers(db)
    for guest in guests:
        own = copy / "guests" / str(guest)
        if keys.count_keys(db, guest, "cookie") and not (own / PLAY_HISTORY).is_file():
            raise CribError(f"that backup lacks the games of guest {guest}; nothing was changed")
        for name, schema in SCHEMAS.items():
            if (own / name).exists():
                _open_part(own / name, schema, f"the {schema.title} of guest {guest}").close()
    return len(guests)


def _open_part(path: Path, schema: Schema, what: str) -> Database:
    try:
        return open_checked(path, schema)
    except DamagedFileError:
        cause = f"in that backup, {what} is damaged or is not a host's; nothing was changed"
        raise CribError(cause) from None


def _pass_over_later_numbers(db: Database, replaced: Path) -> None:
    """Keep from new guests and games the numbers that were given out after the backup."""
    folders = [int(path.name) for path in replaced.glob("guests/*") if path.name.isdecimal()]
    last_guest = max(folders, default=0)
    with db.transaction():
        if last_guest > max(guest_seats.guest_numbers(db), default=0):
            db.query("INSERT INTO guests VALUES (?, '')", last_guest)
            db.query("DELETE FROM guests WHERE id = ?", last_guest)
    path = replaced / PLAY_HISTORY
    # It may be for damage there that the backup is wanted.
    with suppress(StorageError), closing(Database(path, HALL_SCHEMA, create=False)) as old:
        game_changes.reserve_number(db, game_changes.next_number(old))


def _keep_revocations(db: Database, replaced: Path) -> list[int] | None:
    if not replaced.exists():
        return None
    try:
        with closing(Database(replaced, HALL_SCHEMA)) as old:
            return keep_revocations(db, old)
    except DamagedFileError:
        return None


def _swap(folder: Path) -> Path | None:
    """Put the checked copy in the host's place, and return where the host's own data went."""
    if not (folder / HOST).exists():
        move_into_place(folder / CHECKED, folder / HOST)
        return None
    name = f"{HOST}-before-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
    kept, number = folder / name, 1
    while kept.exists():
        number += 1
        kept = folder / f"{name}-{number}"
    move_into_place(folder / HOST, kept)
    try:
        move_into_place(folder / CHECKED, folder / HOST)
    except OSError:
        move_into_place(kept, folder / HOST)
        raise
    return kept


def _is_in_use(register: Path) -> bool:
    """Return whether any program has a register open, as an older host does without the lock."""
    if not register.exists():
        return False
    try:
        with closing(sqlite3.connect(register, timeout=0, isolation_level=None)) as file:
            file.execute("PRAGMA locking_mode = EXCLUSIVE")
            file.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return _is_busy(error)
    return False


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _cannot_use(folder: Path, error: Exception) -> StorageError:
    return StorageError(f"cannot use the folder {folder} ({getattr(error, 'strerror', error)})")
