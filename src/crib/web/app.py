"""Puts the server together: the API, the page, and the guard in front of both."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from importlib import import_module
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from crib.live.session import Session
from crib.web.guard import HEADERS, Guard
from crib.web.http import RequestError, refusal
from crib.web.routes import MODULES
from crib.web.sitting import Sitting

LOOPBACK = "127.0.0.1"
STATIC = Path(__file__).with_name("static")
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
WORTH_COMPRESSING = 1400
"""Bytes. Anything shorter fits in one packet as it is."""


def api_routes() -> list[Route]:
    return [route for name in MODULES for route in import_module(f"crib.web.routes.{name}").ROUTES]


def create_app(
    folder: Path,
    *,
    address: str = LOOPBACK,
    key: str | None = None,
    player: str | None = None,
    opponent: str | None = None,
    seed: int | None = None,
) -> Starlette:
    """Open the data files in `folder`. They are closed when the server stops."""
    # Windows takes these from its registry, where other programs leave wrong ones.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    routes = api_routes()
    session = Session(folder, player=player, opponent=opponent, seed=seed)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        with session:
            yield

    app = Starlette(
        routes=routes,
        middleware=[
            Middleware(Guard, hosts={address, LOOPBACK, "localhost"}, key=key),
            Middleware(GZipMiddleware, minimum_size=WORTH_COMPRESSING, compresslevel=4),
        ],
        exception_handlers={HTTPException: _not_served, Exception: _own_fault},
        lifespan=lifespan,
    )
    # Mounted at the root, the files would also catch an API path asked with the wrong method.
    app.router.default = StaticFiles(directory=STATIC, html=True)
    app.router.redirect_slashes = False
    app.state.sitting = Sitting(session)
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
    """This runs outside the guard. Uvicorn prints the traceback."""
    cause = "Crib has gone wrong; your game is saved, and Crib's own window has the details"
    response = refusal(RequestError(cause, HTTPStatus.INTERNAL_SERVER_ERROR))
    response.headers.update({**HEADERS, "cache-control": "no-store"})
    return response
