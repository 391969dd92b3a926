"""The page's table. The page keeps its window's `version` and `holder`, and gives them back."""

from dataclasses import dataclass, field

from crib.api import play
from crib.api.routing import ConflictError, Data, Exact, Routes
from crib.core.cards import Card
from crib.core.errors import CribError
from crib.core.rules import Counting, Rules
from crib.core.scoring import Kind
from crib.features.friends import company
from crib.features.friends.guests import HallSession
from crib.features.new_game.request import NewGame
from crib.features.new_game.waiting import unfinished_game
from crib.table.claims import WrongPickError
from crib.table.lessons import can_be_taught
from crib.table.narrator import Narrator
from crib.table.prompts import Answer
from crib.table.session import Session
from crib.table.settings import PACE, PACES, PAR, Settings
from crib.table.window import Window

ROUTES = Routes()


@dataclass(frozen=True, kw_only=True)
class LastSeen(Exact):
    """A request that was made for any other point of the game changes nothing."""

    game: int
    version: int
    holder: int | None = None

    def window(self, session: Session) -> Window:
        return window_on(session, self.game, self.version, self.holder, ConflictError)


@dataclass(frozen=True, kw_only=True)
class Moving(Exact):
    cards: list[str] = field(default_factory=list, metadata={"max_length": 6})
    cut: int | None = None
    points: int | None = None
    insist: bool = False
    """Make the move even though the tutor objects."""

    @property
    def answer(self) -> Answer:
        return Answer(tuple(map(Card, self.cards)), self.cut, self.points, self.insist)


@dataclass(frozen=True, kw_only=True)
class Combination(Exact):
    cards: list[str] = field(default_factory=list, metadata={"max_length": 8})
    kind: Kind | None = None

    def pick(self, window: Window) -> str:
        """A wrong one is part of the game, not an error."""
        try:
            return window.pick([Card(code) for code in self.cards], self.kind)
        except WrongPickError as error:
            return error.sentence


@dataclass(frozen=True, kw_only=True)
class Answering(Moving, LastSeen): ...


@dataclass(frozen=True, kw_only=True)
class Picking(Combination, LastSeen): ...


@ROUTES.add("GET", "/api/table")
def look(
    session: Session, game: int | None = None, version: int | None = None, holder: int | None = None
) -> Data:
    """It never starts a game."""
    if game is not None:
        return view(session, window_on(session, game, version, holder))
    return view(session, window) if (window := usual_window(session)) else {"welcome": True}


@ROUTES.add("POST", "/api/table/answer")
def answer(session: Session, request: Answering) -> Data:
    window = request.window(session)
    play.answer(window, request.answer)
    found = view(session, window)
    objection = found["prompt"].objection
    return found | {"objection": objection} if objection else found


@ROUTES.add("POST", "/api/table/pick")
def pick(session: Session, request: Picking) -> Data:
    window = request.window(session)
    return {"words": request.pick(window)} | view(session, window)


@ROUTES.add("POST", "/api/table/hint")
def hint(session: Session, request: LastSeen) -> Data:
    window = request.window(session)
    found = play.hint(window)
    best = {"cards": found.answer.cards, "points": found.answer.points}
    return view(session, window) | {"hint": best | {"move": found.move, "reason": found.reason}}


@ROUTES.add("POST", "/api/table/take-back")
def take_back(session: Session, request: LastSeen) -> Data:
    window = request.window(session)
    window.take_back()
    return view(session, window)


@ROUTES.add("POST", "/api/table/abandon")
def abandon(session: Session, request: LastSeen) -> Data:
    window = request.window(session)
    with window.turn():
        play.abandon(window)
    return view(session, window)


def usual_window(session: Session) -> Window | None:
    """On the player's unfinished game against the computer."""
    game = unfinished_game(session, [session.player])
    return session.window(game.id) if game else None


def window_on(
    session: Session,
    number: int,
    version: int | None = None,
    holder: int | None = None,
    refusal: type[CribError] = CribError,
) -> Window:
    if not (session := session.at(number)).has_seat(session.game(number)):
        raise refusal(f"{session.player} has no seat in game {number}")
    return session.window(number, version, holder)


def view(session: Session, window: Window) -> Data:
    update = window.look()._asdict()
    narrator: Narrator = update.pop("narrator")
    play.warm_up(window)
    there = session.at(window.number)
    return {
        "game": window.number,
        "version": window.version,
        "holder": window.holder,
        **update,
        "about": about_data(play.about(there, window.number)),
        "link": company.link(there) if isinstance(there, HallSession) else None,
        "sides": [
            {"name": narrator.side_name(side), "colour": narrator.colour(side)}
            for side in range(narrator.rules.sides)
        ],
        **surroundings(session, there.player, session.settings, narrator),
    }


def surroundings(session: Session, player: str, settings: Settings, narrator: Narrator) -> Data:
    """What goes with every look at a table."""
    return {
        "seat": narrator.seat,
        "shared": narrator.shared,
        "seats": [
            {
                "name": player if narrator.is_you(seat) else name,
                "whose": narrator.whose(seat),
                "side": narrator.rules.side(seat),
                "colour": narrator.colour(seat),
            }
            for seat, name in enumerate(narrator.names)
        ],
        "rules": _rules(narrator.rules),
        "pace": pace_data(settings),
        "marks_par": settings[PAR] == "on",
        # As a notice, word of a wait would reach the page only when the wait was over.
        "slow": "Thinking…",
    }


def about_data(about: play.About) -> Data:
    return about._asdict() | again_data(about.again)


def again_data(new_game: NewGame) -> Data:
    """`again` is a body for /api/table/sit."""
    return {"again": {"company": new_game.company, "hints": new_game.hints}}


def pace_data(settings: Settings) -> Data:
    return {
        "name": settings[PACE],
        "seconds": PACES[settings[PACE]],
        "choices": PACE.choices,
        "seconds_by_name": PACES,
    }


def _rules(rules: Rules) -> Data:
    names = "sides", "dealt", "tossed", "kept", "crib_from_pack", "target", "skunk_lines", "lowball"
    return {name: getattr(rules, name) for name in names} | {
        "claims": rules.counting is not Counting.AUTO,
        "teachable": can_be_taught(rules),
    }
