"""What the expert has noticed of the player. Nothing here waits for the table's lock."""

from typing import Any

from pydantic import BaseModel
from starlette.requests import Request
from starlette.routing import Route

from crib.narration import scouting as words
from crib.web.http import RequestError, endpoint
from crib.web.sitting import Sitting


class Forgetting(BaseModel, extra="forbid"):
    player: str
    """Whose report was on the page, since another window may have seated someone else."""


@endpoint
def report(sitting: Sitting, _: Request) -> dict[str, Any]:
    """The player's habits, costliest first."""
    found = sitting.session.dossier.report()
    return found.as_json() | {
        "title": found.title,
        "about": words.ABOUT,
        "summary": found.summary,
        "method": words.METHOD,
    }


@endpoint(Forgetting)
def forget(sitting: Sitting, _: Request, forgetting: Forgetting) -> dict[str, Any]:
    """Have the expert forget the seated player's habits."""
    dossier = sitting.session.dossier
    if forgetting.player != dossier.player:
        raise RequestError(f"{dossier.player} is playing now, so nothing was forgotten", 409)
    return {"notice": dossier.forget()}


ROUTES = [
    Route("/api/scouting", report),
    Route("/api/scouting/forget", forget, methods=["POST"]),
]
