"""Clubs as they are stored, with their settings and their people."""

from enum import StrEnum
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple

from crib.core.errors import CribError
from crib.storage.database import Database
from crib.storage.people import Person, add_person, main_numbers, people_numbered
from crib.storage.ticks import ticks_now


class ClubSettings(NamedTuple):
    games: int = 9
    """How many each person plays in a night."""
    qualifying: int = 12
    """The game points that a night needs to count toward the season."""
    earns_game_points: bool = True
    """Whether such a night earns its game points. Otherwise it earns one point."""
    make_up: bool = True
    """Whether those who sit out make the game up. Otherwise they play one game fewer."""
    plus_points: bool = True
    """Whether plus points are the fourth tie-break."""
    guests_in_season: bool = False


class StoredClub(NamedTuple):
    uid: str
    name: str
    settings: ClubSettings = ClubSettings()


class Membership(StrEnum):
    MEMBER = "member"
    GUEST = "guest"
    GONE = "gone"
    """Taken off the club's list. Their results stand."""
    GONE_GUEST = "gone guest"
    """A guest who was taken off it, and whose results are still a guest's."""

    @property
    def is_listed(self) -> bool:
        return self in (Membership.MEMBER, Membership.GUEST)

    @property
    def is_guest(self) -> bool:
        return self in (Membership.GUEST, Membership.GONE_GUEST)


_SELECT = f"SELECT uid, name, {', '.join(ClubSettings._fields)} FROM clubs"


def all_clubs(db: Database) -> list[StoredClub]:
    """Return every club, in the order of their names."""
    return sorted(map(_club, db.query(_SELECT)), key=lambda club: club.name.casefold())


def club_with_id(db: Database, uid: str) -> StoredClub:
    if rows := db.query(f"{_SELECT} WHERE uid = ?", uid):
        return _club(rows[0])
    raise CribError("that club is not here, and may have been deleted")


def club_called(db: Database, name: str) -> StoredClub | None:
    """Return the club with that name, in any case."""
    return next((club for club in all_clubs(db) if club.name.casefold() == name.casefold()), None)


def find_or_make_club(db: Database, name: str) -> StoredClub:
    """Return the club with a clean name. A new one has the same uid on every device."""
    with db.transaction():
        if found := club_called(db, name):
            return found
        taken = {club.uid for club in all_clubs(db)}
        digest = sha256(name.casefold().encode()).hexdigest()[:12]
        uids = (f"{digest}{counter or ''}" for counter in count())
        club = StoredClub(next(uid for uid in uids if uid not in taken), name)
        # It has not changed yet, so settings that were chosen on another device win over these.
        db.query(
            "INSERT INTO clubs VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)", club.uid, name, *club.settings
        )
    return club


def save_club(db: Database, club: StoredClub) -> None:
    """Store a club's new name or settings."""
    settings = ", ".join(f"{name} = ?" for name in ClubSettings._fields)
    with db.transaction():
        db.query(
            f"UPDATE clubs SET name = ?, {settings}, changed = max(?, changed + 1) WHERE uid = ?",
            *(club.name, *club.settings, ticks_now(), club.uid),
        )


def delete_club(db: Database, club: StoredClub) -> None:
    """Delete a club and its nights. Their games stay."""
    nights = "SELECT uid FROM club_nights WHERE club = ?"
    with db.transaction():
        db.query(f"INSERT OR IGNORE INTO deleted_clubs {nights} UNION SELECT ?", *[club.uid] * 2)
        for table in ("night_tables", "night_people"):
            db.query(f"DELETE FROM {table} WHERE night IN ({nights})", club.uid)
        for table in ("club_nights", "club_people"):
            db.query(f"DELETE FROM {table} WHERE club = ?", club.uid)
        db.query("DELETE FROM clubs WHERE uid = ?", club.uid)


def club_people(db: Database, club: StoredClub) -> dict[Person, Membership]:
    """Return everyone whom a club knows, in the order of their labels.

    For two who have been merged, the standing of the one who is left wins, and then the latest.
    """
    query = "SELECT person, standing FROM club_people WHERE club = ? ORDER BY changed"
    merged = main_numbers(db)
    rows = sorted(db.query(query, club.uid), key=lambda row: row[0] not in merged)
    people = people_numbered(db, [number for number, _ in rows])
    found = {people[number]: Membership(standing) for number, standing in rows}
    return dict(sorted(found.items(), key=lambda each: each[0].name.casefold()))


def set_membership(
    db: Database, club: StoredClub, person: Person, membership: Membership
) -> Person:
    """Make somebody a member or a guest, or take them off the list, and return them as stored.

    They are stored if they are new, but do not become a player of this device.
    """
    with db.transaction():
        number = add_person(db, person, playing=False)
        db.query(
            """INSERT INTO club_people VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE
            SET standing = excluded.standing, changed = max(excluded.changed, changed + 1)""",
            *(club.uid, number, membership.value, ticks_now()),
        )
        return people_numbered(db, [number])[number]


def _club(row: Any) -> StoredClub:
    uid, name, games, qualifying, *choices = row
    return StoredClub(uid, name, ClubSettings(games, qualifying, *map(bool, choices)))
