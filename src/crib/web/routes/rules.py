"""The rules of the game."""

from typing import Any

from starlette.requests import Request
from starlette.routing import Route

from crib.core.rules import rules_for
from crib.live.settings import TABLE
from crib.narration.rules import rules_text
from crib.web.http import endpoint
from crib.web.sitting import Sitting


@endpoint
def rules(sitting: Sitting, request: Request) -> dict[str, Any]:
    """The rules at `?table=NAME`, or else those of the unfinished game, or else of the next."""
    typed = request.query_params.get("table")
    named = TABLE.choice(typed) if typed else None
    game = sitting.unfinished()
    at = game if game and named in (None, game.table) else sitting.session.settings.terms(named)[0]
    sections = rules_text(rules_for(at.table, at.counting))
    return {
        "table": at.table,
        "tables": TABLE.choices,
        "sections": [{"heading": heading, "paragraphs": text} for heading, text in sections],
    }


ROUTES = [Route("/api/rules", rules)]
