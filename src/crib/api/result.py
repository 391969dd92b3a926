"""What follows a game."""

from crib.api.routing import Routes
from crib.features.result.outcome import GameOutcome, outcome
from crib.table.session import Session

ROUTES = Routes()


@ROUTES.add("GET", "/api/table/result")
def result(session: Session, game: int) -> GameOutcome:
    return outcome(session, game)
