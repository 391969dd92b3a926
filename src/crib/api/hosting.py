"""Answering any route for one visitor of a host, who can reach nothing but their own."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from crib.api.play import open_home
from crib.api.routing import Route
from crib.core.errors import CribError
from crib.features.friends import keys, upkeep
from crib.features.friends.filing import file_games
from crib.features.friends.guests import Guest, LimitError, StrangerError, admit
from crib.features.friends.hall import OWNER, Hall
from crib.storage.backup import drop_old_backups
from crib.storage.database import StorageError
from crib.storage.folder import NETWORK
from crib.storage.games import NoSuchGameError
from crib.table.home import Home
from crib.table.work import JobRunner

ADMITTING = {
    "/api/table/sit",
    "/api/settings/player",
    "/api/tables",
    "/api/tables/join",
}
"""The routes that take a name, and so make a stranger a guest."""


def open_hall(folder: Path, jobs: JobRunner | None = None, owner: Home | None = None) -> Hall:
    """`jobs` serves every guest, so it must outlast being closed by one."""
    return Hall(folder / (NETWORK if owner else "host"), partial(open_home, jobs=jobs), owner)


def answer(
    guest: Guest, path: str, route: Route, request: object, may_admit: Callable[[], None]
) -> Any:
    """`may_admit` raises if a stranger is to be turned away."""
    if guest.id is not None:
        return _answer(guest, route, request)
    try:
        with closing(guest.home):
            return _answer(guest, route, request)
    except StorageError:
        # It is a sound request, and wants to write: a stranger's empty folder refuses that.
        if path not in ADMITTING:
            raise StrangerError from None
    may_admit()
    hall, number = guest.hall, admit(guest.hall)
    try:
        found = _answer(Guest.of(hall, number, guest.address), route, request)
        guest.cookies.append(keys.new_key(hall.db, number, "cookie"))
    except BaseException:
        upkeep.remove_guest(hall, number)
        raise
    return found


def _answer(guest: Guest, route: Route, request: object) -> Any:
    guest.hall.notice_other_programs()
    file_games(guest)
    named = str(getattr(request, "game", None) or "").strip().removeprefix("#")
    number = int(named) if named.isdecimal() and len(named) < 19 else None
    by_link = number is not None and guest.at(number) is not guest
    if guest.id != OWNER:
        if number is not None and not by_link:
            guest.game(number)  # Some routes would answer for another game, or say 409.
        if (
            route.takes is bytes
            and guest.id
            and guest.db.path.stat().st_size > upkeep.LARGEST_FOLDER
        ):
            raise LimitError("your games fill your share of this host, so no more can be imported")
    try:
        return route.answer(guest, request)
    except NoSuchGameError:
        if by_link and not guest.db.query("SELECT 1 FROM games WHERE id = ?", number):
            raise CribError(f"game {number} is by link; that comes when it is over") from None
        raise
    finally:
        if route.slow and guest.id:
            drop_old_backups(guest.home.folder)
