"""The career, and the analysis that it still lacks."""

from typing import Any

from starlette.requests import Request
from starlette.routing import Route

from crib.career.career import load_career
from crib.live import review
from crib.live.session import DEFAULT_NAME
from crib.live.settings import TABLE
from crib.narration.career import record_facts
from crib.narration.errors import ADVICE
from crib.web.http import endpoint
from crib.web.sitting import Sitting

GAMES_A_REQUEST = 5
"""Few enough that the page can show progress, and stop when its reader leaves."""


@endpoint
def career(sitting: Sitting, request: Request) -> dict[str, Any]:
    """The career as `crib stats --json` has it, with its words and the games `waiting`."""
    session = sitting.session
    player, typed = session.player or DEFAULT_NAME, request.query_params.get("table")
    table = TABLE.choice(typed) if typed else None
    found = load_career(session.db, player, table=table)
    waiting = review.games_waiting(session.db, player)
    return found.as_json() | {
        "facts": list(record_facts(found, unicode=True)),
        "advice": {habit: ADVICE.get(habit, habit) for habit in found.errors.habits},
        "waiting": sum(table in (None, game.table) for game in waiting),
        "tables": TABLE.choices,
    }


@endpoint
def analyse(sitting: Sitting, _: Request) -> dict[str, int]:
    """Analyse a few more games for the career, and say how many are still `waiting`."""
    session = sitting.session
    waiting = review.games_waiting(session.db, session.player or DEFAULT_NAME)
    analysed = 0
    while waiting and analysed < GAMES_A_REQUEST:
        analysed += not review.analyse(session.db, [waiting.pop()], session.engine)
    return {"analysed": analysed, "waiting": len(waiting)}


ROUTES = [Route("/api/career", career), Route("/api/career/analyse", analyse, methods=["POST"])]
