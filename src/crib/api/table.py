"""Playing at a table. The client keeps its window's `version` and `holder`, and gives them back."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from crib.api import play
from crib.api.routing import ConflictError, Exact, Routes
from crib.api.view import TableView, view
from crib.core.cards import Card, Cards
from crib.core.errors import CribError
from crib.core.scoring import Kind
from crib.features.advice import tutor
from crib.features.advice.why_not import WhyNot
from crib.features.friends.guests import HallSession
from crib.features.new_game.choices import Choices
from crib.features.new_game.unfinished import usual_way
from crib.features.new_game.ways import Resume
from crib.storage.last_restore import require_no_restore_since
from crib.table.claims import WrongPickError
from crib.table.prompts import Answer, Objection
from crib.table.session import Session
from crib.table.window import Window

ROUTES = Routes()


@dataclass(frozen=True, kw_only=True)
class LastSeen(Exact):
    """The point of the game that a request is for. At any other, it changes nothing."""

    game: int
    version: int
    holder: int | None = None

    def window(self, session: Session) -> Window:
        return window_on(session, self.game, self.version, self.holder, ConflictError)


@dataclass(frozen=True, kw_only=True)
class AnswerRequest(LastSeen):
    cards: list[str] = field(default_factory=list, metadata={"max_length": 6})
    cut: int | None = None
    points: int | None = None
    insist: bool = False
    """Make the move even though the tutor objects."""

    @property
    def answer(self) -> Answer:
        return Answer(tuple(map(Card, self.cards)), self.cut, self.points, self.insist)


@dataclass(frozen=True, kw_only=True)
class PickRequest(LastSeen):
    """One combination of a claim: its cards in the show, or its kind in the play."""

    cards: list[str] = field(default_factory=list, metadata={"max_length": 8})
    kind: Kind | None = None


class Welcome(NamedTuple):
    """There is no game to look at."""

    welcome: Literal[True] = True


class HintedMove(NamedTuple):
    cards: Cards
    points: int | None
    move: str
    reason: str
    figures: str


class OtherMoves(NamedTuple):
    others: list[WhyNot]


@dataclass(frozen=True, kw_only=True)
class ViewWithObjection(TableView):
    objection: Objection
    """The prompt's objection, in the field that the manual promises to programs."""


@dataclass(frozen=True, kw_only=True)
class ViewWithPick(TableView):
    words: str
    """What the combination made, or why it does not score."""


@dataclass(frozen=True, kw_only=True)
class ViewWithHint(TableView):
    hint: HintedMove


@ROUTES.add("GET", "/api/table")
def look(
    session: Session, game: int | None = None, version: int | None = None, holder: int | None = None
) -> TableView | Welcome:
    """Show the game named, or else the unfinished one against the computer. It starts none."""
    if game is not None:
        return view(session, window_on(session, game, version, holder))
    window = usual_window(session)
    return view(session, window) if window else Welcome()


@ROUTES.add("POST", "/api/table/answer")
def answer(session: Session, request: AnswerRequest) -> TableView | ViewWithObjection:
    window = request.window(session)
    play.answer(window, request.answer)
    found = view(session, window)
    if found.prompt.objection:
        return ViewWithObjection(**vars(found), objection=found.prompt.objection)
    return found


@ROUTES.add("POST", "/api/table/pick")
def pick(session: Session, request: PickRequest) -> ViewWithPick:
    """Add a combination to the claim in hand. A wrong one is part of the game, not an error."""
    window = request.window(session)
    try:
        words = window.pick([Card(code) for code in request.cards], request.kind)
    except WrongPickError as error:
        words = error.sentence
    return ViewWithPick(**vars(view(session, window)), words=words)


@ROUTES.add("POST", "/api/table/hint")
def hint(session: Session, request: LastSeen) -> ViewWithHint:
    window = request.window(session)
    found = play.hint(window)
    best = HintedMove(
        found.answer.cards, found.answer.points, found.move, found.reason, found.figures
    )
    return ViewWithHint(**vars(view(session, window)), hint=best)


@ROUTES.add("POST", "/api/table/why-not")
def why_not(session: Session, request: LastSeen) -> OtherMoves:
    """Say why the hinted move beats each other. It takes no cards, so it can play none."""
    return OtherMoves(tutor.other_moves(request.window(session)))


@ROUTES.add("POST", "/api/table/take-back")
def take_back(session: Session, request: LastSeen) -> TableView:
    window = request.window(session)
    window.take_back()
    return view(session, window)


@ROUTES.add("POST", "/api/table/abandon")
def abandon(session: Session, request: LastSeen) -> TableView:
    window = request.window(session)
    with window.turn():
        play.abandon(window)
    return view(session, window)


def usual_window(session: Session) -> Window | None:
    """Return a window on the player's latest unfinished game against the computer, if any."""
    way = usual_way(session, Choices())
    return session.window(way.game) if isinstance(way, Resume) else None


def window_on(
    session: Session,
    number: int,
    version: int | None = None,
    holder: int | None = None,
    refusal: type[CribError] = CribError,
) -> Window:
    """Return the player's window on a game, or raise `refusal` if they have no seat in it."""
    session = session.at(number)
    if version is not None and not isinstance(session, HallSession):  # Only a folder is restored.
        require_no_restore_since(session.db, number, version)
    if not session.has_seat(session.game(number)):
        raise refusal(f"{session.player} has no seat in game {number}")
    return session.window(number, version, holder)
