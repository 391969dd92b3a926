"""The id by which each of a guest's players is known to the other guests of a host.

The hall gives it. A guest can put any id in their own folder by adding a backup, so an id from
there proves nothing.
"""

from hashlib import sha256
from typing import NamedTuple

from crib.storage.database import Database
from crib.storage.people import Person
from crib.storage.ticks import ticks_now


class HallPerson(NamedTuple):
    """A row of `guest_people`, less whose it is."""

    uid: str
    name: str
    named: int
    """When they took that name, in ticks."""

    @property
    def person(self) -> Person:
        return Person(self.name, self.uid)


def enrol(db: Database, guest: int, own_ids: list[str], name: str) -> HallPerson:
    """Return who a guest's player is to the others, and note their name as it is now.

    `own_ids` are theirs in their own folder, where several people may have been merged into one.
    """
    with db.transaction():
        query = "SELECT own, uid FROM guest_people WHERE guest = ? ORDER BY rowid"
        uid = next((uid for own, uid in db.query(query, guest) if own in own_ids), None)
        if uid is None:
            uid = sha256(ascii((guest, own_ids[0])).encode()).hexdigest()[:16]
            row = guest, own_ids[0], uid, name, ticks_now()
            db.query("INSERT INTO guest_people VALUES (?, ?, ?, ?, ?)", *row)
        db.query(
            "UPDATE guest_people SET name = ?1, named = ?2 WHERE uid = ?3 AND name != ?1",
            *(name, ticks_now(), uid),
        )
        found = hall_person(db, uid)
    assert found is not None
    return found


def hall_person(db: Database, uid: str) -> HallPerson | None:
    """Return the person with an id that the hall gave, unless their guest has left."""
    rows = db.query("SELECT uid, name, named FROM guest_people WHERE uid = ?", uid)
    return HallPerson(*rows[0]) if rows else None


def hall_ids(db: Database, guest: int | None, own_ids: list[str]) -> list[str]:
    """Return the ids that the hall has given to some of a guest's players."""
    rows = db.query("SELECT own, uid FROM guest_people WHERE guest = ?", guest)
    return [uid for own, uid in rows if own in own_ids]


def own_id(db: Database, guest: int, uid: str) -> str | None:
    """Return a person's id in a guest's folder, if they are one of that guest's players."""
    rows = db.query("SELECT own FROM guest_people WHERE guest = ? AND uid = ?", guest, uid)
    return rows[0][0] if rows else None


def guest_of(db: Database, uid: str) -> int | None:
    """Return the guest whose player has an id that the hall gave."""
    rows = db.query("SELECT guest FROM guest_people WHERE uid = ?", uid)
    return rows[0][0] if rows else None


def forget_people_of(db: Database, guest: int) -> None:
    with db.transaction():
        theirs = "SELECT uid FROM guest_people WHERE guest = ?"
        db.query(f"DELETE FROM friendships WHERE person IN ({theirs})", guest)
        db.query("DELETE FROM guest_people WHERE guest = ?", guest)
        mark_sorted_out(db, guest)


def guests_to_sort_out(db: Database) -> list[int]:
    """Return the guests whose folders know their friends only by name."""
    return [guest for (guest,) in db.query("SELECT guest FROM guests_to_sort_out ORDER BY guest")]


def mark_sorted_out(db: Database, guest: int) -> None:
    with db.transaction():
        db.query("DELETE FROM guests_to_sort_out WHERE guest = ?", guest)
