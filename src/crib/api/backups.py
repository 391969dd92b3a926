"""Backing everything up to one file, and restoring it."""

from crib.api.people import outcome
from crib.api.routing import Data, Download, Routes
from crib.core.errors import CribError
from crib.features.backups import packing, restoring
from crib.features.backups.packing import LARGEST_BACKUP
from crib.features.friends.guests import is_a_visitor
from crib.storage.backup import kept_backups
from crib.table.home import Home
from crib.table.session import Session

ROUTES = Routes()


@ROUTES.add("GET", "/api/backup", slow=True)
def backup(session: Session, kept: str = "") -> Download:
    return Download(
        packing.pack(_own(session).db, kept), packing.usual_name(), "application/octet-stream"
    )


@ROUTES.add("GET", "/api/backups")
def backups(session: Session) -> Data:
    """Those that Crib made itself, before something was removed or replaced."""
    return {"kept": list(kept_backups(_own(session).folder))[::-1]}


@ROUTES.add("POST", "/api/restore/check", LARGEST_BACKUP, slow=True)
def check(session: Session, request: bytes) -> Data:
    return outcome(session, restoring.restore(_own(session).folder, request, agreed=False))


@ROUTES.add("POST", "/api/restore", LARGEST_BACKUP, slow=True)
def restore(session: Session, request: bytes) -> Data:
    home = _own(session)
    try:
        return outcome(session, restoring.restore(home.folder, request, agreed=True))
    finally:
        home.forget()


def _own(session: Session) -> Home:
    """A backup has the seed of any game in play, and a host should open no stranger's database."""
    if is_a_visitor(session):
        raise CribError("on a host, use Past games to export and import; backups are the host's")
    return session.home
