"""Listing, exporting and importing games."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crib.live.records import Records
from crib.live.review import numbered_game
from crib.narration.records import ending, imported_lines
from crib.records.listing import as_csv
from crib.web.http import endpoint
from crib.web.sitting import Sitting

GAMES_A_PAGE = 25


@endpoint
def games(sitting: Sitting, request: Request) -> dict[str, Any]:
    """Everyone's games, newest first and 25 at a time. `?before=NUMBER` gives older ones."""
    db, before = sitting.session.db, request.query_params.get("before")
    listed = Records(db).games()
    if before:
        first = numbered_game(db, before).id
        listed = [game for game in listed if game.number < first]
    page = reversed(listed[-GAMES_A_PAGE:])
    return {
        "games": [game.as_json() | {"result": ending(game)} for game in page],
        "more": len(listed) > GAMES_A_PAGE,
    }


@endpoint
def spreadsheet(sitting: Sitting, _: Request) -> Response:
    """Download the list of games as CSV."""
    return _download(as_csv(Records(sitting.session.db).games()), "crib-games.csv", "text/csv")


@endpoint
def export(sitting: Sitting, request: Request) -> Response:
    """Download `?game=NUMBER`, or else every game, less any deal that is still in play."""
    db = sitting.session.db
    if typed := request.query_params.get("game"):
        number = numbered_game(db, typed).id
        return _download(Records(db).export(number), f"crib-game-{number}.txt")
    return _download("".join(Records(db).export_all()), "crib-games.txt")


@endpoint(bytes)
def import_games(sitting: Sitting, _: Request, data: bytes) -> dict[str, Any]:
    """Add the games in the body, which is a record's text: all of them, or none."""
    imported = Records(sitting.session.db).import_bytes(data, "the record")
    return imported.as_json() | {"lines": imported_lines(imported)}


def _download(text: str, name: str, kind: str = "text/plain") -> Response:
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, media_type=kind, headers=disposition)


ROUTES = [
    Route("/api/games", games),
    Route("/api/games.csv", spreadsheet),
    Route("/api/export", export),
    Route("/api/import", import_games, methods=["POST"]),
]
