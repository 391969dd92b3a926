"""Putting a backup in the place of all that a data folder holds."""

from contextlib import closing
from pathlib import Path

from crib.features.backups.packing import UnfitBackupError, unpacked
from crib.features.corrections.correction import Done, Question
from crib.features.corrections.games import KEPT_FIRST
from crib.features.corrections.people import everyone
from crib.storage.backup import keep_a_backup, open_if_sound
from crib.storage.database import Database
from crib.storage.folder import CARD_HISTORY, NETWORK, PLAY_HISTORY
from crib.storage.migrations import HALL_SCHEMA, PLAY_SCHEMA, SCHEMAS
from crib.text.words import counted, listed

NAMES_SHOWN = 6
_UNLEARNED = "It lacks what the computer had learned, so that starts afresh."


def restore(folder: Path, backup: bytes, *, agreed: bool) -> Question | Done:
    """Replace a folder's data with a backup's.

    Unless `agreed`, it only gives its question. The folder's own files may be damaged.
    """
    with unpacked(backup) as new, closing(Database(new / PLAY_HISTORY, PLAY_SCHEMA)) as theirs:
        _refuse_a_clash(folder, theirs)
        coming, (going, moves, version) = _contents(theirs), _present(folder / PLAY_HISTORY)
        if not coming:
            raise UnfitBackupError("nobody has played in that backup")
        learned = (new / CARD_HISTORY).exists()
        if not agreed:
            lines = [f"The backup has {coming}."]
            if not learned:
                lines.append(_UNLEARNED)
            if going:
                lines += [
                    f"It replaces everything here: {going}.",
                    *_loss(moves, theirs),
                    KEPT_FIRST,
                ]
            return Question("Restore this backup?", lines, "Restore it")
        with theirs.transaction():
            # A window that is open on a game must not take the backup's moves for those it knows.
            later = "max(version, ?1) + 1"
            redrawn = f"UPDATE games SET version = {later}, taken_back = {later}"
            theirs.query(f"{redrawn} WHERE status = 'playing'", version)
        kept = keep_a_backup(folder) if going else None
        for name in SCHEMAS:
            _replace(folder / name, new / name)
    return Done(f"Restored {coming}.", kept)


def _contents(db: Database) -> str:
    players = sorted(everyone(db)["players"], key=lambda each: -each.games)
    named = [f"{counted(games, 'game')} of {name}’s" for name, games in players[:NAMES_SHOWN]]
    if len(players) > NAMES_SHOWN:
        named.append(counted(len(players) - NAMES_SHOWN, "more player"))
    return listed(named) if players else ""


def _moves(db: Database) -> dict[str, int]:
    return dict(db.query("SELECT uid, (SELECT count(*) FROM moves WHERE game = id) FROM games"))


def _loss(here: dict[str, int], theirs: Database) -> list[str]:
    """Return a warning of any games that would be lost.

    An older backup of the same games would otherwise look just like what it replaces.
    """
    there = _moves(theirs)
    lost = sum(moves > there.get(uid, -1) for uid, moves in here.items())
    words = f"You would lose some or all of {counted(lost, 'game')}, which the backup lacks."
    return [words] if lost else []


def _present(path: Path) -> tuple[str, dict[str, int], int]:
    """Return what a play history holds, each game's number of moves, and the highest version."""
    if not path.exists():
        return "", {}, 0
    if (db := open_if_sound(path)) is None:
        return "a play history that is damaged", {}, 0
    with closing(db):
        [(version,)] = db.query("SELECT coalesce(max(version), 0) FROM games")
        return _contents(db), _moves(db), version


def _refuse_a_clash(folder: Path, theirs: Database) -> None:
    """Refuse a backup that clashes with a game by link.

    A table of `serve --network` would hide the backup's game of the same number.
    """
    with closing(Database(folder / NETWORK / PLAY_HISTORY, HALL_SCHEMA, create=False)) as hall:
        tables = dict(hall.query("SELECT id, uid FROM games"))
    for number, uid in theirs.query("SELECT id, uid FROM games"):
        if tables.get(number, uid) != uid:
            raise UnfitBackupError(
                f"game {number} here is by link, and the backup has another of that number; to give"
                f" up the tables by link, stop Crib and move {folder / NETWORK} aside"
            )


def _replace(old: Path, new: Path) -> None:
    """Put one data file in the place of another.

    It is one transaction of SQLite's, so another window that has the file open follows it.
    """
    if sound := open_if_sound(old):
        sound.close()
    else:
        old.unlink()
    with closing(Database(new, SCHEMAS[new.name])) as db:
        db.copy_to(old)
