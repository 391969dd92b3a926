"""Putting a backup in the place of all that a data folder holds."""

from contextlib import closing
from pathlib import Path

from crib.features.backups.packing import UnfitBackupError, unpacked
from crib.features.clubs.joining import join_clubs
from crib.features.corrections.correction import Done, Question
from crib.features.corrections.people import everyone
from crib.features.joining.checking import UnfitFolderError
from crib.features.joining.files import DataFiles, opened_files
from crib.features.joining.plan import plan_join
from crib.features.joining.words import arrivals
from crib.features.scorekeeper.joining import join_boards
from crib.storage.both_files import is_sound
from crib.storage.database import DamagedFileError, Database
from crib.storage.folder import CARD_HISTORY, NETWORK, PLAY_HISTORY
from crib.storage.game_changes import next_number, renumber, reserve_number
from crib.storage.migrations import HALL_SCHEMA, PLAY_SCHEMA, SCHEMAS
from crib.storage.replacing import has_anything_to_lose, replace_both
from crib.storage.undo.log import latest_changes
from crib.table.work import finish
from crib.text.words import counted, listed

NAMES_SHOWN = 6
_KEPT_FIRST = "Crib first keeps a safety copy of everything here."
_UNLEARNED = "It lacks what the computer had learned, so that starts afresh."


def restore(folder: Path, backup: bytes, *, agreed: bool) -> Question | Done:
    """Replace a folder's data with a backup's.

    Unless `agreed`, it only gives its question. The folder's own files may be damaged.
    """
    with unpacked(backup) as new:
        if not has_anything_to_lose(new):
            raise UnfitBackupError("there is nothing in that backup")
        with closing(Database(new / PLAY_HISTORY, PLAY_SCHEMA)) as theirs:
            coming = _contents(theirs)
        if not agreed:
            lines = [f"The backup has {coming}."]
            if not (new / CARD_HISTORY).exists():
                lines.append(_UNLEARNED)
            return Question("Restore this backup?", lines + _going(folder, new), "Restore it")
        lines = [f"Restored {coming}."]
        if moved := _make_way_for_tables(folder, new):
            lines.append(
                f"Crib renumbered {counted(moved, 'game')}, to make way for games by link."
            )
        before = f"Before restoring a backup that had {coming}."
        return Done(" ".join(lines), replace_both(folder, new, before))


def _contents(db: Database) -> str:
    players = sorted(everyone(db)["players"], key=lambda each: -each.games)
    named = [f"{counted(each.games, 'game')} of {each.name}’s" for each in players[:NAMES_SHOWN]]
    if len(players) > NAMES_SHOWN:
        named.append(counted(len(players) - NAMES_SHOWN, "more player"))
    return listed(named) if players else "no games"


def _going(folder: Path, new: Path) -> list[str]:
    """Return sentences on all that a folder would lose."""
    damaged = [name for name in SCHEMAS if (folder / name).exists() and not is_sound(folder / name)]
    if PLAY_HISTORY in damaged:
        return ["It replaces everything here: a play history that is damaged.", _KEPT_FIRST]
    if not damaged and not has_anything_to_lose(folder):
        return []
    with opened_files(folder) as ours, opened_files(new) as theirs:
        lines = [f"It replaces everything here: {_contents(ours.db)}.", *_loss(ours, theirs)]
        if changes := len(latest_changes(ours.db)):
            lines.append(f"You could no longer undo {counted(changes, 'earlier change')}.")
    return [*lines, _KEPT_FIRST]


def _loss(ours: DataFiles, theirs: DataFiles) -> list[str]:
    """Return a warning of what only this folder has, which is what it would add to the backup."""
    try:
        plan = finish(plan_join(theirs, ours, join_clubs, join_boards, only_counting=True))
    except (UnfitFolderError, DamagedFileError):
        return ["Something here is damaged, so Crib cannot tell what you would lose."]
    lost = arrivals(plan)
    if plan.stay_deleted:
        lost.append(f"{counted(plan.stay_deleted, 'game')} that had been deleted from the backup")
    if others := plan.boards.staying_behind:
        lost.append(f"{counted(others, 'unfinished game')} on the scorekeeper’s board")
    if not lost:
        return []
    lines = [f"You would lose what the backup lacks: {listed(lost)}."]
    if plan.forks:
        lines.append(f"That includes {counted(plan.forks, 'game')} that went differently here.")
    return lines


def _make_way_for_tables(folder: Path, new: Path) -> int:
    """Renumber each of a backup's games that a table of `serve --network` would hide.

    Returns how many there were.
    """
    with (
        closing(Database(folder / NETWORK / PLAY_HISTORY, HALL_SCHEMA, create=False)) as hall,
        closing(Database(new / PLAY_HISTORY, PLAY_SCHEMA)) as theirs,
        theirs.transaction(),
    ):
        query = "SELECT id, uid FROM games ORDER BY id"
        tables = dict(hall.query(query))
        hidden = [number for number, uid in theirs.query(query) if tables.get(number, uid) != uid]
        for number in hidden:
            renumber(theirs, number, reserve_number(hall, next_number(theirs)))
    return len(hidden)
