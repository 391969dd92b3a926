"""Making a backup. It passes every check that a restore makes, and says what it lacks."""

from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from crib.core.errors import CribError
from crib.features.backups.packing import drop_damaged_cards, zipped
from crib.storage.backup import copy_both, safety_copy
from crib.storage.checking import open_checked
from crib.storage.database import DamagedFileError, Database, StorageError
from crib.storage.folder import BACKUPS, HOST, NETWORK, PLAY_HISTORY
from crib.storage.game_changes import erase_games_in_play
from crib.storage.last_backup import note_backup
from crib.storage.migrations import PLAY_SCHEMA
from crib.storage.replacing import has_anything_to_lose
from crib.storage.salvage import salvage
from crib.storage.stored_game import now
from crib.storage.undo.log import erase_log
from crib.text.words import counted, listed

NUMBERS_SHOWN = 10


class Backup(NamedTuple):
    content: bytes
    made: datetime
    damage: list[str]
    """Sentences on any damage that was found, and what the backup lacks for it."""
    left_out: list[str]
    """Sentences on anything else in the folder that it lacks, and how to save that."""


def make_backup(folder: Path, *, games_in_play: bool = True) -> Backup:
    """Return a backup of all that can be read in a data folder. Call `note_saved` once it is safe.

    It has nothing of the log of changes, so what was deleted does not travel with it. Without
    `games_in_play` it has no trace of those, whose seeds would tell the cards to come.
    """
    made, left_out, damage = now(), _left_out(folder), []
    with TemporaryDirectory() as scratch:
        copy = Path(scratch)
        copy_both(folder, copy)
        if (copy / PLAY_HISTORY).exists():
            damage += _mend(copy / PLAY_HISTORY)
        with closing(Database(copy / PLAY_HISTORY, PLAY_SCHEMA)) as db:
            erase_log(db)
            note_backup(db, made)
            if not games_in_play:
                erase_games_in_play(db)
        if drop_damaged_cards(copy):
            damage.append("What the computer has learned is damaged, so it is left out.")
        if not has_anything_to_lose(copy):
            reasons = " ".join([*damage, *left_out])
            nothing = "there is nothing to back up"
            raise CribError(
                f"{nothing}. {reasons}" if reasons else f"{nothing} until someone has played"
            )
        return Backup(zipped(copy), made, damage, left_out)


def note_saved(folder: Path, backup: Backup) -> None:
    """Remember when a backup was made, unless the folder is damaged or cannot be written."""
    if not backup.damage:
        with suppress(StorageError), closing(Database(folder / PLAY_HISTORY, PLAY_SCHEMA)) as db:
            note_backup(db, backup.made)


def pack_safety_copy(folder: Path, name: str) -> bytes:
    """Return a safety copy as a backup."""
    return zipped(folder / BACKUPS / safety_copy(folder, name).name)


def _mend(copy: Path) -> list[str]:
    """Put what can be read of a damaged copy in its place, and return sentences on the damage."""
    with suppress(DamagedFileError):
        open_checked(copy, PLAY_SCHEMA).close()
        return []
    lost = salvage(copy.rename(copy.with_name("damaged.db")), copy)
    open_checked(copy, PLAY_SCHEMA).close()
    if not lost:
        return [
            "Your data is damaged. Every game could still be read, but something else may be lost."
        ]
    numbers = [str(number) for number in lost[:NUMBERS_SHOWN]]
    if len(lost) > NUMBERS_SHOWN:
        numbers.append(f"{len(lost) - NUMBERS_SHOWN} more")
    which = f"{'number' if len(lost) == 1 else 'numbers'} {listed(numbers)}"
    return [f"Your data is damaged, and {counted(len(lost), 'game')} could not be read: {which}."]


def _left_out(folder: Path) -> list[str]:
    found = []
    if (folder / HOST / PLAY_HISTORY).exists():
        found.append(
            "The host's guests and their games are left out. To save those, run: crib host"
            " --backup FOLDER"
        )
    if any((folder / NETWORK).glob(f"guests/*/{PLAY_HISTORY}")):
        found.append(
            "The guests who played by link, and any games in play with them, are left out. To save"
            f" those, stop Crib and copy the folder {folder / NETWORK}"
        )
    return found
