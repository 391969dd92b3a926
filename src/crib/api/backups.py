"""Backing everything up to one file, and restoring it."""

from typing import NamedTuple

from crib.api.people import Corrected, Unconfirmed, answered, corrected
from crib.api.routing import ConflictError, Download, Routes
from crib.core.errors import CribError
from crib.features.backups import making, restoring
from crib.features.backups.packing import LARGEST_BACKUP, usual_name
from crib.features.backups.undoing import delete_copy
from crib.features.corrections.correction import Done, Question
from crib.features.friends.guests import is_a_visitor, kept_home
from crib.storage.backup import SafetyCopy, safety_copies
from crib.storage.last_backup import games_since_backup, last_backup, note_backup
from crib.storage.stored_game import now
from crib.table.home import Home
from crib.table.session import Session

ROUTES = Routes()


class Backups(NamedTuple):
    last: str | None
    """When the last backup was made, in ISO 8601."""
    games_since: int
    """How many games have ended since then or, if there has been none, in all."""
    kept: list[SafetyCopy]
    """Newest first."""


@ROUTES.add("GET", "/api/backup", slow=True)
def backup(session: Session, kept: str = "", rescue: bool = False, note: bool = True) -> Download:
    """Give a backup, or a safety copy. One of damaged data is given only as a `rescue`.

    Without `note`, it is not counted as the last backup until `note_sent` is called.
    """
    folder = kept_home(session).folder
    if kept:
        content = making.pack_safety_copy(_own_home(session).folder, kept)
    else:
        made = making.make_backup(folder, games_in_play=not is_a_visitor(session))
        if made.damage and not rescue:
            raise ConflictError(" ".join([*made.damage, "You can still save all that is left."]))
        if note:
            making.note_saved(folder, made)
        content = made.content
    return Download(content, usual_name(), "application/octet-stream")


@ROUTES.add("GET", "/api/backups")
def backups(session: Session) -> Backups:
    """Say when the last backup was made, and list the safety copies."""
    home = session.home
    return Backups(last_backup(home.db), games_since_backup(home.db), safety_copies(home.folder))


@ROUTES.add("POST", "/api/backups/note")
def note_sent(session: Session) -> Backups:
    """Count a backup as made, now that the player has sent it somewhere."""
    note_backup(session.db, now())
    return backups(session)


@ROUTES.add("POST", "/api/backups/delete", exact=True, slow=True)
def delete(session: Session, name: str, agreed: bool = False) -> Unconfirmed | Corrected:
    return answered(delete_copy(kept_home(session).folder, name, agreed=agreed))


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
    return corrected(done)


def _own_home(session: Session) -> Home:
    """Return the player's data folder, unless it is on somebody else's host.

    A host checks each game that a guest adds, and so never takes their file as it is.
    """
    if is_a_visitor(session):
        raise CribError("on a host you can add a backup to your games, but not replace them")
    return session.home
