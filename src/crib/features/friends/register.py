"""A host's register: its guests, when each was last here, and the host's own id and address."""

from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from typing import NamedTuple

from crib.features.friends.hall import Hall
from crib.storage import guest_seats
from crib.storage.database import DamagedFileError, Database
from crib.storage.folder import PLAY_HISTORY
from crib.storage.migrations import PLAY_SCHEMA
from crib.storage.people import player_names
from crib.storage.stored_game import new_uid, now


class Opponent(NamedTuple):
    guest: int
    name: str


class Registered(NamedTuple):
    guest: int
    names: list[str]
    joined: str
    tables: int
    """That are open."""
    last_here: str | None
    """None if they have not come since the host began to note it."""
    plays: list[Opponent]
    """The other guests at their tables, the latest first."""


def guests_of(hall: Hall) -> list[Registered]:
    return [_registered(hall, guest) for guest in guest_seats.guest_numbers(hall.db)]


def find_guest(hall: Hall, guest: int) -> Registered | None:
    return _registered(hall, guest) if guest in guest_seats.guest_numbers(hall.db) else None


def note_visits(db: Database, guests: Iterable[int]) -> None:
    """Note that some guests are here now. Any who have been removed are passed over."""
    query = "INSERT OR REPLACE INTO guest_visits SELECT id, ? FROM guests WHERE id = ?"
    if rows := [(now().isoformat(), guest) for guest in guests]:
        with db.transaction():
            db.many(query, rows)


def host_id(db: Database) -> str:
    """Return the host's random id, which is made when it is first wanted."""
    with db.transaction():
        db.query("UPDATE host SET id = ? WHERE id IS NULL", new_uid())
        return str(db.query("SELECT id FROM host")[0][0])


def last_address(db: Database) -> str | None:
    """Return the address that guests used when the host last ran, if it is known."""
    address: str | None = db.query("SELECT address FROM host")[0][0]
    return address


def note_address(db: Database, address: str | None) -> None:
    with db.transaction():
        db.query("UPDATE host SET address = ?", address)


def _registered(hall: Hall, guest: int) -> Registered:
    query = "SELECT joined, latest FROM guests LEFT JOIN guest_visits ON guest = id WHERE id = ?"
    ((joined, latest),) = hall.db.query(query, guest)
    return Registered(
        guest=guest,
        names=_names(hall, guest),
        joined=joined[:10],
        tables=len(guest_seats.taken_seats(hall.db, guest)),
        last_here=latest and datetime.fromisoformat(latest).astimezone().isoformat("T", "minutes"),
        plays=_opponents(hall.db, guest),
    )


def _names(hall: Hall, guest: int) -> list[str]:
    """Return the names of a guest's players. A damaged folder has none, and can be removed."""
    path = hall.folder_of(guest) / PLAY_HISTORY
    try:
        with closing(Database(path, PLAY_SCHEMA, create=False)) as db:
            return player_names(db)
    except DamagedFileError:
        return []


def _opponents(db: Database, guest: int) -> list[Opponent]:
    query = """SELECT theirs.guest, seats.name, max(theirs.game) FROM chairs AS mine
        JOIN chairs AS theirs ON theirs.game = mine.game AND theirs.guest != mine.guest
        JOIN seats ON seats.game = theirs.game AND seats.seat = theirs.seat
        WHERE mine.guest = ? AND theirs.holding != 'replaced'
        GROUP BY theirs.guest ORDER BY 3 DESC, 1"""
    return [Opponent(other, name) for other, name, _ in db.query(query, guest)]
