"""A backup is a zip of the two data files."""

import io
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from crib.core.errors import CribError
from crib.storage.backup import copy_both, kept_backups
from crib.storage.database import DamagedFileError, Database, StorageError
from crib.storage.folder import PLAY_HISTORY
from crib.storage.migrations import SCHEMAS
from crib.storage.people import player_names
from crib.storage.undo.log import erase_log

LARGEST_BACKUP = 256_000_000
LARGEST_UNPACKED = 2_000_000_000
"""Bytes."""


class UnfitBackupError(CribError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}; nothing was changed")


def usual_name() -> str:
    """Return the name for today's backup.

    It is not a .zip, which Safari and the iPhone's Files unpack unasked.
    """
    return f"crib-backup-{date.today()}.crib"


def pack(db: Database, kept: str = "") -> bytes:
    """Return a backup of everything as it stands, or as it stood in one of the `kept_backups`."""
    if kept:
        if kept not in kept_backups(db.path.parent):
            raise CribError("there is no such backup")
        return _zipped(kept_backups(db.path.parent)[kept])
    if not player_names(db):
        raise CribError("there is nothing to back up until someone has played")
    with TemporaryDirectory() as folder:
        copy_both(db.path.parent, Path(folder))
        with closing(Database(Path(folder, PLAY_HISTORY), SCHEMAS[PLAY_HISTORY])) as copy:
            erase_log(copy)
        return _zipped(Path(folder))


def _zipped(folder: Path) -> bytes:
    with io.BytesIO() as packed:
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for name in (name for name in SCHEMAS if (folder / name).exists()):
                archive.write(folder / name, name)
        return packed.getvalue()


@contextmanager
def unpacked(backup: bytes) -> Iterator[Path]:
    """Yield a data folder of the latest format, whose play history has been checked through."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _unzip(backup, folder)
        for name in (name for name in SCHEMAS if (folder / name).exists()):
            try:
                _check(folder / name)
            except DamagedFileError:
                if name == PLAY_HISTORY:
                    raise UnfitBackupError("the games in that backup are damaged") from None
                (folder / name).unlink()  # The games are worth having without it.
            except StorageError as error:
                raise UnfitBackupError(
                    str(error).replace(str(folder / name), "in that backup")
                ) from None
        yield folder


def _unzip(backup: bytes, folder: Path) -> None:
    try:
        with ZipFile(io.BytesIO(backup)) as archive:
            for name, member in _data_files(archive).items():
                member.filename = name
                archive.extract(member, folder)
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError):
        if backup.startswith(b"PK"):
            raise UnfitBackupError("that backup is damaged or cut short; copy it again") from None
        raise UnfitBackupError(
            f"that is not a backup, which has a name such as {usual_name()}. If it holds games as"
            " text, import it under Past games"
        ) from None
    except OSError as error:
        raise UnfitBackupError(
            f"that backup cannot be unpacked ({error.strerror or error})"
        ) from None


def _data_files(archive: ZipFile) -> dict[str, ZipInfo]:
    """Return the data files in a zip, by name.

    A zip of the data folder will do too. Its own backups lie deeper in it.
    """
    paths = {PurePosixPath(member.filename): member for member in archive.infolist()}
    histories = [path for path in paths if path.name == PLAY_HISTORY]
    if not histories:
        raise UnfitBackupError(f"that is not a backup of Crib: it has no {PLAY_HISTORY}")
    folder = min(histories, key=lambda path: len(path.parts)).parent
    found = {name: paths[folder / name] for name in SCHEMAS if folder / name in paths}
    if sum(member.file_size for member in found.values()) > LARGEST_UNPACKED:
        raise UnfitBackupError(f"that unpacks to more than {LARGEST_UNPACKED / 1e9:g} GB")
    return found


def _check(path: Path) -> None:
    parts = "SELECT type, name FROM sqlite_master ORDER BY 1, 2"
    with (
        closing(Database(path, SCHEMAS[path.name])) as db,
        closing(Database(path.with_name("none"), SCHEMAS[path.name], create=False)) as empty,
    ):
        if db.query(parts) != empty.query(parts) or db.query("PRAGMA quick_check(1)") != [("ok",)]:
            raise db.damaged("it is not as Crib left it")
