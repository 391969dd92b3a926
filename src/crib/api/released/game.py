"""/api/game, which has one game "on the table" and calls its version `move`."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from crib.api import play
from crib.api.released import entries
from crib.api.routing import Data, Exact, Routes
from crib.api.table import Combination, Moving, pace_data, surroundings
from crib.core.errors import CribError, IllegalActionError
from crib.features.advice.tutor import ASSISTED
from crib.features.new_game.request import NewGame
from crib.features.new_game.waiting import unfinished_game
from crib.storage.games import NoSuchGameError, Status, StoredGame, games_of
from crib.storage.moves import GameMovedOnError
from crib.table.home import Home
from crib.table.people import DEFAULT_NAME, last_player
from crib.table.prompts import Answer, Ask
from crib.table.session import Session, sign_in
from crib.table.settings import CUTS, OPPONENT, PACE, TABLE, check_at_table
from crib.table.window import Window

ROUTES = Routes()

_on_the_table = WeakKeyDictionary[Home, tuple[str, int]]()
"""Whose game, and which. One that has ended stays until the next is asked for."""


@dataclass(frozen=True, kw_only=True)
class InGame(Exact):
    game: int

    def stored(self, session: Session) -> StoredGame:
        """The game, which must be the player's, and either unfinished or still on the table."""
        game, shown = _own_game(session, self.game), _on_the_table.get(session.home)
        if game and (game.status is Status.PLAYING or shown == (session.player, game.id)):
            return game
        raise GameMovedOnError


@dataclass(frozen=True, kw_only=True)
class AtMove(InGame):
    move: int
    holder: int | None = None

    def window(self, session: Session) -> Window:
        """Only another person's toss leaves a move current: the window judges that."""
        game = self.stored(session)
        if game.version != self.move and len(game.players) == 1:
            raise GameMovedOnError
        return session.at(game.id).window(game.id, self.move, self.holder).for_a_program()


@dataclass(frozen=True, kw_only=True)
class NumberedMove(Moving, AtMove): ...


@dataclass(frozen=True, kw_only=True)
class NumberedPick(Combination, AtMove): ...


def on_the_table(session: Session) -> Window:
    """It starts a game if there is none."""
    player, number = _on_the_table.get(session.home, ("", 0))
    there = player == session.player and _own_game(session, number)
    return Window(session.home.tables.get(number)) if there else _next_game(session)


def last_looked_at(session: Session) -> StoredGame:
    """The game on the table, or else the unfinished or the latest one. It starts none."""
    player, number = _on_the_table.get(session.home, ("", 0))
    game = _own_game(session, number) if player == session.player else None
    latest = games_of(session.db, session.player, "seed IS NOT NULL ORDER BY games.id DESC LIMIT 1")
    if game := game or unfinished_game(session, [session.player]) or next(iter(latest), None):
        return game
    raise CribError("no game has been dealt yet")


@ROUTES.add("GET", "/api/game")
def look(
    session: Session,
    game: int | None = None,
    seen: int = 0,
    move: int = 0,
    holder: int | None = None,
) -> Data:
    if stored := _own_game(session, game):
        window = session.at(stored.id).window(stored.id, holder=holder)
        # A count of entries does not tell which side of a take-back it is from. A move does.
        return state(session, window, seen if move >= stored.taken_back else 0)
    if last_player(session.db) and not play.must_ask_opponent(session.home, NewGame()):
        return state(session, on_the_table(session))
    settings = session.settings
    choice = {"opponents": settings.lines(OPPONENT), "opponent": settings[OPPONENT]}
    tables = {"tables": TABLE.lines, "table": settings[TABLE]}
    return {"welcome": {"name": last_player(session.db) or "", **choice, **tables}}


