"""The cookie by which a host knows a guest: its name, where it is sent, and keeping it alive."""

import time
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import Response

from crib.features.friends import keys, register
from crib.storage.database import Database
from crib.web.guard import COOKIE_SECONDS

PREFIX = "crib-guest"
MOST_TRIED = 20
"""Of a browser's cookies, which may be those of several hosts."""


class Bearer(NamedTuple):
    """Whoever sent a request."""

    guest: int | None
    """None for a stranger."""
    key: str = ""


class GuestCookies:
    """Names a host's cookie after the host, since browsers share cookies between ports."""

    def __init__(self, db: Database, public: str | None) -> None:
        self._db, self._public = db, urlsplit(public or "")
        self._name = f"{PREFIX}-{register.host_id(db)}"
        self._day = 0
        self._renewed: set[str] = set()

    def bearer(self, request: HTTPConnection) -> Bearer:
        """Return the guest whose key a request has.

        The key alone proves who they are, so it also counts under another name: an earlier Crib
        named the cookie after the port, and a restored backup may have another id.
        """
        cookies = request.cookies
        others = [name for name in cookies if name.startswith(PREFIX) and name != self._name]
        for name in (self._name, *others[:MOST_TRIED]):
            key = cookies.get(name)
            if key and (guest := keys.guest_with(self._db, key, "cookie")) is not None:
                return Bearer(guest, key)
        return Bearer(None)

    def renew(self, request: HTTPConnection, response: Response, key: str) -> None:
        """Give a browser's cookie another year, on its first answer of each day."""
        if (today := int(time.time()) // keys.DAY) != self._day:
            self._day, self._renewed = today, set()
        if key not in self._renewed:
            self.give(request, response, key)

    def give(self, request: HTTPConnection, response: Response, key: str) -> None:
        """Set a browser's cookie or, with an empty key, take it away."""
        self._renewed.add(key)
        response.set_cookie(
            self._name,
            key,
            max_age=COOKIE_SECONDS if key else 0,
            path=self._path(request),
            httponly=True,
            secure=(self._public.scheme or request.url.scheme) == "https",
        )

    def _path(self, request: HTTPConnection) -> str:
        """Return the path of the host's page, which is the root for whoever skips the proxy."""
        headers = request.headers
        if "x-forwarded-for" in headers or headers["host"].lower() == self._public.netloc:
            return quote(self._public.path or "/", safe="/%:@!$&'()*+,=")
        return "/"
