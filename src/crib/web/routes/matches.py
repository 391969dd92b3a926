"""What is played next, and the scorecards, comparisons and codes of what has been."""

from typing import Any

from pydantic import BaseModel
from starlette.requests import Request
from starlette.routing import Route

from crib.live.next_game import Challenge, Duplicate
from crib.web.http import endpoint
from crib.web.sitting import Sitting


class Replayed(BaseModel, extra="forbid"):
    game: int


class Entered(BaseModel, extra="forbid"):
    code: str


@endpoint
def coming(sitting: Sitting, _: Request) -> dict[str, Any]:
    """Any unfinished game, and what follows it if that is not just another."""
    game = sitting.unfinished()
    return {
        "game": game and game.id,
        "in_match": bool(game and game.match),
        "coming": sitting.session.coming_next(),
    }


@endpoint(Replayed)
def duplicate(sitting: Sitting, _: Request, replayed: Replayed) -> dict[str, str]:
    """Have the next game be a finished one again, from the other seat."""
    with sitting.lock:
        return {"words": sitting.session.plan(Duplicate(str(replayed.game)))}


@endpoint(Entered)
def accept(sitting: Sitting, _: Request, entered: Entered) -> dict[str, str]:
    """Have the next game be the cards of a friend's code."""
    with sitting.lock:
        return {"words": sitting.session.plan(Challenge(entered.code))}


@endpoint
def scorecard(sitting: Sitting, request: Request) -> dict[str, Any]:
    return sitting.session.matches.scorecard(request.query_params.get("game"))._asdict()


@endpoint
def comparison(sitting: Sitting, request: Request) -> dict[str, Any]:
    """The computer plays the cards out, so the table's lock is not held."""
    return sitting.session.matches.comparison(request.query_params.get("game"))._asdict()


@endpoint
def challenge(sitting: Sitting, request: Request) -> dict[str, Any]:
    return sitting.session.matches.challenge(request.query_params.get("game")).data


ROUTES = [
    Route("/api/next", coming),
    Route("/api/next/duplicate", duplicate, methods=["POST"]),
    Route("/api/next/challenge", accept, methods=["POST"]),
    Route("/api/scorecard", scorecard),
    Route("/api/comparison", comparison),
    Route("/api/challenge", challenge),
]
