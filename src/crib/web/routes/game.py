"""The table: the game as its player may see it, and their moves."""

from contextlib import suppress
from http import HTTPStatus

from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import Request
from starlette.routing import Route

from crib.core.cards import Card
from crib.core.errors import CribError
from crib.core.view import Phase
from crib.live.computer import WARMING_UP
from crib.live.game import LiveGame, Prompt
from crib.live.session import DEFAULT_NAME
from crib.live.settings import CUTS, OPPONENT, PACE, PACES, TUTOR
from crib.live.tutor import ASSISTED
from crib.narration.career import record_facts
from crib.players.roster import opponent_named
from crib.web import table
from crib.web.http import RequestError, endpoint
from crib.web.sitting import Sitting
from crib.web.table import Data, codes

LONGEST_NUMBER = 18
AFTER_A_GAME = ("Games", "Streak", "Mean margin")


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Welcome(Strict):
    name: str
    opponent: str


class Pace(Strict):
    pace: str


class Which(Strict):
    game: int


class Moment(Which):
    """A point in a game. A request made for any other point changes nothing."""

    move: int


class Move(Moment):
    cards: list[str] = Field(default=[], max_length=6)
    cut: int | None = None
    insist: bool = False
    """Make the move even though the tutor objects."""


@endpoint
def state(sitting: Sitting, request: Request) -> Data:
    """The table, or on a first start what must be asked before there is one."""
    session = sitting.session
    number, seen = _number(request, "game"), _number(request, "seen")
    if session.player is None or OPPONENT not in session.settings:
        choice = {"opponents": session.opponents(), "opponent": session.settings[OPPONENT]}
        return {"welcome": {"name": session.player or "", **choice}}
    with sitting.lock:
        game = sitting.game()
        known = number == game.number and seen <= len(game.log.entries)
        return _state(sitting, game, seen if known else 0)


@endpoint(Welcome)
def welcome(sitting: Sitting, _: Request, body: Welcome) -> Data:
    opponent = opponent_named(body.opponent)
    with sitting.lock:
        sitting.session.choose_player(body.name.strip() or DEFAULT_NAME)
        sitting.session.settings[OPPONENT] = opponent
        return _state(sitting, sitting.game())


@endpoint(Move)
def move(sitting: Sitting, _: Request, body: Move) -> Data:
    """Choose cards, cut, or with neither go on. The tutor may answer with an objection instead."""
    cards = [Card(code) for code in body.cards]
    if cards and body.cut is not None:
        raise RequestError("a move is cards or a cut, not both")
    tutored = bool(cards) and not body.insist and sitting.session.settings[TUTOR] == "on"
    game = _game_at(sitting, body)
    if tutored or _expert_is_choosing(game):
        _wait_for_engine(game)
    with sitting.lock:
        game = _game_at(sitting, body)
        seen = len(game.log.entries)
        if tutored and (objection := game.objection(cards)):
            return _state(sitting, game, seen) | {"objection": [*objection.lines, ASSISTED]}
        if cards:
            game.choose(cards)
        elif body.cut is not None or game.prompt is Prompt.CUT:
            game.cut(body.cut)
        else:
            game.step()
        if game.prompt is Prompt.OVER:
            sitting.session.analyse()
        return _state(sitting, game, seen)


@endpoint(Moment)
def hint(sitting: Sitting, _: Request, body: Moment) -> Data:
    _wait_for_engine(_game_at(sitting, body))
    with sitting.lock:
        advice = _game_at(sitting, body).hint()
    return {"cards": codes(advice.cards), "lines": advice.lines}


@endpoint(Which)
def abandon(sitting: Sitting, _: Request, body: Which) -> Data:
    """Give up a game, and start the next."""
    with sitting.lock:
        game = sitting.game()
        if game.number != body.game:
            raise _moved_on()
        if game.prompt is not Prompt.OVER:
            game.abandon()
        return _state(sitting, sitting.new_game())


@endpoint
def new(sitting: Sitting, _: Request) -> Data:
    with sitting.lock:
        return _state(sitting, sitting.new_game())


@endpoint(Pace)
def pace(sitting: Sitting, _: Request, body: Pace) -> Data:
    sitting.session.settings[PACE] = body.pace
    return _pace(sitting)


@endpoint
def why(sitting: Sitting, request: Request) -> Data:
    """A finished deal, by default the last."""
    with sitting.lock:
        game = sitting.game()
        deals = game.log.deals
        number = _number(request, "deal") or len(deals)
        if not 1 <= number <= len(deals):
            raise RequestError("ask when that deal is over: the answer would give its cards away")
        return table.why(game, deals[number - 1])


@endpoint
def record(sitting: Sitting, _: Request) -> Data:
    """The few lines of the career that follow a game."""
    facts = record_facts(sitting.session.career(), unicode=True)
    return {"facts": [fact for fact in facts if fact[0] in AFTER_A_GAME]}


def _state(sitting: Sitting, game: LiveGame, seen: int = 0) -> Data:
    session = sitting.session
    game.warm_up(tutor=session.settings[TUTOR] == "on")
    return table.table(game, seen) | {
        "pace": _pace(sitting),
        "ask_cuts": session.settings[CUTS] == "ask",
        # As a notice, word of a wait would reach the page only when the wait was over.
        "slow": WARMING_UP if game.warming_up else "Thinking…",
        "notices": [notice for notice in session.take_notices() if notice != WARMING_UP],
    }


def _pace(sitting: Sitting) -> Data:
    name = sitting.session.settings[PACE]
    return {"name": name, "seconds": PACES[name], "choices": PACE.choices}


def _game_at(sitting: Sitting, moment: Moment) -> LiveGame:
    game = sitting.game()
    if (game.number, game.moves) != (moment.game, moment.move):
        raise _moved_on()
    return game


def _moved_on() -> RequestError:
    return RequestError("the game has moved on since this page last saw it", HTTPStatus.CONFLICT)


def _expert_is_choosing(game: LiveGame) -> bool:
    choosing = game.prompt is Prompt.WAIT and game.view.phase in (Phase.TOSS, Phase.PLAY)
    return choosing and game.opponent == "expert"


def _wait_for_engine(game: LiveGame) -> None:
    """Wait with no lock held, so that other pages still answer. The game copes with a failure."""
    with suppress(CribError):
        game.engine()


def _number(request: Request, name: str) -> int:
    text = request.query_params.get(name, "0")
    if not text.isdecimal() or len(text) > LONGEST_NUMBER:
        raise RequestError(f'"{name}" must be a whole number')
    return int(text)


ROUTES = [
    Route("/api/game", state),
    Route("/api/game/welcome", welcome, methods=["POST"]),
    Route("/api/game/move", move, methods=["POST"]),
    Route("/api/game/hint", hint, methods=["POST"]),
    Route("/api/game/abandon", abandon, methods=["POST"]),
    Route("/api/game/new", new, methods=["POST"]),
    Route("/api/game/pace", pace, methods=["POST"]),
    Route("/api/game/why", why),
    Route("/api/game/record", record),
]
