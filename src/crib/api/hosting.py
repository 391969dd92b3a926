"""Answering any route for one visitor of a host, who can reach nothing but their own."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from crib.api.asking import PersonGoneError, person_asking
from crib.api.play import open_home
from crib.api.queries import LONGEST_NUMBER
from crib.api.routes import ROUTES
from crib.api.routing import Route
from crib.core.errors import CribError
from crib.features.friends import keys, share, upkeep
from crib.features.friends.filing import file_games
from crib.features.friends.guests import Guest, StrangerError, admit
from crib.features.friends.hall import OWNER, Hall
from crib.features.friends.old_hosts import sort_out_people
from crib.storage.database import StorageError
from crib.storage.folder import HOST, NETWORK, keep_private
from crib.storage.games import NoSuchGameError, get_game
from crib.storage.stored_game import Status
from crib.table.home import Home
from crib.table.work import JobRunner, Work, finish


def _posts(*paths: str) -> frozenset[Route]:
    return frozenset(ROUTES["POST", f"/api/{path}"] for path in paths)


_DELETING = _posts("games/delete", "night/delete", "club/delete", "players/remove")
"""One of these may pass the share, to note what it removes, so that room can always be made."""
_MAKING_FINAL = ROUTES["POST", "/api/changes/forget"]
_BEGINNING_A_GAME = _posts("table/sit", "tables", "tables/join", "tables/again", "friends/rematch")
"""These are refused at the share, so that a game which has begun has room to end."""
_WITH_THE_RESERVE = frozenset(
    route
    for (method, path), route in ROUTES.items()
    if method == "GET" or path.startswith(("/api/table/", "/api/changes/", "/api/scorekeeper/taps"))
)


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
    except PersonGoneError:
        if guest.id is not None:
            raise
        guest.home.close()
        raise PersonGoneError(
            "this browser is not signed in any more. To get back to your games, open your private"
            " link, or ask whoever runs this host for a new one"
        ) from None


def answer(guest: Guest, route: Route, request: object, may_admit: Callable[[], None]) -> Work[Any]:
    """Answer a guest or a stranger. `may_admit` raises if no stranger is to be admitted now."""
    guest.hall.notice_other_programs()
    if guest.id is not None:
        return (yield from _answer_guest(guest, route, request))
    with closing(guest.home):
        if route.admits is None:
            return (yield from _answer_stranger(guest, route, request))
        route.check_admission(guest, request)
    may_admit()
    return _admit_and_answer(guest, route, request)


def _answer_stranger(stranger: Guest, route: Route, request: object) -> Work[Any]:
    """Answer from an empty folder, which refuses to store anything."""
    try:
        return (yield from _answer_guest(stranger, route, request))
    except StorageError:
        raise StrangerError from None


def _admit_and_answer(stranger: Guest, route: Route, request: object) -> Any:
    """Make the stranger a guest, unless their request fails after all."""
    hall, number = stranger.hall, admit(stranger.hall)
    try:
        found = finish(_answer_guest(Guest.of(hall, number, stranger.address), route, request))
        stranger.cookies.append(keys.new_key(hall.db, number, "cookie"))
    except BaseException:
        upkeep.remove_guest(hall, number)
        raise
    return found


def _game_named(request: object) -> int | None:
    named = str(getattr(request, "game", None) or "").strip().removeprefix("#")
    return int(named) if named.isdecimal() and len(named) <= LONGEST_NUMBER else None


def _work(guest: Guest, route: Route, request: object, *, in_the_hall: bool) -> Work[Any]:
    """Return a route's work, held to the guest's share of the disk if it can add to that."""
    work = route.work(guest, request)
    if guest.id in (None, OWNER) or in_the_hall or route is _MAKING_FINAL:
        return work
    if route in _DELETING:
        share.require_room_to_delete(guest.db)
        return work
    if route in _BEGINNING_A_GAME and not share.room_left(guest.db):
        raise share.ShareFullError
    return share.within_share(guest.db, work, with_reserve=route in _WITH_THE_RESERVE)


def _is_in_play(guest: Guest, number: int | None) -> bool:
    """Return whether a game is being played by link, as far as the hall remembers."""
    table = guest.hall.tables.loaded(number or 0)
    return table is not None and not table.stale and table.stored.status is Status.PLAYING


def _answer_guest(guest: Guest, route: Route, request: object) -> Work[Any]:
    number = _game_named(request)
    is_in_play = _is_in_play(guest, number)
    guest.hall.number_afresh(guest.id)
    if not is_in_play:  # A move does not wait for other games to be filed.
        file_games(guest)
    by_link = number is not None and guest.at(number) is not guest
    if guest.id != OWNER and number is not None and not by_link:
        guest.game(number)  # Some routes would answer for another game, or say 409.
    try:
        return (yield from _work(guest, route, request, in_the_hall=by_link and is_in_play))
    except NoSuchGameError:
        if number is not None and by_link and get_game(guest.db, number) is None:
            raise CribError(f"game {number} is by link; that comes when it is over") from None
        raise
