"""The toss analyser. It holds no table's lock while it thinks."""

from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple, cast

from crib.api.routing import Routes
from crib.api.table import OtherMoves, usual_window, window_on
from crib.core.rules import TABLES, Rules
from crib.engine.options import crib_stake, own_stake
from crib.features.advice.analyser import OWN_HAND, TypedHand
from crib.features.advice.ranking_words import (
    RANGE_KEY,
    best_starters,
    chances_shown,
    toss_data,
    toss_key,
)
from crib.features.advice.reasons import why_not_each
from crib.features.advice.tutor import NoHintsError
from crib.features.advice.why_not import WhyNot
from crib.features.friends.guests import Guest
from crib.features.practice.practice import Practice
from crib.notation.seats import seat_names
from crib.storage.database import DamagedFileError
from crib.storage.games import unfinished_games
from crib.table.session import Session
from crib.table.settings import TABLE
from crib.table.window import Window
from crib.text.seats import game_name
from crib.text.words import capital

ROUTES = Routes()

ChanceName = Literal["win", "skunk", "skunked"]

_CRIBS = {
    2: ["My crib", "Their crib"],
    3: ["Mine", "On my left", "On my right"],
    4: ["Mine", "Left", "Partner", "Right"],
}
_SCORES = {
    2: ["Your score", "Their score"],
    3: ["Your score", "The score on your left", "The score on your right"],
}


class AnalyserTable(NamedTuple):
    """What the analyser's form asks for at one table."""

    label: str
    dealt: int
    cribs: dict[str, str]
    """A label for each value of `dealt_by`."""
    scores: list[str]
    """A label for each side's."""


class AnalyserTables(NamedTuple):
    tables: dict[str, AnalyserTable]
    likeliest: str
    """That of the game in play, or else the player's usual one."""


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


class BriefReason(NamedTuple):
    kind: str
    words: str


class RankedTosses(NamedTuple):
    options: list[RankedToss]
    reason: BriefReason
    why: str
    """The reason, and then the figures behind it."""
    others: list[WhyNot]
    """Why not each option after the first."""
    stakes: str
    dealer: bool
    dealt_by: str
    scores: tuple[int, ...] | None
    target: int
    id: str
    notes: list[str]
    heading: str
    table: str
    """A sentence on the table that the ranking is for."""
    chances: list[ChanceName]
    """Those that are worth a column."""
    hand_stake: float
    crib_stake: float
    """What a point in each adds to an option's `points`."""


class OwnHandWarning(NamedTuple):
    """Ranking the hand in play would mark the game as assisted, so it must be `agreed`."""

    warning: str


@ROUTES.add("GET", "/api/analyser/tables")
def tables(session: Session, game: int | None = None) -> AnalyserTables:
    """List the tables that a hand can be ranked for. `game` is the one on screen."""
    playing = [
        each.table for each in unfinished_games(session.db, session.person) if each.id == game
    ]
    return AnalyserTables(
        {name: _asked_at(rules) for name, rules in TABLES.items()},
        playing[0] if playing else session.settings[TABLE],
    )


def _asked_at(rules: Rules) -> AnalyserTable:
    cribs = dict(zip(seat_names(rules), _CRIBS[rules.seats], strict=True))
    return AnalyserTable(capital(game_name(rules)), rules.dealt, cribs, _SCORES[rules.sides])


@ROUTES.add("POST", "/api/analyser", slow=True)
def analyse(
    session: Session,
    text: str,
    dealer: bool | None = None,
    score: str | None = None,
    agreed: bool = False,
    game: int | None = None,
    holder: int | None = None,
    table: str | None = None,
    dealt_by: str | None = None,
) -> RankedTosses | OwnHandWarning:
    """Rank the tosses from a hand. `game` and `holder` name the table that is on screen."""
    by_link = list(session.windows_in_play()) if isinstance(session, Guest) else []
    if any(window.number == game for window in by_link):
        raise NoHintsError
    read = partial(TypedHand, text=text, dealer=dealer, dealt_by=dealt_by, score=score, table=table)
    hand = read(_game_in_hand(session, game, holder))
    for window in by_link:
        hand.is_held_at(window)  # It refuses the hand held there.
    if not hand.is_held:  # It may be the hand of any other unfinished game.
        windows = (session.window(each.id) for each in unfinished_games(session.db, session.person))
        with suppress(DamagedFileError):
            if holding := next(filter(hand.is_held_at, windows), None):
                hand = read(holding)
    if hand.would_mark and not agreed:
        return OwnHandWarning(OWN_HAND)
    ranking, notes, sentence, report = hand.answer()
    view = ranking.appraisal.view
    fields = toss_data(ranking, (f"{toss_key(view.rules)} {RANGE_KEY}", *notes))
    options = [
        RankedToss(**option, starters=best_starters(spread, ranking.position.hand))
        for option, spread in zip(fields.pop("options"), ranking.ranges, strict=True)
    ]
    chances = cast("list[ChanceName]", chances_shown(ranking.options))
    return RankedTosses(
        reason=BriefReason(**fields.pop("reason")),
        **fields,
        others=why_not_each(ranking.appraisal),
        options=options,
        heading=report.title,
        table=sentence,
        chances=chances,
        hand_stake=own_stake(view),
        crib_stake=crib_stake(view),
    )


@ROUTES.add("POST", "/api/analyser/puzzle", slow=True)
def other_answers(session: Session, id: str) -> OtherMoves:
    """Say why not each other answer to a puzzle. The page asks once it has been answered."""
    practice = Practice(session)
    return OtherMoves(practice.other_answers(practice.find(id)))


def _game_in_hand(session: Session, game: int | None, holder: int | None) -> Window | None:
    """Return a window on the game named, if the player is still in it, or else on their usual."""
    if game and any(game == each.id for each in unfinished_games(session.db, session.person)):
        return window_on(session, game, holder=holder)
    return usual_window(session)
