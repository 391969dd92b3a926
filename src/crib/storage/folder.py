"""The data folder, and making files in it that are whole, and that only their owner can read."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PLAY_HISTORY = "playhistory.db"
CARD_HISTORY = "cardhistory.db"
NETWORK = "network"
"""The guests and tables of `crib serve --network`."""
HOST = "host"
"""The guests and tables of `crib host`."""
BACKUPS = "backups"
UNFINISHED = ".unfinished"
"""Ends the name of a file or folder that is still being made."""

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def data_folder(chosen: Path | None = None) -> Path:
    """Return the chosen folder, or else `CRIB_HOME`, or else the platform's place for such data."""
    if named := chosen or os.environ.get("CRIB_HOME"):
        return Path(os.path.expanduser(named))  # noqa: PTH111 (Path's own raises on `~nobody`)
    from platformdirs import user_data_path

    return user_data_path("crib-cribbage", appauthor=False)


def unused_name(path: Path, label: str) -> Path:
    """Return a name for a file beside this one, numbered if the label alone is taken."""
    name, number = path.with_suffix(f".{label}.db"), 1
    while name.exists():
        number += 1
        name = path.with_suffix(f".{label}-{number}.db")
    return name


def kept_copies(path: Path) -> list[Path]:
    """Return a data file's copies in `backups`, oldest first, without any that is empty."""
    found = path.parent.glob(f"{BACKUPS}/*/{path.name}")
    whole = (copy for copy in found if copy.parent.suffix != UNFINISHED and copy.stat().st_size)
    return sorted(whole, key=lambda copy: (copy.stat().st_mtime, copy))


def latest_copy(path: Path) -> Path | None:
    """Return the newest copy that Crib has made of a data file, for any reason."""
    older = (copy for copy in path.parent.glob(f"{path.stem}.v*.db") if copy.stat().st_size)
    return max([*older, *kept_copies(path)], key=lambda copy: copy.stat().st_mtime, default=None)


def make_folder(folder: Path) -> None:
    """Make a folder, and any that are missing above it, for their owner alone."""
    if not folder.parent.exists():
        make_folder(folder.parent)
    folder.mkdir(mode=0o700, exist_ok=True)


def make_file(path: Path) -> None:
    """Make a new, empty file for its owner alone. SQLite gives its journals the same mode."""
    path.touch(mode=0o600, exist_ok=False)


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield an empty file to fill. It takes the name `path` only once it is safely on the disk."""
    unfinished = path.with_name(path.name + UNFINISHED)
    unfinished.unlink(missing_ok=True)  # A kill may have left one.
    try:
        make_file(unfinished)
        yield unfinished
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        move_into_place(unfinished, path)
    finally:
        unfinished.unlink(missing_ok=True)


def move_into_place(source: Path, path: Path) -> None:
    """Rename a file or folder, and where the system allows make that outlast a power cut."""
    source.replace(path)
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def keep_private(folder: Path) -> None:
    """Shut other users out of a data folder that an older Crib, or a copy, left open to them."""
    if sys.platform in ("win32", "emscripten"):
        return
    with suppress(OSError, RuntimeError):
        # Someone may have named /tmp or their home, which are not Crib's to close.
        is_shared = folder.stat().st_mode & stat.S_ISVTX or folder.resolve() == Path.home()
        was_open = [] if is_shared else [_close_to_others(folder)]
        for name in (PLAY_HISTORY, CARD_HISTORY):
            was_open += map(_close_to_others, folder.glob(f"{Path(name).stem}.*db*"))
        for name in (BACKUPS, HOST, NETWORK) if any(was_open) else ():
            for path in (folder / name, *(folder / name).rglob("*")):
                if not path.is_symlink():
                    _close_to_others(path)


def _close_to_others(path: Path) -> bool:
    """Take away everyone's rights but the owner's, and return whether there were any."""
    with suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & _OTHERS:
            path.chmod(mode & ~_OTHERS)
            return True
    return False
