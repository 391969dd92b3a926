"""A backup is a zip of the two data files. One that is opened may be damaged, or meant to harm."""

import io
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

from crib.core.errors import CribError
from crib.storage.checking import UnprintableTextError, open_checked
from crib.storage.database import DamagedFileError, StorageError
from crib.storage.folder import CARD_HISTORY, PLAY_HISTORY
from crib.storage.migrations import CARD_SCHEMA, PLAY_SCHEMA, SCHEMAS
from crib.storage.schema import Schema
from crib.storage.undo.log import erase_log

LARGEST_BACKUP = 256_000_000
LARGEST_UNPACKED = 2_000_000_000
"""Bytes."""
_STEP = 4096
"""Bytes read at a time. Python unpacks all that it has read of LZMA, whatever size was stated."""


class UnfitBackupError(CribError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}; nothing was changed")


def usual_name() -> str:
    """Return the name for today's backup.

    It is not a .zip, which Safari and the iPhone's Files unpack unasked.
    """
    return f"crib-backup-{date.today()}.crib"


def zipped(folder: Path) -> bytes:
    """Return a backup of the data files in a folder, which nothing else may have open."""
    files = [folder / name for name in SCHEMAS if (folder / name).exists()]
    with io.BytesIO() as packed:
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for file in files:
                archive.write(file, file.name)
        if (
            packed.tell() > LARGEST_BACKUP
            or sum(f.stat().st_size for f in files) > LARGEST_UNPACKED
        ):
            raise CribError(
                "there is too much here for one backup that Crib could restore; close Crib, and"
                " copy its data folder instead"
            )
        return packed.getvalue()


@contextmanager
def unpacked(
    backup: bytes, largest: int = LARGEST_UNPACKED, schema: Schema = PLAY_SCHEMA
) -> Iterator[Path]:
    """Yield a data folder of the latest format, whose files have been checked through.

    It is refused if it unpacks to more than `largest` bytes. It may have no card history.
    """
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _unzip(backup, folder, largest)
        try:
            with closing(open_checked(folder / PLAY_HISTORY, schema)) as db:
                erase_log(db)
            drop_damaged_cards(folder)
        except UnprintableTextError:
            cause = "that backup is damaged: a name or a remark in it cannot be shown"
            raise UnfitBackupError(cause) from None
        except DamagedFileError:
            raise UnfitBackupError("the games in that backup are damaged") from None
        except StorageError as error:
            cause = str(error)
            for name in SCHEMAS:
                cause = cause.replace(str(folder / name), "in that backup")
            raise UnfitBackupError(cause) from None
        yield folder


def drop_damaged_cards(copy: Path) -> bool:
    """Delete a copy's card history if it is damaged, and return whether it was.

    The games are worth having without it.
    """
    try:
        if (copy / CARD_HISTORY).exists():
            open_checked(copy / CARD_HISTORY, CARD_SCHEMA).close()
    except DamagedFileError:
        (copy / CARD_HISTORY).unlink()
        return True
    return False


def _unzip(backup: bytes, folder: Path, largest: int) -> None:
    try:
        with ZipFile(io.BytesIO(backup)) as archive:
            for name, member in _data_files(archive, largest).items():
                with archive.open(member) as packed, (folder / name).open("wb") as file:
                    shutil.copyfileobj(packed, file, _STEP)
    except UnfitBackupError:
        raise
    except OSError as error:
        raise UnfitBackupError(
            f"that backup cannot be unpacked ({error.strerror or error})"
        ) from None
    except Exception:  # Each way of compressing has errors of its own.
        if backup.startswith(b"PK"):
            raise UnfitBackupError("that backup is damaged or cut short; copy it again") from None
        raise UnfitBackupError(
            f"that is not a backup, which has a name such as {usual_name()}. If it holds games as"
            " text, import it under Past games"
        ) from None


def _data_files(archive: ZipFile, largest: int) -> dict[str, ZipInfo]:
    """Return the data files in a zip, by name.

    A zip of the data folder will do too. Its own backups lie deeper in it.
    """
    paths = {PurePosixPath(member.filename): member for member in archive.infolist()}
    histories = [path for path in paths if path.name == PLAY_HISTORY]
    if not histories:
        raise UnfitBackupError(f"that is not a backup of Crib: it has no {PLAY_HISTORY}")
    folder = min(histories, key=lambda path: len(path.parts)).parent
    found = {name: paths[folder / name] for name in SCHEMAS if folder / name in paths}
    if sum(member.file_size for member in found.values()) > largest:
        raise UnfitBackupError(f"that unpacks to more than {largest / 1e6:,g} MB")
    if any(member.compress_type == ZIP_BZIP2 for member in found.values()):
        # A few bytes of that can fill the memory in one step.
        raise UnfitBackupError("that zip was packed with bzip2; pack it again in the usual way")
    return found
