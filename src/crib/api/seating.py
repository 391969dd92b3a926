"""Choosing a game, and sitting down to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from crib.api import play
from crib.api.asking import label_of
from crib.api.routing import Exact, Notice, Routes
from crib.api.settings import refused_at
from crib.api.view import AboutGame, SameCompany, TableView, view
from crib.core.errors import CribError
from crib.core.rules import TABLES
from crib.features.new_game import words
from crib.features.new_game.leaving import LeavingQuestion
from crib.features.new_game.request import NewGame
from crib.features.new_game.waiting import Kind
from crib.features.play_on.start import FromMove, FromPosition, FromScore, Start
from crib.notation.challenge import read_challenge
from crib.storage.people import NOBODY, WhoAreYouError, players
from crib.table.people import namesake_warning, sign_in_notices
from crib.table.session import Session, session_for, sign_in
from crib.table.settings import (
    COUNTING,
    MATCH,
    OPPONENT,
    TABLE,
    Settings,
)

ROUTES = Routes()
_TERMS = (OPPONENT, TABLE, COUNTING, MATCH)


@dataclass(frozen=True, kw_only=True)
class SitRequest(Exact):
    """A `NewGame` in JSON's types, and who makes it."""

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
    position: str | None = None
    score: str | None = None
    dealer: bool | None = None
    from_game: int | None = None
    from_move: int | None = None
    from_player: str | None = None
    afresh: bool = False
    instead_of: int | None = None

    def session(self, current: Session) -> Session:
        """Return a session for whoever is named, without signing them in."""
        return current if self.name is None else session_for(current.home, self.name)

    def new_game(self) -> NewGame:
        games = self.duplicate, self.challenge, self.resume, self.position, self.score
        if sum(game is not None for game in (*games, self.from_game)) > 1:
            raise CribError(
                "give only one of duplicate, challenge, resume, position, score and from_game"
            )
        return NewGame(
            company=tuple(self.company),
            hints=self.hints,
            opponent=self.opponent,
            table=self.table,
            counting=self.counting,
            duplicate=None if self.duplicate is None else str(self.duplicate),
            challenge=self.challenge,
            start=self._start(),
            resume=self.resume,
            afresh=self.afresh,
            instead_of=self.instead_of,
        )

    def _start(self) -> Start | None:
        if self.score is not None and self.dealer is not None:
            return FromScore(self.score, self.dealer)
        if self.from_game is not None and self.from_move is not None:
            return FromMove(self.from_game, self.from_move, self.from_player)
        if (self.score, self.from_game, self.from_move) != (None, None, None):
            raise CribError('"score" goes with "dealer", and "from_game" with "from_move"')
        return None if self.position is None else FromPosition(self.position)


@dataclass(frozen=True, kw_only=True)
class CancelRequest(Exact):
    kind: Kind
    company: list[str] = field(default_factory=list, metadata={"max_length": 8})


class TermChoice(NamedTuple):
    """A setting that shapes a new game."""

    label: str
    value: str
    lines: Mapping[str, str]


class QueuedGame(NamedTuple):
    """A plan, or a match that is between two games. `Waiting` explains each field."""

    kind: Kind
    again: SameCompany
    words: str
    cancel: str
    warning: str


class GameChoices(NamedTuple):
    player: str | None
    players: list[str]
    usual: dict[str, dict[str, str]]
    """By player and setting: what they last chose."""
    settings: dict[str, TermChoice]
    seats: dict[str, int]
    """By table."""
    refused: dict[str, dict[str, dict[str, str]]]
    """By table, setting and choice: why the table cannot have it."""
    unfinished: list[AboutGame]
    coming: str | None
    queued: list[QueuedGame]


class SitQuestions(NamedTuple):
    in_the_way: LeavingQuestion | None
    namesakes: list[str]


class CodePreview(NamedTuple):
    words: str
    table: str
    opponent: str | None


@ROUTES.add("GET", "/api/table/choices")
def choices(session: Session) -> GameChoices:
    """List all that the next game may be."""
    chosen, everyone = session.settings, players(session.db)
    theirs = {person.name: Settings(session.db, person) for person in everyone}
    return GameChoices(
        player=label_of(session),
        players=list(theirs),
        usual={name: {each.name: theirs[name][each] for each in _TERMS} for name in theirs},
        settings={each.name: TermChoice(each.label, chosen[each], each.lines) for each in _TERMS},
        seats={name: rules.seats for name, rules in TABLES.items()},
        refused={
            table: {each.name: refused_at(table, each) for each in (OPPONENT, COUNTING)}
            for table in TABLE.choices
        },
        unfinished=[AboutGame.of(about) for about in play.unfinished(session)],
        coming=play.coming_next(session, NewGame()),
        queued=[
            QueuedGame(each.kind, SameCompany.of(each.again), each.words, each.cancel, each.warning)
            for each in play.queued(session)
        ],
    )


@ROUTES.add("POST", "/api/table/check")
def check(session: Session, request: SitRequest) -> SitQuestions:
    """Return what to ask before sitting down. It stores nothing."""
    in_the_way = play.in_the_way(request.session(session), request.new_game())
    names = [name for name in (request.name, *request.company) if name]
    warnings = [namesake_warning(session.db, name) for name in names]
    return SitQuestions(in_the_way, [warning for warning in warnings if warning])


@ROUTES.add("GET", "/api/table/code")
def code(_: Session, code: str) -> CodePreview | None:
    """Describe a friend's code. It is asked at each letter, so a half-typed code is no error."""
    try:
        deals = read_challenge(code)
    except CribError:
        return None
    opponent = deals.mark.opponent if deals.mark else None
    return CodePreview(words.challenge(deals), deals.table, opponent)


@ROUTES.add("POST", "/api/table/cancel")
def cancel(session: Session, request: CancelRequest) -> Notice:
    return Notice(play.cancel(session, NewGame(company=tuple(request.company)), request.kind))


def _check_sitting(session: Session, request: SitRequest) -> None:
    new_game = request.new_game()
    if request.match is not None:
        MATCH.choice(request.match)
    session = request.session(session)
    if session.person == NOBODY:
        raise WhoAreYouError
    play.check(session, new_game)


@ROUTES.add("POST", "/api/table/sit", admits=_check_sitting)
def sit(session: Session, request: SitRequest) -> TableView:
    """Take up a game or start one. A request that is refused seats nobody, and stores nothing."""
    _check_sitting(session, request)
    new_game = request.new_game()
    notices = [] if request.name is None else sign_in_notices(session.db, request.name)
    session = sign_in(session.home, request.session(session).person)
    if request.match is not None:
        match = MATCH.choice(request.match)
        if match != session.settings[MATCH]:
            new_game = replace(new_game, afresh=True)
        session.settings.remember({MATCH: match})
    window = play.sit_down(session, new_game)
    window.notices += notices
    return view(session, window)
