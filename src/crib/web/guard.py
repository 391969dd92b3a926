"""Decides who is served, and tells the browser what a response may do."""

import re
import secrets
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crib.api.refusals import RequestError
from crib.web.http import refusal

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}
LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
COOKIE_SECONDS = 365 * 24 * 60 * 60
HAS_KEY = "crib.has_key"
"""In a request's scope."""


class AccessGuard:
    """Middleware. With a `key`, a request needs it in its query or in the cookie that this sets.

    `lets_in` says who may come without it, and `public` is the address of any proxy in front.
    """

    def __init__(
        self,
        app: ASGIApp,
        address: str,
        public: str | None,
        key: str | None,
        lets_in: Callable[[HTTPConnection], bool] | None,
    ) -> None:
        self._app, self._key, self._lets_in = app, key, lets_in
        outside = urlsplit(public or "")
        self._hosts = {address, LOOPBACK, "localhost", outside.hostname}
        self._origin = public and f"{outside.scheme}://{outside.netloc}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        for_api = scope["path"].startswith("/api/")
        # The page's files are checked at each load, so that an upgrade never mixes old with new.
        headers = {**HEADERS, "cache-control": "no-store" if for_api else "no-cache"}

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        app = self._app
        if cause := self._objection(request, for_api):
            app = _forbidden(cause, for_api)
        elif self._key:
            if scope[HAS_KEY]:
                name, value = "key", self._key
            else:
                name, value = "pass", request.query_params.get("pass", "")
            is_due = name in request.query_params or (scope[HAS_KEY] and scope["path"] == "/")
            if is_due and re.fullmatch(r"[\w-]+", value, re.ASCII):
                headers["set-cookie"] = (
                    f"{cookie_name(request, name)}={value}; Max-Age={COOKIE_SECONDS}; Path=/;"
                    " HttpOnly; SameSite=Lax"
                )
        return await app(scope, receive, send_with_headers)

    def _objection(self, request: HTTPConnection, for_api: bool) -> str | None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.partition(":")
        # A site can point its own name at this computer, but cannot change the name that is sent.
        known = name in self._hosts or (
            EVERY_ADDRESS in self._hosts and re.fullmatch(r"[\d.]+", name)
        )
        if not known or (port and not (port.isascii() and port.isdecimal())):
            return "open Crib at the address that it printed, not by another name"
        ours = f"http://{host}"
        # Browsers leave Origin off images and links, but mark those in Sec-Fetch-Site.
        site = request.headers.get("sec-fetch-site", "none")
        if request.headers.get("origin", ours) not in (ours, self._origin) or (
            for_api and site.endswith("-site")
        ):
            return "that request came from another site"
        if self._key is not None:
            offers = (
                request.query_params.get("key"),
                request.cookies.get(cookie_name(request, "key")),
            )
            request.scope[HAS_KEY] = any(_same(offer, self._key) for offer in offers if offer)
            if not (request.scope[HAS_KEY] or (self._lets_in and self._lets_in(request))):
                return "this table needs its key; open the link or scan the code that Crib printed"
        return None


def cookie_name(request: HTTPConnection, kind: str) -> str:
    """Name a cookie after its port. Browsers share them between ports, and each has its key."""
    return f"crib-{kind}-" + request.headers["host"].partition(":")[2]


def _same(offer: str, key: str) -> bool:
    return offer.isascii() and secrets.compare_digest(offer, key)


def _forbidden(cause: str, for_api: bool) -> Response:
    error = RequestError(cause, HTTPStatus.FORBIDDEN)
    return refusal(error) if for_api else PlainTextResponse(error.sentence, error.status)
