"""Whom a typed name means, and who is asking when nobody is named."""

from collections.abc import Iterable

from crib.core.errors import CribError
from crib.notation.text import clean_name
from crib.storage.database import Database
from crib.storage.people import NOBODY, Person, person_called, person_with_id, players, plays_here
from crib.storage.settings import stored_settings
from crib.text.words import capital

DEFAULT_NAME = "Player"


def last_person(db: Database) -> Person | None:
    """Return the last person to play."""
    uid = stored_settings(db).get("player")
    return person_with_id(db, uid) if uid else None


def usual_person(db: Database) -> Person:
    """Return who is asking if nobody is named: the last person to play, or else the only one.

    It is `NOBODY` if there are several to choose from.
    """
    return db.remembered("usual person", lambda: last_person(db) or _only_person(db))


def _only_person(db: Database) -> Person:
    found = players(db)
    if len(found) > 1:
        return NOBODY
    return found[0] if found else Person(DEFAULT_NAME)


def last_player(db: Database) -> str | None:
    """Return the name of the last person to play."""
    last = last_person(db)
    return last.name if last else None


def likely_player(db: Database) -> str | None:
    """Return the name to offer: that of the last person to play, or else of the only one."""
    usual = usual_person(db)
    return usual.name if usual.uid and usual != NOBODY else None


def person_meant(db: Database, typed: str) -> Person:
    """Return the person with that label or id, or else a newcomer who is not yet stored."""
    name = clean_name(typed)
    return person_called(db, name) or Person(capital(name))


def are_the_same(some: Iterable[Person], others: Iterable[Person]) -> bool:
    """Return whether two lists have the same people, in any order."""
    ours, theirs = list(some), list(others)
    return len(ours) == len(theirs) and all(any(map(one.is_same, theirs)) for one in ours)


def known_person(db: Database, typed: str) -> Person:
    """Return the person with that label or id. Until somebody has played, any name will do."""
    name = clean_name(typed)
    if found := person_called(db, name):
        return found
    if names := [player.name for player in players(db)]:
        raise CribError(f"there is no player called {name}; choose from: {', '.join(names)}")
    return Person(name)


def namesake_warning(db: Database, typed: str) -> str:
    """Return a warning if a name will be taken for that of a player who spells it otherwise."""
    name = clean_name(typed)
    known = person_called(db, name)
    if not known or name in (known.name, known.uid) or not plays_here(db, known):
        return ""
    return f'"{name}" is taken for {known.name}, who already plays here. Two people need two names.'


def sign_in_notices(db: Database, typed: str) -> list[str]:
    """Return what to tell someone who is about to take over from the last player."""
    warning = namesake_warning(db, typed)
    if warning and person_meant(db, typed) != last_person(db):
        return [warning]
    return []
