"""Copies of both data files, and the safety copies that are kept in `backups`."""

import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from crib.core.errors import CribError
from crib.storage.both_files import is_sound
from crib.storage.database import Database, StorageError
from crib.storage.folder import (
    BACKUPS,
    CARD_HISTORY,
    PLAY_HISTORY,
    UNFINISHED,
    kept_copies,
    make_folder,
    move_into_place,
    whole_file,
)
from crib.storage.migrations import SCHEMAS

_BEFORE = "before.txt"
_BEFORE_ANYTHING = "Before something was deleted, corrected or restored."
"""An older Crib did not note which."""


class SafetyCopy(NamedTuple):
    name: str
    """The local time at which it was made, such as 2026-03-14-190211."""
    before: str
    """A sentence on what it came before."""
    size: int
    """Bytes."""


def copy_both(folder: Path, copy: Path) -> None:
    """Copy the two data files into the folder `copy`. One that is damaged is copied as it is.

    The card history is first, since a lesson that it lacks is caught up from the games.
    """
    try:
        make_folder(copy)
        for name in (name for name in (CARD_HISTORY, PLAY_HISTORY) if (folder / name).exists()):
            if is_sound(folder / name):
                with closing(Database(folder / name, SCHEMAS[name])) as db:
                    db.copy_to(copy / name)
            else:
                with whole_file(copy / name) as unfinished:
                    shutil.copyfile(folder / name, unfinished)
    except (OSError, StorageError) as error:
        shutil.rmtree(copy, ignore_errors=True)
        if isinstance(error, StorageError):
            raise
        raise _cannot_copy(copy, error) from error


def keep_safety_copy(folder: Path, before: str) -> Path:
    """Copy both files to a new folder in `backups`, which is whole or absent, and return it."""
    stamp = f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
    copy, number = folder / BACKUPS / stamp, 1
    while copy.exists():
        number += 1
        copy = folder / BACKUPS / f"{stamp}-{number}"
    unfinished = folder / BACKUPS / f"copy{UNFINISHED}"
    shutil.rmtree(unfinished, ignore_errors=True)  # A kill may have left one.
    try:
        copy_both(folder, unfinished)
        with whole_file(unfinished / _BEFORE) as note:
            note.write_text(before, "utf-8")
        move_into_place(unfinished, copy)
    except OSError as error:
        raise _cannot_copy(copy, error) from error
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    return copy


def safety_copies(folder: Path) -> list[SafetyCopy]:
    """Return a data folder's safety copies, newest first."""
    found = []
    for copy in (path.parent for path in reversed(kept_copies(folder / PLAY_HISTORY))):
        note = copy / _BEFORE
        before = note.read_text("utf-8", "replace") if note.exists() else _BEFORE_ANYTHING
        found.append(SafetyCopy(copy.name, before, sum(f.stat().st_size for f in copy.iterdir())))
    return found


def safety_copy(folder: Path, name: str) -> SafetyCopy:
    for copy in safety_copies(folder):
        if copy.name == name:
            return copy
    raise CribError("there is no such safety copy")


def delete_safety_copy(folder: Path, name: str) -> None:
    copy = folder / BACKUPS / safety_copy(folder, name).name
    try:
        shutil.rmtree(copy.rename(copy.with_name(copy.name + UNFINISHED)))
    except OSError as error:
        raise StorageError(f"cannot delete {copy} ({error.strerror})") from error


def _cannot_copy(copy: Path, error: OSError) -> StorageError:
    return StorageError(
        f"cannot make a copy in {copy.parent} ({error.strerror}); nothing was changed"
    )
