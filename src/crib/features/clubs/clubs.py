"""Making and changing a club: its name, its settings and its people."""

import re
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.match import SKUNK_POINTS
from crib.features.clubs import stored
from crib.features.clubs.stored import ClubSettings, Membership, StoredClub
from crib.features.corrections.correction import Correction, Question
from crib.features.records.naming import visitor_name
from crib.notation.text import MAX_NAME, clean_line, clean_name
from crib.storage.database import Database
from crib.storage.people import Person, forget_unseated, person_called, person_with_id
from crib.text.words import listed

MOST_GAMES = 22
_MOST_NAMES = 200
_LIST_MARK = re.compile(r"^\s*(\d+[.)\t]|[-*•])\s*")


class AddedPeople(NamedTuple):
    people: list[Person]
    news: str


def start_club(db: Database, name: str) -> StoredClub:
    """Return a new club, or the one that already has the name."""
    return stored.find_or_make_club(db, club_name(name))


def rename_club(db: Database, uid: str, name: str) -> None:
    name = club_name(name)
    with db.transaction():
        club, namesake = stored.club_with_id(db, uid), stored.club_called(db, name)
        if namesake and namesake.uid != uid:
            raise CribError(f"there is already a club called {namesake.name}")
        stored.save_club(db, club._replace(name=name))


def change_settings(db: Database, uid: str, settings: ClubSettings) -> None:
    if not 1 <= settings.games <= MOST_GAMES:
        raise CribError(f"a night can have from 1 to {MOST_GAMES} games")
    if not 0 <= settings.qualifying <= (most := settings.games * SKUNK_POINTS):
        raise CribError(f"the game points that a night needs can be from 0 to {most}")
    with db.transaction():
        stored.save_club(db, stored.club_with_id(db, uid)._replace(settings=settings))


def club_deletion(db: Database, uid: str) -> Correction:
    club = stored.club_with_id(db, uid)

    def change() -> None:
        stored.delete_club(db, club)
        forget_unseated(db)

    lines = [
        "Its list of members, its nights and its standings will go.",
        "The games that were played stay in everyone's careers.",
    ]
    question = Question(f"Delete {club.name}?", lines, "Delete the club")
    return Correction(question, f"The club {club.name} is deleted.", change)


def add_people(db: Database, club: StoredClub, typed: str, *, guests: bool) -> AddedPeople:
    """Add everyone in a list of names. A name that somebody here has means that person."""
    people, matched = [], []
    with db.transaction():
        known = stored.club_people(db, club)
        for name in _names_in(typed):
            found = person_called(db, name) or person_called(db, visitor_name(name))
            if found:
                matched.append(found.name)
            is_guest = guests and not (found and known.get(found) is Membership.MEMBER)
            membership = Membership.GUEST if is_guest else Membership.MEMBER
            person = found or Person(visitor_name(name))
            people.append(stored.set_membership(db, club, person, membership))
    news = f"{people[0].name} is" if len(people) == 1 else f"{len(people)} people are"
    news += " on the list."
    if matched:
        news += f" Crib already knew {listed(matched)}."
    return AddedPeople(people, news)


def change_membership(db: Database, uid: str, person_id: str, membership: Membership) -> None:
    """Make somebody a member or a guest, or take them off the list as whichever they were."""
    with db.transaction():
        club, person = stored.club_with_id(db, uid), known_person(db, person_id)
        before = stored.club_people(db, club).get(person)
        if membership is Membership.GONE and before and before.is_guest:
            membership = Membership.GONE_GUEST
        stored.set_membership(db, club, person, membership)


def known_person(db: Database, uid: str) -> Person:
    if person := person_with_id(db, uid):
        return person
    raise CribError("that person is no longer in Crib")


def club_name(typed: str) -> str:
    return clean_line(typed, what="club's name", limit=MAX_NAME)


def _names_in(typed: str) -> list[str]:
    """Return a name for each line, or the names between the commas of a single line."""
    parts = [line for line in typed.splitlines() if line.strip()]
    if len(parts) == 1:
        parts = re.split("[,;]", parts[0])
    names: dict[str, str] = {}
    for part in parts:
        if not (bare := _LIST_MARK.sub("", part).strip(" \t,;")):
            continue
        try:
            name = clean_name(bare)
        except CribError as error:
            raise CribError(f'nobody was added, because of "{bare[:20]}": {error}') from error
        if name.casefold() in names:
            raise CribError(f"{name} is in the list twice; if they are two people, add a surname")
        names[name.casefold()] = name
    if not names:
        raise CribError("type at least one name")
    if len(names) > _MOST_NAMES:
        raise CribError(f"add up to {_MOST_NAMES} names at a time")
    return list(names.values())
