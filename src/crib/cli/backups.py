"""`crib backup` and `crib restore`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from crib.cli.agreeing import Yes, once_agreed
from crib.cli.options import HomeOption, Json, open_session
from crib.core.errors import CribError
from crib.features.backups.packing import LARGEST_BACKUP, UnfitBackupError, pack, usual_name
from crib.features.backups.restoring import restore
from crib.notation.text import printable
from crib.storage.folder import data_folder


def backup_command(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default, one named for today.")
    ] = None,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Save everything as one file, which Crib on a phone or another computer can restore."""
    if file is None:
        file = Path(usual_name())
    elif file.is_dir():
        file = file / usual_name()
    if file.exists():
        raise CribError(f"{file} already exists; name a new file")
    with open_session(home, anyone=True) as session:
        packed = pack(session.db)
    try:
        file.write_bytes(packed)
    except OSError as error:
        file.unlink(missing_ok=True)
        raise CribError(f"cannot write {file}: {error.strerror}") from None
    print(json.dumps({"file": str(file)}) if as_json else printable(f"Everything is in {file}"))


def restore_command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A backup.")],
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Put a backup in the place of everything here, which is itself kept first."""
    with file.open("rb") as stream:
        backup = stream.read(LARGEST_BACKUP + 1)
    if len(backup) > LARGEST_BACKUP:
        raise UnfitBackupError(f"{file} is larger than the limit of {LARGEST_BACKUP / 1e6:g} MB")
    folder = data_folder(home)
    once_agreed(lambda agreed: restore(folder, backup, agreed=agreed), yes=yes, as_json=as_json)