@ROUTES.add("POST", "/api/game/welcome", exact=True)
def welcome(session: Session, name: str, opponent: str, table: str | None = None) -> Data:
    opponent = OPPONENT.choice(opponent)
    chosen = TABLE.choice(table or session.settings[TABLE])
    check_at_table(chosen, OPPONENT, opponent)
    session = sign_in(session.home, name.strip() or DEFAULT_NAME)
    session.settings.remember({TABLE: chosen, OPPONENT: opponent})
    return state(session, on_the_table(session))


@ROUTES.add("POST", "/api/game/move")
def move(session: Session, request: NumberedMove) -> Data:
    answer, window = request.answer, request.window(session)
    with window.turn() as (_, ask):
        if ask in (Ask.CLAIM, Ask.CALL) and answer == Answer():
            raise IllegalActionError(f"it is your turn to {ask}; give the points")
        made = window.table.moves[: window.table.moves_at(request.move)]
    play.answer(window, answer)
    found = window.objection
    table = state(session, window, sum(len(each.events) for each in made))
    return table | {"objection": [found.cost, found.reason, ASSISTED]} if found else table


@ROUTES.add("POST", "/api/game/undo")
def undo(session: Session, request: AtMove) -> Data:
    window = request.window(session)
    window.take_back()
    return state(session, window)


@ROUTES.add("POST", "/api/game/pick")
def pick(session: Session, request: NumberedPick) -> Data:
    window = request.window(session)
    with window.turn():
        return {"words": request.pick(window), "picked": window.prompt().picked}


@ROUTES.add("POST", "/api/game/hint")
def hint(session: Session, request: AtMove) -> Data:
    found = play.hint(request.window(session))
    return {"cards": sorted(found.answer.cards), "lines": [found.move, found.reason]}


@ROUTES.add("POST", "/api/game/abandon")
def abandon(session: Session, request: InGame) -> Data:
    window = session.at(request.game).window(request.stored(session).id)
    with window.table.lock:  # Of two at once, the second finds the game gone from the table.
        game = request.stored(session)
        window.abandon()
        if game.players:  # One by link has none here, and is only resigned.
            window = _next_game(session, NewGame.again(game))
    return state(session, window)


@ROUTES.add("POST", "/api/game/new")
def new(session: Session) -> Data:
    return state(session, _next_game(session))


@ROUTES.add("POST", "/api/game/pace", exact=True)
def set_pace(session: Session, pace: str) -> Data:
    session.settings[PACE] = pace
    return pace_data(session.settings)


def _own_game(session: Session, number: int | None) -> StoredGame | None:
    try:
        game = None if number is None else (session := session.at(number)).game(number)
    except NoSuchGameError:
        return None
    return game if game and session.has_seat(game) else None


def _next_game(session: Session, new_game: NewGame | None = None) -> Window:
    """The unfinished game, or else a new one; so twice is the same as once."""
    if last_player(session.db) is None:
        sign_in(session.home, session.player)
    window = play.sit_down(session, new_game or NewGame())
    _on_the_table[session.home] = (session.player, window.number)
    return window


def state(session: Session, window: Window, seen: int = 0) -> Data:
    with window.table.lock:
        update, log = window.for_a_program().look(), list(window.entries())
    about, settings = play.about(session, window.number), session.settings
    seen = seen if seen <= len(log) else 0
    play.warm_up(window)
    around = surroundings(session, session.at(window.number).player, settings, update.narrator)
    return around | {
        "game": window.number,
        "notices": update.notices,
        "move": window.version,
        "holder": window.holder,
        "assisted": update.assisted,
        "abandoned": update.abandoned,
        "reviewable": about.reviewable,
        "rules": around["rules"] | {"aim": about.aim},
        "seen": seen,
        "entries": [entries.entry(each, update.narrator.seat) for each in log[seen:]],
        "hand": update.frames[-1].held,
        "turn": entries.turn(update.prompt),
        "occasion": about.occasion,
        "in_match": about.in_match,
        "ask_cuts": settings[CUTS] == "ask",
    }
