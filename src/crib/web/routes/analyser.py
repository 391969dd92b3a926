"""The toss analyser."""

from typing import Any

from pydantic import BaseModel
from starlette.requests import Request
from starlette.routing import Route

from crib.live.analyser import OWN_HAND, Question
from crib.narration.ranking import TOSS_KEY, best_starters, toss_data, toss_heading
from crib.web.http import endpoint
from crib.web.sitting import Sitting


class Asked(BaseModel, extra="forbid"):
    text: str
    dealer: bool | None = None
    score: str | None = None
    agreed: bool = False


@endpoint(Asked)
def rank(sitting: Sitting, _: Request, asked: Asked) -> dict[str, Any]:
    """Rank the tosses of six cards. The hand in play gets only a `warning`, unless `agreed`."""
    with sitting.lock:
        question = Question(sitting.game(), asked.text, dealer=asked.dealer, score=asked.score)
        if question.would_mark and not asked.agreed:
            return {"warning": OWN_HAND}
    analysis = question.answer()
    ranking = analysis.ranking
    data = toss_data(ranking, (TOSS_KEY, *analysis.notes))
    for option, spread in zip(data["options"], ranking.ranges, strict=True):
        option["starters"] = best_starters(spread, ranking.position.hand)
    return data | {"heading": toss_heading(ranking.position)}


ROUTES = [Route("/api/analyser", rank, methods=["POST"])]
