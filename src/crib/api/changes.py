"""Listing the changes that can be undone, undoing one, and making one final."""

from typing import NamedTuple

from crib.api.people import Corrected, Unconfirmed, answered
from crib.api.routing import Routes
from crib.features.backups import undoing
from crib.storage.undo.log import latest_changes
from crib.table.session import Session
from crib.table.work import Work

ROUTES = Routes()


class ListedChange(NamedTuple):
    change: int
    kind: str
    label: str
    """A sentence that says what was done."""
    made: str
    """In ISO 8601."""


class Changes(NamedTuple):
    changes: list[ListedChange]
    """Newest first."""


@ROUTES.add("GET", "/api/changes")
def changes(session: Session) -> Changes:
    found = latest_changes(session.db)
    return Changes([ListedChange(c.id, c.kind, c.label, c.made.isoformat()) for c in found])


@ROUTES.add("POST", "/api/changes/undo", exact=True, slow=True)
def undo(session: Session, change: int, agreed: bool = False) -> Work[Unconfirmed | Corrected]:
    return answered((yield from undoing.take_back(session.db, change, agreed=agreed)))


@ROUTES.add("POST", "/api/changes/forget", exact=True, slow=True)
def forget(session: Session, change: int, agreed: bool = False) -> Unconfirmed | Corrected:
    return answered(undoing.forget(session.db, change, agreed=agreed))
