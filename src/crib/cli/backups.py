"""`crib backup` and `crib restore`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from crib.cli.agreeing import Yes, once_agreed
from crib.cli.options import HomeOption, Json
from crib.core.errors import CribError
from crib.features.backups.making import make_backup, note_saved, pack_safety_copy
from crib.features.backups.packing import LARGEST_BACKUP, UnfitBackupError, usual_name
from crib.features.backups.restoring import restore
from crib.features.backups.undoing import delete_copy
from crib.notation.text import printable
from crib.storage.backup import safety_copies
from crib.storage.folder import data_folder, whole_file


def backup_command(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default, one named for today.")
    ] = None,
    kept: Annotated[
        str | None, typer.Option(metavar="NAME", help="Save that safety copy instead.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the safety copies.")] = False,
    delete: Annotated[
        str | None, typer.Option(metavar="NAME", help="Delete a safety copy.")
    ] = None,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Save everything as one file, which Crib on a phone or another computer can restore."""
    folder = data_folder(home)
    if [file is not None or kept is not None, listing, delete is not None].count(True) > 1:
        raise CribError("give a file, --list or --delete, and only one of them")
    if listing:
        _list_safety_copies(folder, as_json=as_json)
    elif delete is not None:
        once_agreed(
            lambda agreed: delete_copy(folder, delete, agreed=agreed), yes=yes, as_json=as_json
        )
    elif kept is not None:
        file = _new_file(file)
        _write(file, pack_safety_copy(folder, kept))
        _tell(file, [f"The safety copy is in {file}"], as_json=as_json)
    else:
        _back_up(folder, _new_file(file), as_json=as_json)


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


def _back_up(folder: Path, file: Path, *, as_json: bool) -> None:
    backup = make_backup(folder)
    _write(file, backup.content)
    note_saved(folder, backup)
    saved = "Everything"
    if backup.damage:
        saved = "All that could be read"
    elif backup.left_out:
        saved = "Your own data"
    _tell(file, [f"{saved} is in {file}", *backup.left_out], as_json=as_json)
    if backup.damage:
        raise CribError(" ".join([*backup.damage, "Restoring this backup mends the damage."]))


def _new_file(named: Path | None) -> Path:
    file = named or Path()
    if file.is_dir():
        file = file / usual_name()
    if file.exists():
        raise CribError(f"{file} already exists; name a new file")
    return file


def _write(file: Path, content: bytes) -> None:
    try:
        with whole_file(file) as unfinished:
            unfinished.write_bytes(content)
    except OSError as error:
        raise CribError(f"cannot write {file}: {error.strerror}") from None


def _tell(file: Path, lines: list[str], *, as_json: bool) -> None:
    data = {"file": str(file), "lines": lines}
    print(json.dumps(data) if as_json else "\n".join(map(printable, lines)))


def _list_safety_copies(folder: Path, *, as_json: bool) -> None:
    copies = safety_copies(folder)
    if as_json:
        print(json.dumps({"copies": [copy._asdict() for copy in copies]}))
        return
    lines = [f"{copy.name}  {copy.size / 1e6:.1f} MB  {copy.before}" for copy in copies]
    print("\n".join(map(printable, lines)) or "There are no safety copies.")
