"""A game's finished deals, a step at a time. Nothing here waits for the table's lock."""

from typing import Any

from starlette.requests import Request
from starlette.routing import Route

from crib.narration.story import Spread, Step
from crib.web.http import endpoint
from crib.web.sitting import Sitting


@endpoint
def review(sitting: Sitting, request: Request) -> dict[str, Any]:
    """Review the finished deals of `?game=NUMBER`, or else of the game in play or the last."""
    story = sitting.session.review(request.query_params.get("game"))
    verdict, parts, notes = story.summary
    return {
        "game": story.json["game"],
        "title": story.title,
        "summary": {"verdict": verdict, "parts": [p._asdict() for p in parts], "notes": notes},
        "steps": [_step(step) for step in story.steps],
    }


def _step(step: Step) -> dict[str, Any]:
    return {
        "deal": step.deal,
        "heading": step.heading,
        "chance": step.chance,
        "percent": step.percent,
        "spread": step.spread and _spread(step.spread),
        "lines": step.lines,
        "verdict": step.grade and step.grade.verdict,
        "own_mistake": step.is_own_mistake,
        "judgement": step.judgement,
        "reason": step.reason,
        "columns": step.columns,
        "alternatives": [alternative._asdict() for alternative in step.alternatives],
        "position": step.position,
    }


def _spread(spread: Spread) -> dict[str, Any]:
    return spread._asdict() | {"holders": [holder._asdict() for holder in spread.holders]}


ROUTES = [Route("/api/review", review)]
