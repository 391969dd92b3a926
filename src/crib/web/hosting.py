"""Serving many people: who each is, by their cookie, and how much they may ask."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from crib.api import hosting
from crib.api.asking import HEADER
from crib.api.refusals import RequestError
from crib.api.routing import Route, SentFile
from crib.core.errors import CribError
from crib.features.friends import keys, register, upkeep
from crib.features.friends.guests import Guest, StrangerError
from crib.features.friends.hall import OWNER, Hall
from crib.table.work import Work, finish
from crib.web import http, limits, spooling
from crib.web.cookies import Bearer, GuestCookies
from crib.web.events import Events
from crib.web.guard import HAS_KEY, cookie_name
from crib.web.push import Pusher
from crib.web.turns import Lane, Turns

log = logging.getLogger(__name__)

TIDY_SECONDS = 60
MOVES = ("/api/table", "/api/table/answer")
RESULT = "/api/table/result"
ADDING_A_BACKUP = ("/api/import/check", "/api/import/add")
FOR_A_LARGE_BACKUP = "Keep those games on your own device, or export some and import them here"
FOR_A_LARGE_IMPORT = "Divide the file, and import each part"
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
        each = limits.REQUESTS_EACH
        self._arriving = limits.ConcurrencyLimit(each, None, "requests on their way")
        self._waiting = {
            Lane.MOVE: limits.ConcurrencyLimit(each, None, "moves waiting"),
            Lane.QUICK: limits.ConcurrencyLimit(each, limits.REQUESTS, "requests waiting"),
            Lane.SLOW: limits.ConcurrencyLimit(
                limits.SLOW_EACH, limits.SLOW, "reviews, reports or imports waiting"
            ),
        }
        self._uploads = spooling.Uploads()
        self._turns = Turns()
        hall.give_way = self._turns.give_way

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
            whose = _whose(request, bearer.guest)
            if route.takes is bytes:
                return await self._take_file(route, request, bearer, suggested)
            with self._arriving.take(whose):
                asked = http.parsed(route, await http.sent(request, route.most_bytes))
            if request.scope["path"] in MOVES and self._is_light(whose, asked):
                with self._turns.moving():
                    return finish(self._answer(route, request, bearer, asked, suggested))
            return await self._in_turn(route, request, bearer, lambda: asked, suggested)
        except CribError as error:
            return self._refusal(error, request)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Serve the stream of events."""
        request = Request(scope)
        try:
            if (bearer := self._count_request(request)).guest is None:
                raise StrangerError
        except CribError as error:
            return await self._refusal(error, request)(scope, receive, send)
        return await self._events.stream(
            bearer.guest, lambda: self._bearer(request) == bearer, scope, receive, send
        )

    async def _take_file(
        self, route: Route, request: Request, bearer: Bearer, suggested: str | None
    ) -> Response:
        """Answer a request that is a file, which stays on the disk until its turn comes."""
        whose, most = _whose(request, bearer.guest), route.most_bytes
        advice = ""
        if bearer.guest != OWNER:
            is_backup = request.scope["path"] in ADDING_A_BACKUP
            most = min(most, limits.LARGEST_BACKUP if is_backup else limits.LARGEST_IMPORT)
            advice = FOR_A_LARGE_BACKUP if is_backup else FOR_A_LARGE_IMPORT
        async with self._uploads.received(whose, request, most, advice) as file:

            def asked() -> SentFile:
                return file.chunks if route.in_chunks else b"".join(file.chunks())

            return await self._in_turn(route, request, bearer, asked, suggested)

    async def _in_turn(
        self,
        route: Route,
        request: Request,
        bearer: Bearer,
        asked: Callable[[], object],
        suggested: str | None,
    ) -> Response:
        """Answer a request that has arrived whole. Until then it holds no place in any queue."""

        def work() -> Work[Response]:  # A file is read only when its turn has come.
            return (yield from self._answer(route, request, bearer, asked(), suggested))

        whose, lane = _whose(request, bearer.guest), _lane(route, request)
        who = object() if whose == OWNER else whose  # The owner's do not wait for one another.
        with ExitStack() as place:
            place.enter_context(self._waiting[lane].take(whose))
            response = await self._turns.run(
                who,
                lane,
                work(),
                may_change=request.method == "POST",
                has_file=route.takes is bytes,
            )
            if isinstance(response, StreamingResponse):
                return spooling.LongAnswer(response, place.pop_all())
            return response

    def _require_still(self, request: Request, bearer: Bearer) -> None:
        """Refuse a guest who has left, or been signed out, while their request came or waited."""
        if self._bearer(request) != bearer:
            raise StrangerError

    def _is_light(self, whose: int | str, move: object) -> bool:
        """Say whether to answer on the event loop, as a move between people is.

        A thread adds half to its cost. The guest's own file must be free: no other request of
        theirs, and no terminal.
        """
        return (
            whose != OWNER
            and not self._turns.is_busy(whose)
            and self.hall.answers_at_once(getattr(move, "game", None))
        )

    def _answer(
        self,
        route: Route,
        request: Request,
        bearer: Bearer,
        asked: object,
        suggested: str | None,
    ) -> Work[Response]:
        self._require_still(request, bearer)
        path = request.scope["path"]
        guest = Guest.of(self.hall, bearer.guest, self._public or str(request.base_url), bearer.key)
        guest = hosting.guest_asking(guest, request.headers.get(HEADER), suggested)

        def may_admit() -> None:
            if self.hall.owner and path != JOINING:
                raise RequestError("take your seat at the table first", HTTPStatus.FORBIDDEN)
            self._new_guests.count(_whose(request, None))

        found = yield from hosting.answer(guest, route, asked, may_admit)
        response = spooling.streamed_if_large(http.response(found))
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


def _lane(route: Route, request: Request) -> Lane:
    if request.scope["path"] in (*MOVES, RESULT):
        return Lane.MOVE
    return Lane.SLOW if route.slow else Lane.QUICK


def _whose(request: Request, guest: int | None) -> int | str:
    """Return whose allowance a request counts against: the guest's, or a stranger's address's."""
    if guest is not None:
        return guest
    return request.client.host if request.client else ""
