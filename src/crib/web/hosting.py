"""Serving many people: who each is, by their cookie, and how much they may ask."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial
from http import HTTPStatus

from anyio import CapacityLimiter, to_thread
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from crib.api import hosting
from crib.api.asking import HEADER
from crib.api.refusals import RequestError
from crib.api.routing import Route
from crib.core.errors import CribError
from crib.features.friends import keys, register, upkeep
from crib.features.friends.guests import Guest, StrangerError
from crib.features.friends.hall import OWNER, Hall
from crib.web import http, limits
from crib.web.cookies import Bearer, GuestCookies
from crib.web.events import Events
from crib.web.guard import HAS_KEY, cookie_name
from crib.web.push import Pusher

log = logging.getLogger(__name__)

TIDY_SECONDS = 60
QUICK_AT_ONCE = 4
"""Python runs one thread at a time. A few overlap the disk's waits, and keep requests in order."""
MOVES = ("/api/table", "/api/table/answer")
ADDING_A_BACKUP = ("/api/import/check", "/api/import/add")
JOINING = "/api/tables/join"
"""The one way to become a guest of `crib serve --network`."""
REJOINING = "/api/tables/rejoin"


class Hosting:
    """Answers a host's visitors. `public` is the page's address behind any proxy."""

    def __init__(self, hall: Hall, public: str | None = None) -> None:
        self.hall, self._public, self._events = hall, public, Events(hall)
        self._cookies = GuestCookies(hall.db, public)
        self._here: set[int] = set()
        """The guests who have asked for anything since the register was last told."""
        self.pusher = Pusher(hall, public)
        self._requests = limits.RateLimit(
            limits.REQUESTS_A_MINUTE,
            60,
            "that is more than {:,} requests in a minute; wait a little",
        )
        self._new_guests = limits.RateLimit(
            limits.NEW_GUESTS_AN_HOUR,
            3600,
            "{} new guests an hour may come from one address; try later",
        )
        self._waiting = limits.ConcurrencyLimit(
            limits.SLOW_EACH, limits.SLOW, "reviews or reports waiting"
        )
        self._quick, self._slow = (
            CapacityLimiter(QUICK_AT_ONCE),
            CapacityLimiter(limits.SLOW_AT_ONCE),
        )

    @asynccontextmanager
    async def lifespan(self, _: object) -> AsyncIterator[None]:
        self._events.begin()
        tidying = asyncio.create_task(self._keep_tidy())
        async with self.pusher.running():
            yield
        tidying.cancel()
        await self._note_visits()

    def lets_in(self, request: HTTPConnection) -> bool:
        """Say whether a request may come in without `serve`'s key.

        A guest may, and so may a stranger with an invitation or a private link.
        """
        db, offered = self.hall.db, request.query_params.get("pass")
        offered = offered or request.cookies.get(cookie_name(request, "pass"), "")
        return (
            request.scope["path"] in (JOINING, REJOINING)
            or self._bearer(request).guest is not None
            or ((invite := keys.invite_with(db, offered)) is not None and invite.is_open)
            or keys.guest_with(db, offered, "link") is not None
        )

    async def respond(self, suggested: str | None, route: Route, request: Request) -> Response:
        try:
            bearer = self._count_request(request)
            number = bearer.guest
            most = route.most_bytes if number == OWNER else _most_for_a_guest(request)
            whose = _whose(request, number)
            with self._waiting.take(whose) if route.slow else nullcontext():
                asked = http.parsed(route, await http.sent(request, min(route.most_bytes, most)))
                answer = partial(self._answer, route, request, bearer, asked, suggested)
                if self._is_light(request, whose, asked):
                    return answer()
                limiter = self._slow if route.slow else self._quick
                return await to_thread.run_sync(answer, limiter=limiter)
        except CribError as error:
            return self._refusal(error, request)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Serve the stream of events."""
        request = Request(scope)
        try:
            if (guest := self._count_request(request).guest) is None:
                raise StrangerError
        except CribError as error:
            return await self._refusal(error, request)(scope, receive, send)
        return await self._events.stream(guest, scope, receive, send)

    def _is_light(self, request: Request, whose: int | str, asked: object) -> bool:
        """Say whether to answer on the event loop, as a move between people is.

        A thread adds half to its cost. The guest's own file must be free: no import of theirs,
        and no terminal.
        """
        return (
            request.scope["path"] in MOVES
            and whose != OWNER
            and not self._waiting.holds(whose)
            and self.hall.answers_at_once(getattr(asked, "game", None))
        )

    def _answer(
        self,
        route: Route,
        request: Request,
        bearer: Bearer,
        asked: object,
        suggested: str | None,
    ) -> Response:
        path = request.scope["path"]
        guest = Guest.of(self.hall, bearer.guest, self._public or str(request.base_url), bearer.key)
        guest = hosting.guest_asking(guest, request.headers.get(HEADER), suggested)

        def may_admit() -> None:
            if self.hall.owner and path != JOINING:
                raise RequestError("take your seat at the table first", HTTPStatus.FORBIDDEN)
            self._new_guests.count(_whose(request, None))

        response = http.response(hosting.call_route(guest, route, asked, may_admit))
        if guest.cookies:
            self._cookies.give(request, response, guest.cookies[-1])
        elif bearer.key:
            self._cookies.renew(request, response, bearer.key)
        return response

    def _bearer(self, request: HTTPConnection) -> Bearer:
        return Bearer(OWNER) if request.scope.get(HAS_KEY) else self._cookies.bearer(request)

    def _count_request(self, request: Request) -> Bearer:
        bearer = self._bearer(request)
        if bearer.guest != OWNER:
            self._requests.count(_whose(request, bearer.guest))
        if bearer.guest is not None:
            self._here.add(bearer.guest)
        return bearer

    def _refusal(self, error: CribError, request: Request) -> Response:
        """Turn an error into a response, which tells a path only to the owner."""
        if request.scope.get(HAS_KEY):
            return http.refusal(error)
        return http.refusal(error, hosted=True, hidden=str(self.hall.folder))

    async def _keep_tidy(self) -> None:
        while True:
            try:
                await run_in_threadpool(upkeep.tidy, self.hall)
            except CribError:
                pass  # A full disk is told to whoever it next stops.
            except Exception:
                log.exception("Crib could not tidy the host's data, and will try again.")
            await asyncio.sleep(TIDY_SECONDS)
            await self._note_visits()

    async def _note_visits(self) -> None:
        """Tell the register who has been here, all at once so that no move pays for it."""
        here, self._here = self._here, set()
        with suppress(CribError):
            await run_in_threadpool(register.note_visits, self.hall.db, here)


def _most_for_a_guest(request: Request) -> int:
    """Return the most bytes that a guest may send."""
    is_backup = request.scope["path"] in ADDING_A_BACKUP
    return limits.LARGEST_BACKUP if is_backup else limits.LARGEST_IMPORT


def _whose(request: Request, guest: int | None) -> int | str:
    """Return whose allowance a request counts against: the guest's, or a stranger's address's."""
    if guest is not None:
        return guest
    return request.client.host if request.client else ""
