"""Who a request is from. docs/routes.md describes the header that says so."""

from crib.core.errors import CribError
from crib.storage.database import Database
from crib.storage.last_restore import was_restored
from crib.storage.people import NOBODY, Person, person_with_id, players, plays_here
from crib.storage.undo.log import latest_changes
from crib.table.home import Home
from crib.table.people import usual_person
from crib.table.session import Session

HEADER = "Crib-Person"
FIRST_VISIT = "first-visit"
"""In the place of an id, from a browser that remembers nobody."""
NO_PERSON = NOBODY.uid
"""In the place of an id, from a page that does not know who is playing."""


class PersonGoneError(CribError):
    """A request named somebody who does not play here."""


def person_asking(db: Database, named: str | None, suggested: str | None = None) -> Person:
    """Return the person whose id a request gave, or whoever they have been merged into.

    A first visit gets the person with the id `suggested`, or else the only one who plays here.
    """
    if named is None:
        return usual_person(db)
    if named == NO_PERSON:
        return NOBODY
    if named == FIRST_VISIT:
        if suggested and (person := _player_with_id(db, suggested)):
            return person
        everyone = players(db)
        return everyone[0] if len(everyone) == 1 else NOBODY
    if person := _player_with_id(db, named):
        return person
    raise PersonGoneError(_why_gone(db))


def session_asking(home: Home, named: str | None, suggested: str | None = None) -> Session:
    return Session(home, person_asking(home.db, named, suggested))


def label_of(session: Session) -> str | None:
    """Return the label of whoever is asking, or None if Crib does not know them yet."""
    return session.player if session.person.uid and session.person != NOBODY else None


def _why_gone(db: Database) -> str:
    who = "the person who was playing in this window"
    if not was_restored(db):
        return f"{who} is not in Crib any more"
    if latest_changes(db, limit=1):  # A restore empties the log, and a removal would be in it.
        return f"{who} was removed, or a backup was restored that does not have them"
    return f"a backup was restored, and it does not have {who}"


def _player_with_id(db: Database, uid: str) -> Person | None:
    person = person_with_id(db, uid)
    return person if person and plays_here(db, person) else None
