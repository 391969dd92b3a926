"""Looking after a host: clearing old tables, backing up, and removing a guest."""

import shutil
import time
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

from crib.core.errors import CribError
from crib.features.friends.hall import OWNER, Hall
from crib.features.friends.keys import INVITATION_DAYS, forget_every_key, pass_invitations_on
from crib.features.friends.leaving import leave_every_table
from crib.storage import game_changes, guest_people, guest_seats, stored_game
from crib.storage.backup import copy_both
from crib.storage.database import Database, StorageError
from crib.storage.folder import PLAY_HISTORY, make_folder
from crib.storage.last_restore import highest_used
from crib.storage.migrations import HALL_SCHEMA, PLAY_SCHEMA
from crib.storage.people import forget_unseated

FINISHED_DAYS = 30
"""How long a finished table stays in the hall, for a rematch, once its guests have their copies."""


def tidy(hall: Hall) -> None:
    """Close idle folders, and clear away the tables that nobody will come back to."""
    db, now = hall.db, stored_game.now()
    hall.close_idle_homes()
    hall.notice_other_programs()
    unused = """SELECT DISTINCT game FROM chairs JOIN games ON games.id = game
        WHERE holding IN ('vacant', 'offered') AND started < ?
        AND game NOT IN (SELECT game FROM invitations WHERE expires > ?)"""
    for (number,) in db.query(unused, (now - timedelta(INVITATION_DAYS)).isoformat(), time.time()):
        with (table := hall.tables.get(number)).lock:
            table.refresh()
            if table.empty:
                game_changes.delete_game(db, number)
                table.settle()
    # A match's scorecard needs all of its games, so they go together.
    wanted = """SELECT coalesce(match_uid, uid) FROM games WHERE ended IS NULL OR ended > ?
        OR id IN (SELECT game FROM chairs WHERE NOT filed AND holding != 'replaced')"""
    spent = f"SELECT id FROM games WHERE coalesce(match_uid, uid) NOT IN ({wanted})"
    with db.transaction():
        old = db.query(spent, (now - timedelta(FINISHED_DAYS)).isoformat())
        numbers = [number for (number,) in old]
        pass_invitations_on(db, numbers)
        game_changes.delete_game(db, *numbers)
        forget_unseated(db)
        db.query("DELETE FROM deleted_games WHERE id < (SELECT max(id) FROM deleted_games)")


def pass_over_used_numbers(hall: Hall) -> None:
    """Keep from new games every number that a guest's folder has.

    A hall that was put back from a backup knows nothing of the games that came after it.
    """
    highest = 0
    for path in hall.folder.glob(f"guests/*/{PLAY_HISTORY}"):
        with suppress(StorageError), closing(Database(path, PLAY_SCHEMA)) as db:
            highest = max(highest, highest_used(db).game)
    if highest > highest_used(hall.db).game:
        game_changes.reserve_number(hall.db, highest)


def remove_guest(hall: Hall, guest: int) -> None:
    """Delete a guest's data. The computer takes their seats, and others keep finished games."""
    db = hall.db
    if guest == OWNER:
        raise CribError("this is the computer's own data; remove a player under Who is playing")
    forget_every_key(db, guest)
    leave_every_table(hall, guest)
    with db.transaction():
        db.query("DELETE FROM chairs WHERE guest = ?", guest)
        guest_people.forget_people_of(db, guest)
        db.query("DELETE FROM guests WHERE id = ?", guest)
        forget_unseated(db)
    hall.mark_tables_stale()
    hall.close_home(guest)
    shutil.rmtree(hall.folder_of(guest), ignore_errors=True)


def back_up(hall: Hall, folder: Path) -> int:
    """Copy the host to a folder, and return how many guests there are.

    Each file is copied as it stood at one moment. The hall is first, so a game that it marks as
    filed is in the guest's copy too.
    """
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CribError(f"{folder} is not an empty folder; name a new one")
    copy = folder / hall.folder.name
    make_folder(copy)
    hall.db.copy_to(copy / PLAY_HISTORY)
    with closing(Database(copy / PLAY_HISTORY, HALL_SCHEMA)) as saved:
        guests = guest_seats.guest_numbers(saved)
        for source in map(hall.folder_of, guests):
            copy_both(source, copy / source.relative_to(hall.folder))
        game_changes.reserve_number(saved, hall.new_number())  # Games may have begun meanwhile.
    return len(guests)
