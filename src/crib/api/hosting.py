"""Answering any route for one visitor of a host, who can reach nothing but their own."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from crib.api.asking import person_asking
from crib.api.play import open_home
from crib.api.queries import LONGEST_NUMBER
from crib.api.routing import Route
from crib.core.errors import CribError
from crib.features.friends import keys, upkeep
from crib.features.friends.filing import file_games
from crib.features.friends.guests import Guest, LimitError, StrangerError, admit
from crib.features.friends.hall import OWNER, Hall
from crib.features.friends.old_hosts import sort_out_people
from crib.storage.database import StorageError
from crib.storage.folder import HOST, NETWORK, keep_private
from crib.storage.games import NoSuchGameError, get_game
from crib.storage.stored_game import Status
from crib.table.home import Home
from crib.table.work import JobRunner


def open_hall(folder: Path, jobs: JobRunner | None = None, owner: Home | None = None) -> Hall:
    """Open a host's data. `jobs` serves every guest, so it must outlast being closed by one."""
    keep_private(folder)
    hall = Hall(folder / (NETWORK if owner else HOST), partial(open_home, jobs=jobs), owner)
    try:
        sort_out_people(hall)
        upkeep.pass_over_used_numbers(hall)
    except BaseException:
        hall.close()
        raise
    return hall


def guest_asking(guest: Guest, named: str | None, suggested: str | None = None) -> Guest:
    """Return a guest as the player of their own folder whom the request names."""
    try:
        return replace(guest, person=person_asking(guest.db, named, suggested))
    except CribError:
        if guest.id is None:
            guest.home.close()
        raise


def call_route(guest: Guest, route: Route, request: object, may_admit: Callable[[], None]) -> Any:
    """Answer a guest or a stranger. `may_admit` raises if no stranger is to be admitted now."""
    guest.hall.notice_other_programs()
    if guest.id is not None:
        return _answer_guest(guest, route, request)
    with closing(guest.home):
        if route.admits is None:
            return _answer_stranger(guest, route, request)
        route.check_admission(guest, request)
    may_admit()
    return _admit_and_answer(guest, route, request)


def _answer_stranger(stranger: Guest, route: Route, request: object) -> Any:
    """Answer from an empty folder, which refuses to store anything."""
    try:
        return _answer_guest(stranger, route, request)
    except StorageError:
        raise StrangerError from None


def _admit_and_answer(stranger: Guest, route: Route, request: object) -> Any:
    """Make the stranger a guest, unless their request fails after all."""
    hall, number = stranger.hall, admit(stranger.hall)
    try:
        found = _answer_guest(Guest.of(hall, number, stranger.address), route, request)
        stranger.cookies.append(keys.new_key(hall.db, number, "cookie"))
    except BaseException:
        upkeep.remove_guest(hall, number)
        raise
    return found


def _game_named(request: object) -> int | None:
    named = str(getattr(request, "game", None) or "").strip().removeprefix("#")
    return int(named) if named.isdecimal() and len(named) <= LONGEST_NUMBER else None


def _require_room_to_import(guest: Guest) -> None:
    if guest.id is not None and not upkeep.room_left(guest.home.folder):
        raise LimitError("your games fill your share of this host, so no more can be imported")


def _is_in_play(guest: Guest, number: int | None) -> bool:
    """Return whether a game is being played by link, as far as the hall remembers."""
    table = guest.hall.tables.loaded(number or 0)
    return table is not None and not table.stale and table.stored.status is Status.PLAYING


def _answer_guest(guest: Guest, route: Route, request: object) -> Any:
    number = _game_named(request)
    if not _is_in_play(guest, number):  # A move does not wait for other games to be filed.
        file_games(guest)
    by_link = number is not None and guest.at(number) is not guest
    if guest.id != OWNER:
        if number is not None and not by_link:
            guest.game(number)  # Some routes would answer for another game, or say 409.
        if route.takes is bytes:
            _require_room_to_import(guest)
    try:
        return route.call(guest, request)
    except NoSuchGameError:
        if number is not None and by_link and get_game(guest.db, number) is None:
            raise CribError(f"game {number} is by link; that comes when it is over") from None
        raise
