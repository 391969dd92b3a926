"""The rules of the game."""

from typing import Any

from starlette.requests import Request
from starlette.routing import Route

from crib.narration.rules import RULES
from crib.web.http import endpoint
from crib.web.sitting import Sitting


@endpoint
def rules(_sitting: Sitting, _request: Request) -> dict[str, Any]:
    """The rules, as headings with their paragraphs."""
    return {"sections": [{"heading": heading, "paragraphs": text} for heading, text in RULES]}


ROUTES = [Route("/api/rules", rules)]
