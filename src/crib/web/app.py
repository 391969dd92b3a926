"""Puts the server together: the API and the page."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from crib.live.session import Session
from crib.web.routes import MODULES
from crib.web.sitting import Sitting

STATIC = Path(__file__).with_name("static")


def api_routes() -> list[Route]:
    return [route for name in MODULES for route in import_module(f"crib.web.routes.{name}").ROUTES]


def create_app(
    folder: Path,
    *,
    key: str | None = None,
    player: str | None = None,
    opponent: str | None = None,
    seed: int | None = None,
) -> Starlette:
    """Open the data files in `folder`. They are closed when the server stops."""
    routes = api_routes()
    session = Session(folder, player=player, opponent=opponent, seed=seed)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        with session:
            yield

    app = Starlette(
        routes=[*routes, Mount("/", StaticFiles(directory=STATIC, html=True))], lifespan=lifespan
    )
    app.state.sitting = Sitting(session)
    return app
