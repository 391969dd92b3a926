"""Choosing a game, and sitting down to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from crib.api import play
from crib.api.asking import label_of
from crib.api.routing import Exact, Notice, Routes
from crib.api.settings import refused_at
from crib.api.view import TableView, view
from crib.core.errors import CribError
from crib.core.rules import TABLES
from crib.features.guide import progress
from crib.features.new_game import leaving, words
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import (
    Challenge,
    Duplicate,
    Fresh,
    NextOfMatch,
    PlayOn,
    Resume,
    Usual,
    Way,
)
from crib.features.play_on.start import FromMove, FromPosition, FromScore, Start
from crib.features.review.level import SCALE
from crib.notation.challenge import read_challenge
from crib.players.roster import opponents_at
from crib.storage.games import count_games
from crib.storage.people import NOBODY, WhoAreYouError
from crib.table.people import namesake_warning, sign_in_notices
from crib.table.session import Session, session_for, sign_in
from crib.table.settings import (
    COUNTING,
    MATCH,
    OPPONENT,
    TABLE,
    Setting,
)

ROUTES = Routes()
_TERMS = (OPPONENT, TABLE, COUNTING, MATCH)


@dataclass(frozen=True, kw_only=True)
class SitRequest(Exact):
    """A `Way` to start in the fields that programs are promised, and who makes it."""

    name: str | None = None
    company: list[str] = field(default_factory=list, metadata={"max_length": 8})
    hints: bool = False
    opponent: str | None = None
    table: str | None = None
    counting: str | None = None
    match: str | None = None
    duplicate: int | str | None = None
    challenge: str | None = None
    resume: int | None = None
    next_of: int | None = None
    position: str | None = None
    score: str | None = None
    dealer: bool | None = None
    from_game: int | None = None
    from_move: int | None = None
    from_player: str | None = None
    afresh: bool = False
    instead_of: int | None = None
    guided: bool = False
    """Whether to begin the page's guide afresh."""

    def session(self, current: Session) -> Session:
        """Return a session for whoever is named, without signing them in."""
        return current if self.name is None else session_for(current.home, self.name)

    def choices(self) -> Choices:
        return Choices(
            company=tuple(self.company),
            hints=self.hints,
            opponent=self.opponent,
            table=self.table,
            counting=self.counting,
            match=None if self.match is None else MATCH.choice(self.match),
        )

    def way(self) -> Way:
        games = self.duplicate, self.challenge, self.resume, self.next_of, self.position
        if sum(game is not None for game in (*games, self.score, self.from_game)) > 1:
            raise CribError(
                "give only one of duplicate, challenge, resume, next_of, position, score"
                " and from_game"
            )
        choices = self.choices()
        if start := self._start():
            return PlayOn(choices, start)
        if self.resume is not None:
            return Resume(self.resume)
        if self.next_of is not None:
            return NextOfMatch(self.next_of)
        if self.duplicate is not None:
            return Duplicate(choices, str(self.duplicate))
        if self.challenge is not None:
            return Challenge(choices, self.challenge)
        return Fresh(choices) if self.afresh else Usual(choices)

    def _start(self) -> Start | None:
        if self.score is not None and self.dealer is not None:
            return FromScore(self.score, self.dealer)
        if self.from_game is not None and self.from_move is not None:
            return FromMove(self.from_game, self.from_move, self.from_player)
        if (self.score, self.from_game, self.from_move) != (None, None, None):
            raise CribError('"score" goes with "dealer", and "from_game" with "from_move"')
        return None if self.position is None else FromPosition(self.position)


class TermChoice(NamedTuple):
    """A setting that shapes a new game."""

    label: str
    value: str
    lines: Mapping[str, str]


class GameChoices(NamedTuple):
    player: str | None
    players: list[str]
    settings: dict[str, TermChoice]
    seats: dict[str, int]
    """By table."""
    refused: dict[str, dict[str, dict[str, str]]]
    """By table, setting and choice: why the table cannot have it."""
    opponents: dict[str, dict[str, str]]
    """By table: those who play there, each with a line on how."""
    levels: dict[str, int]
    """By opponent, the weakest first."""


class SitQuestions(NamedTuple):
    namesakes: list[str]


class CodePreview(NamedTuple):
    words: str
    table: str
    opponent: str | None


@ROUTES.add("GET", "/api/table/choices")
def choices(session: Session) -> GameChoices:
    """List all that the next game may be."""
    chosen = session.settings
    return GameChoices(
        player=label_of(session),
        players=play.players(session),
        settings={each.name: TermChoice(each.label, chosen[each], each.lines) for each in _TERMS},
        seats={name: rules.seats for name, rules in TABLES.items()},
        refused={
            table: {each.name: refused_at(table, each) for each in (OPPONENT, COUNTING)}
            for table in TABLE.choices
        },
        opponents={table: opponents_at(rules) for table, rules in TABLES.items()},
        levels={name: level for name, level, _ in sorted(SCALE, key=lambda each: each[1])},
    )


@ROUTES.add("POST", "/api/table/check")
def check(session: Session, request: SitRequest) -> SitQuestions:
    """Return what to ask before sitting down. It stores nothing."""
    play.check(request.session(session), request.way())
    names = [name for name in (request.name, *request.company) if name]
    warnings = [namesake_warning(session.db, name) for name in names]
    return SitQuestions([warning for warning in warnings if warning])


@ROUTES.add("GET", "/api/table/code")
def code(_: Session, code: str) -> CodePreview | None:
    """Describe a friend's code. It is asked at each letter, so a half-typed code is no error."""
    try:
        deals = read_challenge(code)
    except CribError:
        return None
    opponent = deals.mark.opponent if deals.mark else None
    return CodePreview(words.challenge(deals), deals.table, opponent)


@ROUTES.add("POST", "/api/table/leave-match", exact=True)
def leave_match(session: Session, game: int) -> Notice:
    return Notice(play.leave_match(session, game))


def _check_sitting(session: Session, request: SitRequest) -> None:
    way, session = request.way(), request.session(session)
    if session.person == NOBODY:
        raise WhoAreYouError
    play.check(session, way)


@ROUTES.add("POST", "/api/table/sit", admits=_check_sitting)
def sit(session: Session, request: SitRequest) -> TableView:
    """Take up a game or start one. A request that is refused seats nobody, and stores nothing."""
    _check_sitting(session, request)
    way, chosen = request.way(), request.choices()
    notices = [] if request.name is None else sign_in_notices(session.db, request.name)
    session = sign_in(session.home, request.session(session).person)
    kept = _usual_terms(session) if request.guided else {}
    if chosen.match:
        session.settings.remember({MATCH: chosen.match})
    if request.instead_of is not None and isinstance(way, Usual | Fresh | Duplicate | Challenge):
        given_up = leaving.give_up(session, request.instead_of, chosen)
        if given_up and isinstance(way, Usual):
            way = Fresh(chosen)
    window = play.sit_down(session, way)
    window.notices += notices
    if request.guided:
        progress.begin(session)
        session.settings.remember(kept)
    return view(session, window)


def _usual_terms(session: Session) -> dict[Setting, str]:
    """Return what a guided game must leave as it was. A newcomer has no usual game yet."""
    if not count_games(session.db, session.person):
        return {}
    settings = session.settings
    return {each: settings[each] for each in _TERMS}
