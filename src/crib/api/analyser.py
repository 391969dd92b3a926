"""The toss analyser. It holds no table's lock while it thinks."""

from contextlib import suppress
from typing import Literal, NamedTuple, cast

from crib.api.routing import Routes
from crib.api.table import usual_window, window_on
from crib.features.advice.analyser import OWN_HAND, TypedHand
from crib.features.advice.ranking_words import TOSS_KEY, best_starters, chances_shown, toss_data
from crib.features.advice.tutor import NoHintsError
from crib.features.friends.guests import Guest
from crib.storage.database import DamagedFileError
from crib.storage.games import unfinished_games
from crib.table.session import Session
from crib.table.window import Window

ROUTES = Routes()

ChanceName = Literal["win", "skunk", "skunked"]


class RankedToss(NamedTuple):
    """An option as `crib discard --json` has it, with its best `starters` in words."""

    keep: list[str]
    toss: list[str]
    hand: float
    crib: float
    pegging: float
    points: float
    win: float | None
    skunk: float | None
    skunked: float | None
    low: int
    high: int
    best_starters: list[str]
    starters: str


class RankedTosses(NamedTuple):
    options: list[RankedToss]
    why: str
    stakes: str
    dealer: bool
    scores: tuple[int, ...] | None
    target: int
    id: str
    notes: list[str]
    heading: str
    table: str
    """A sentence on the table that the ranking is for."""
    chances: list[ChanceName]
    """Those that are worth a column."""


class OwnHandWarning(NamedTuple):
    """Ranking the hand in play would mark the game as assisted, so it must be `agreed`."""

    warning: str


@ROUTES.add("POST", "/api/analyser", slow=True)
def analyse(
    session: Session,
    text: str,
    dealer: bool | None = None,
    score: str | None = None,
    agreed: bool = False,
    game: int | None = None,
    holder: int | None = None,
) -> RankedTosses | OwnHandWarning:
    """Rank the tosses from six cards. `game` and `holder` name the table that is on screen."""
    if isinstance(session, Guest):
        for window in session.windows_in_play():
            if window.number == game:
                raise NoHintsError
            TypedHand(window, text, dealer=dealer, score=score)  # It refuses the hand held there.
    hand = TypedHand(_game_in_hand(session, game, holder), text, dealer=dealer, score=score)
    if not hand.is_held:  # It may be the hand of any other unfinished game.
        windows = (session.window(each.id) for each in unfinished_games(session.db, session.person))
        others = (TypedHand(window, text, dealer=dealer, score=score) for window in windows)
        with suppress(DamagedFileError):
            hand = next((other for other in others if other.is_held), hand)
    if hand.would_mark and not agreed:
        return OwnHandWarning(OWN_HAND)
    ranking, notes, table, report = hand.answer()
    fields = toss_data(ranking, (TOSS_KEY, *notes))
    options = [
        RankedToss(**option, starters=best_starters(spread, ranking.position.hand))
        for option, spread in zip(fields.pop("options"), ranking.ranges, strict=True)
    ]
    chances = cast("list[ChanceName]", chances_shown(ranking.options))
    return RankedTosses(
        **fields, options=options, heading=report.title, table=table, chances=chances
    )


def _game_in_hand(session: Session, game: int | None, holder: int | None) -> Window | None:
    """Return a window on the game named, if the player is still in it, or else on their usual."""
    if game and any(game == each.id for each in unfinished_games(session.db, session.person)):
        return window_on(session, game, holder=holder)
    return usual_window(session)
