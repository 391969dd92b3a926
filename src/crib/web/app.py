"""Puts the server together: the API, the page, and the guard in front of both."""

import mimetypes
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import cast

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from crib.api.refusals import RequestError
from crib.api.routes import ROUTES
from crib.table.home import Home
from crib.web import http
from crib.web.guard import HEADERS, LOOPBACK, AccessGuard
from crib.web.hosting import Hosting
from crib.web.http import refusal

STATIC = Path(__file__).with_name("static")
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
WORTH_COMPRESSING = 1400
"""Bytes. Anything shorter fits in one packet as it is."""


def create_app(
    home: Home | None,
    *,
    address: str = LOOPBACK,
    key: str | None = None,
    hosting: Hosting | None = None,
    public: str | None = None,
    suggested: str | None = None,
) -> Starlette:
    """Build the server. With `hosting`, each visitor is answered from a folder of their own.

    `suggested` is the id of the player to give a browser that remembers nobody.
    """
    # Windows takes these from its registry, where other programs leave wrong ones.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    if hosting:
        respond = partial(hosting.respond, suggested)
    else:
        respond = partial(http.respond, cast(Home, home), suggested)
    routes = [
        Route(path, partial(respond, route), methods=[m]) for (m, path), route in ROUTES.items()
    ]
    guard = Middleware(
        AccessGuard,
        address=address,
        public=public,
        key=key,
        lets_in=hosting.lets_in if hosting else None,
    )
    app = Starlette(
        routes=routes + ([Route("/api/events", hosting, methods=["GET"])] if hosting else []),
        middleware=[
            guard,
            Middleware(GZipMiddleware, minimum_size=WORTH_COMPRESSING, compresslevel=4),
        ],
        exception_handlers={HTTPException: _not_served, Exception: _own_fault},
        lifespan=hosting.lifespan if hosting else None,
    )
    # Mounted at the root, the files would also catch an API path asked with the wrong method.
    app.router.default = StaticFiles(directory=STATIC, html=True)
    app.router.redirect_slashes = False
    return app


async def _not_served(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    causes: dict[int, str] = {
        HTTPStatus.NOT_FOUND: "there is nothing at that address",
        HTTPStatus.METHOD_NOT_ALLOWED: f"that address does not take {request.method}",
    }
    response = refusal(RequestError(causes.get(error.status_code, error.detail), error.status_code))
    response.headers.update(error.headers or {})
    return response


async def _own_fault(_: Request, __: Exception) -> Response:
    """Answer for a fault in Crib. This runs outside the guard. Uvicorn prints the traceback."""
    cause = "Crib has gone wrong; your game is saved, and Crib's own window has the details"
    response = refusal(RequestError(cause, HTTPStatus.INTERNAL_SERVER_ERROR))
    response.headers.update({**HEADERS, "cache-control": "no-store"})
    return response
