"""Cards against chance, and the decks' fingerprints."""

from typing import Any

from starlette.requests import Request
from starlette.routing import Route

from crib.live.fairness import fingerprints, load_fairness
from crib.live.review import numbered_game
from crib.live.session import DEFAULT_NAME
from crib.narration import fairness as words
from crib.web.http import endpoint
from crib.web.sitting import Sitting


@endpoint
def chance(sitting: Sitting, _: Request) -> dict[str, Any]:
    """Each side's cards beside what chance gives, over the player's finished deals."""
    found = load_fairness(sitting.session.db, sitting.session.player or DEFAULT_NAME)
    return found.as_json() | {
        "conclusion": words.conclusion(found),
        "about": words.ABOUT_THE_RANGE,
        "figures": [
            each.as_json()
            | {"title": words.TITLES[each.measure], "words": words.figure_words(each)}
            for each in found.figures
        ],
    }


@endpoint
def decks(sitting: Sitting, request: Request) -> dict[str, Any]:
    """The fingerprints of `?game=NUMBER` or of the game on the table, and each spent deck."""
    db, typed = sitting.session.db, request.query_params.get("game")
    number = numbered_game(db, typed).id if typed else sitting.game().number
    return {
        "game": number,
        "about": words.ABOUT_FINGERPRINTS,
        "deals": [each.as_json() | {"lines": each.lines()} for each in fingerprints(db, number)],
    }


ROUTES = [Route("/api/fairness", chance), Route("/api/fingerprints", decks)]
