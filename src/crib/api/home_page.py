"""Play, the page that Crib opens on."""

from typing import NamedTuple

from crib.api.asking import label_of
from crib.api.routing import Routes
from crib.api.scorekeeper import KeptRow, kept_rows
from crib.features.friends import lists
from crib.features.friends.guests import Guest
from crib.features.new_game import listing, words
from crib.features.new_game.listing import UnfinishedRow
from crib.storage.guest_news import GameNews, news_for
from crib.table.session import Session

ROUTES = Routes()


class PlayPage(NamedTuple):
    player: str | None
    """None on a first visit."""
    games: list[UnfinishedRow]
    """Any games by link that wait for the player come first."""
    kept: list[KeptRow]
    """Games with real cards, whose score is being kept."""
    opponent: str
    """Of the usual game."""
    usual: str
    """Words on the usual game."""
    hosted: bool
    """Whether a friend can be played by link."""
    news: list[GameNews]
    """On anyone who resigned, left or was replaced, until it has been read."""


@ROUTES.add("GET", "/api/play")
def play_page(session: Session) -> PlayPage:
    """Give all that Play draws. It reads no finished game but those of unfinished matches."""
    settings = session.settings
    terms, _ = settings.terms()
    by_link = lists.rows_of(session) if isinstance(session, Guest) else []
    waiting = [row for row in by_link if row.yours]
    others = [row for row in by_link if not row.yours]
    return PlayPage(
        player=label_of(session),
        games=[*waiting, *listing.rows(session), *others],
        kept=kept_rows(session),
        opponent=terms.opponent,
        usual=words.usual_game(terms, settings.match_length()),
        hosted=isinstance(session, Guest),
        news=news_for(session.hall.db, session.id) if isinstance(session, Guest) else [],
    )
