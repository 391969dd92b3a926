"""Backing everything up to one file, and restoring it."""

from typing import NamedTuple

from crib.api.people import Corrected, Unconfirmed, corrected
from crib.api.routing import Download, Routes
from crib.core.errors import CribError
from crib.features.backups import packing, restoring
from crib.features.backups.packing import LARGEST_BACKUP
from crib.features.corrections.correction import Done, Question
from crib.features.friends.guests import is_a_visitor
from crib.storage.backup import kept_backups
from crib.table.home import Home
from crib.table.session import Session

ROUTES = Routes()


class KeptBackups(NamedTuple):
    kept: list[str]
    """Their names, newest first."""


@ROUTES.add("GET", "/api/backup", slow=True)
def backup(session: Session, kept: str = "") -> Download:
    return Download(
        packing.pack(_own_home(session).db, kept), packing.usual_name(), "application/octet-stream"
    )


@ROUTES.add("GET", "/api/backups")
def backups(session: Session) -> KeptBackups:
    """List the backups that Crib made itself, before something was removed or replaced."""
    return KeptBackups(list(kept_backups(_own_home(session).folder))[::-1])


@ROUTES.add("POST", "/api/restore/check", LARGEST_BACKUP, slow=True)
def check(session: Session, request: bytes) -> Unconfirmed:
    question = restoring.restore(_own_home(session).folder, request, agreed=False)
    assert isinstance(question, Question)
    return Unconfirmed(question)


@ROUTES.add("POST", "/api/restore", LARGEST_BACKUP, slow=True)
def restore(session: Session, request: bytes) -> Corrected:
    home = _own_home(session)
    try:
        done = restoring.restore(home.folder, request, agreed=True)
    finally:
        home.forget()
    assert isinstance(done, Done)
    return corrected(session, done)


def _own_home(session: Session) -> Home:
    """Return the player's data folder, unless it is on somebody else's host.

    A backup has the seed of any game in play, and a host should open no stranger's database.
    """
    if is_a_visitor(session):
        raise CribError("on a host, use Past games to export and import; backups are the host's")
    return session.home
