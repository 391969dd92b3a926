"""The table: the game as its player may see it, and their moves."""

from contextlib import suppress
from http import HTTPStatus

from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import Request
from starlette.routing import Route

from crib.career.career import load_career
from crib.core.cards import Card
from crib.core.errors import CribError
from crib.core.scoring import Kind
from crib.core.view import Phase
from crib.live.computer import WARMING_UP
from crib.live.game import LiveGame, Prompt
from crib.live.picks import WrongPickError
from crib.live.review import numbered_game
from crib.live.session import DEFAULT_NAME
from crib.live.settings import CUTS, OPPONENT, PACE, PACES, TABLE, TUTOR, check_at_table
from crib.live.tutor import ASSISTED
from crib.narration.career import record_facts
from crib.narration.rules import TABLE_LINES
from crib.web import table
from crib.web.http import RequestError, endpoint
from crib.web.sitting import Sitting
from crib.web.table import Data, codes

LONGEST_NUMBER = 18
AFTER_A_GAME = ("Games", "Streak", "Mean margin", "Counting")


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Welcome(Strict):
    name: str
    opponent: str
    table: str | None = None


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
    points: int | None = None
    """To claim, or to call muggins for."""
    insist: bool = False
    """Make the move even though the tutor objects."""


class Pick(Moment):
    cards: list[str] = Field(default=[], max_length=8)
    kind: Kind | None = None


@endpoint
def state(sitting: Sitting, request: Request) -> Data:
    """The table, or on a first start what must be asked before there is one."""
    session = sitting.session
    number, seen = _number(request, "game"), _number(request, "seen")
    if session.player is None or OPPONENT not in session.settings:
        choice = {"opponents": session.opponents(), "opponent": session.settings[OPPONENT]}
        tables = {"tables": TABLE_LINES, "table": session.settings[TABLE]}
        return {"welcome": {"name": session.player or "", **choice, **tables}}
    with sitting.lock:
        game = sitting.game()
        known = number == game.number and seen <= len(game.log.entries)
        return _state(sitting, game, seen if known else 0)


@endpoint(Welcome)
def welcome(sitting: Sitting, _: Request, body: Welcome) -> Data:
    settings = sitting.session.settings
    opponent = OPPONENT.choice(body.opponent)
    chosen = TABLE.choice(body.table or settings[TABLE])
    check_at_table(chosen, OPPONENT, opponent)
    with sitting.lock:
        sitting.session.choose_player(body.name.strip() or DEFAULT_NAME)
        settings[TABLE], settings[OPPONENT] = chosen, opponent
        return _state(sitting, sitting.game())


@endpoint(Move)
def move(sitting: Sitting, _: Request, body: Move) -> Data:
    """Choose cards, cut, claim or call, or else go on. The tutor may object instead."""
    cards = [Card(code) for code in body.cards]
    if bool(cards) + (body.cut is not None) + (body.points is not None) > 1:
        raise RequestError("a move is cards, a cut or points, and only one of them")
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
        elif body.points is not None:
            (game.call if game.prompt is Prompt.CALL else game.claim)(body.points)
        elif body.cut is not None or game.prompt is Prompt.CUT:
            game.cut(body.cut)
        else:
            game.step()
        if game.prompt is Prompt.OVER:
            sitting.session.analyse()
        return _state(sitting, game, seen)


@endpoint(Pick)
def pick(sitting: Sitting, _: Request, body: Pick) -> Data:
    """Add a combination to the claim in hand. A wrong one is part of the game, not an error."""
    cards = [Card(code) for code in body.cards]
    with sitting.lock:
        game = _game_at(sitting, body)
        try:
            words = game.pick(cards, body.kind)
        except WrongPickError as error:
            words = error.sentence
        return {"words": words, "picked": table.picked(game)}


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
    """What follows a game: a few lines of the career at its table, and what comes next."""
    session = sitting.session
    game = numbered_game(session.db, str(sitting.game().number))
    facts = record_facts(load_career(session.db, game.player, table=game.table), unicode=True)
    return {
        "table": game.table,
        "facts": [fact for fact in facts if fact[0] in AFTER_A_GAME],
        "replayed": game.replay is not None,
        "coming": session.coming_next(),
    }


def _state(sitting: Sitting, game: LiveGame, seen: int = 0) -> Data:
    session = sitting.session
    game.warm_up(tutor=session.settings[TUTOR] == "on")
    return table.table(game, seen) | {
        "occasion": session.matches.opening(game.number),
        "in_match": session.matches.in_match(game.number),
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
    if game.covered and game.view.reckoning is None:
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
    Route("/api/game/pick", pick, methods=["POST"]),
    Route("/api/game/hint", hint, methods=["POST"]),
    Route("/api/game/abandon", abandon, methods=["POST"]),
    Route("/api/game/new", new, methods=["POST"]),
    Route("/api/game/pace", pace, methods=["POST"]),
    Route("/api/game/why", why),
    Route("/api/game/record", record),
]
