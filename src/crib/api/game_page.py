"""A game's one page: how it stands, and what can be done with it."""

from typing import NamedTuple

from crib.api.report_routes import being_played_by_link
from crib.api.routing import Routes
from crib.features.records.listing import ListedGame
from crib.features.records.overview import SideScore, overview
from crib.features.records.records import Records
from crib.storage.stored_game import Status
from crib.table.session import Session

ROUTES = Routes()


class GamePage(NamedTuple):
    game: int
    headline: str
    sides: list[SideScore]
    line: str
    offers: list[str]
    """Those of `/api/games`, and any of "resume", "deals", "export" and "delete"."""


@ROUTES.add("GET", "/api/games/page")
def game_page(session: Session, game: int) -> GamePage:
    hall = being_played_by_link(session, game)
    there = hall or session
    stored, records = there.game(game), Records(there)
    seated = bool(hall) or there.has_seat(stored)
    more = {
        "resume": seated and stored.status is Status.PLAYING,
        "deals": records.has_a_finished_deal(stored),
        "export": not stored.setup.from_position,
        "delete": True,
    }
    offers = [*records.offers(ListedGame(stored, None)), *filter(more.get, more)]
    if hall:  # The rest wait until it has reached the player's own folder.
        offers = [name for name in offers if name in ("resume", "deals", "decks", "scorecard")]
    own = seated and len(stored.players) < 2
    return GamePage(game, *overview(there.db, stored, own=own), offers)
