"""A game between the player and the computer. Each move is saved before it can be seen."""

import threading
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from crib.core.actions import Action, Call, Claim
from crib.core.cards import Card
from crib.core.duplicate import fixed_cut
from crib.core.errors import IllegalActionError
from crib.core.events import Event, Won, seen_by
from crib.core.game import Game
from crib.core.scoring import Item, Kind, points_of
from crib.core.shuffle import pack_to_cut, routine_action
from crib.core.view import Phase, View
from crib.engine import EngineUnavailableError
from crib.engine.options import covers
from crib.live.computer import Computer, counter
from crib.live.log import Entry, Log
from crib.live.picks import pick
from crib.live.tutor import Hint, Objection, hint_for, objection_to
from crib.narration.claims import advice, picked_words
from crib.narration.events import Narrator
from crib.players.base import Reasons
from crib.players.roster import miscounts
from crib.storage import games
from crib.storage.database import Database
from crib.storage.games import GameMovedOnError, Move, Status, StoredGame

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

STAND_IN = "club"


class Prompt(StrEnum):
    """What a front end should do next, and the method of `LiveGame` that does it."""

    WAIT = "wait"
    """`step`, unasked: the computer's move, the first deal or the first show."""
    CUT = "cut"
    """`cut`, for the deal or for the starter."""
    TOSS = "toss"
    """`choose` the cards for the crib."""
    PLAY = "play"
    """`choose` a card."""
    CLAIM = "claim"
    """`claim` the points for `view.reckoning`: a total, or what `pick` has gathered."""
    CALL = "call"
    """`call` muggins on the claim in `view.reckoning`, or let it pass."""
    GO_ON = "go on"
    """`step`, once the player has taken in the hand on show."""
    OVER = "over"


class LiveGame:
    """Each move returns the log's new entries, or raises a `CribError` and changes nothing.

    The exception is `GameMovedOnError`: another window moved first, and this game has been
    reloaded to match, so the front end should draw it afresh.
    """

    def __init__(self, db: Database, stored: StoredGame, computer: Computer) -> None:
        self._db = db
        self._computer = computer
        self._lock = threading.RLock()
        self._stored = stored
        self._load(stored)

    # Looking

    @property
    def view(self) -> View:
        return self._game.view(self._stored.seat)

    @property
    def prompt(self) -> Prompt:
        game, seat = self._game, self._stored.seat
        match game.phase:
            case _ if self._stored.status is not Status.PLAYING:
                return Prompt.OVER
            case Phase.DRAW | Phase.CUT if game.turn == seat:
                return Prompt.CUT
            case Phase.TOSS if not game.tosses[seat]:
                return Prompt.TOSS
            case Phase.PLAY if game.turn == seat:
                return Prompt.PLAY
            case Phase.CLAIM if game.turn == seat:
                return Prompt.CLAIM
            case Phase.CALL if game.turn == seat and miscounts(self.opponent):
                return Prompt.CALL
            case Phase.SHOW | Phase.DEAL if game.shown:
                return Prompt.GO_ON
        return Prompt.WAIT

    @property
    def cards_to_cut(self) -> int:
        return len(pack_to_cut(self._game, self._seed))

    @property
    def picked(self) -> tuple[Item, ...]:
        """The combinations picked out so far for this claim. They are not saved."""
        return self._picked

    @property
    def number(self) -> int:
        return self._stored.id

    @property
    def player(self) -> str:
        return self._stored.player

    @property
    def opponent(self) -> str:
        return self._stored.opponent

    @property
    def covered(self) -> bool:
        """Whether the expert's engine knows this table."""
        return covers(self._stored.rules)

    @property
    def assisted(self) -> bool:
        return self._stored.assisted

    @property
    def abandoned(self) -> bool:
        return self._stored.status is Status.ABANDONED

    @property
    def seed(self) -> int | None:
        """What fixed the cards. It is a secret until the game is over."""
        return self._seed if self.prompt is Prompt.OVER else None

    @property
    def warming_up(self) -> bool:
        from crib.engine import loading

        return loading.busy()

    # Help

    def hint(self) -> Hint:
        """The best move or the right count, and why. Asking marks the game as assisted."""
        self._expect(Prompt.TOSS, Prompt.PLAY, Prompt.CLAIM, Prompt.CALL)
        view = self.view
        if view.reckoning is not None:
            self.mark_assisted()
            return Hint((), advice(view.reckoning))
        hint = hint_for(self._computer.adviser(view.rules), view)
        self.mark_assisted()
        return hint

    def objection(self, cards: Sequence[Card]) -> Objection | None:
        """What the tutor has against a move, which is not made. Any objection is assistance."""
        with self._lock:
            self._expect(Prompt.TOSS, Prompt.PLAY)
            view = self.view
            self._game.apply(view.action(cards))  # An illegal move is refused as `choose` would.
        engine = self._computer.tutor(view.rules)
        objection = objection_to(engine, view, cards) if engine else None
        if objection:
            self.mark_assisted()
        return objection

    def mark_assisted(self) -> None:
        """Call this before the help is shown, so that no help goes unrecorded."""
        if not self.assisted:
            games.mark_assisted(self._db, self._stored)
            self._stored = self._fetch()

    def engine(self) -> "Engine":
        return self._computer.engine()

    # Moving

    def cut(self, at: int | None = None) -> list[Entry]:
        """Cut at a card, from 1 to `cards_to_cut`, or else in the middle."""
        with self._lock:
            self._expect(Prompt.CUT)
            return self._move(self._routine(cut_at=at))

    def choose(self, cards: Sequence[Card]) -> list[Entry]:
        with self._lock:
            self._expect(Prompt.TOSS, Prompt.PLAY)
            return self._move(self.view.action(cards))

    def pick(self, cards: Sequence[Card] = (), kind: Kind | None = None) -> str:
        """Add a combination to the claim in hand, and say what it makes. Nothing is pegged yet."""
        with self._lock:
            self._expect(Prompt.CLAIM)
            assert self._game.reckoning is not None
            new = pick(self._game.reckoning, self._picked, cards, kind)
            self._picked += new
            return picked_words(new, self._picked)

    def claim(self, points: int | None = None) -> list[Entry]:
        """Claim a total, or else what has been picked out, which may be nothing."""
        with self._lock:
            self._expect(Prompt.CLAIM)
            points = points_of(self._picked) if points is None else points
            return self._move(Claim(self._stored.seat, points))

    def call(self, points: int = 0) -> list[Entry]:
        """Call muggins for the points missed, or with 0 let the claim pass."""
        with self._lock:
            self._expect(Prompt.CALL)
            return self._move(Call(self._stored.seat, points))

    def step(self) -> list[Entry]:
        """Make the next move that takes no choice of the player's."""
        with self._lock:
            self._expect(Prompt.WAIT, Prompt.GO_ON)
            game = self._game
            if game.turn is not None and game.reckoning is not None:
                return self._move(self._count_for(game.view(game.turn)))
            if game.turn is None or game.phase not in (Phase.TOSS, Phase.PLAY):
                return self._move(self._routine())
            view = game.view(game.turn)
            try:
                cards, reasons = self._computer.choose(self._stored, view)
            except EngineUnavailableError as error:
                self._bring_in_stand_in(error)
                return []
            return self._move(view.action(cards), reasons)

    def warm_up(self, *, tutor: bool = False) -> None:
        """Call this once the table is on screen: it starts the engine if the game will need it."""
        if covers(self._stored.rules) and (tutor or self.opponent == "expert"):
            self._computer.prepare(self._stored)

    def auto(self) -> list[Entry]:
        """Make the hinted move, claim or call; cut in the middle; or go on."""
        with self._lock:
            if self.prompt in (Prompt.CLAIM, Prompt.CALL) and (due := self._game.reckoning):
                self.mark_assisted()
                return self.claim(due.worth) if due.claimed is None else self.call(due.missed)
            if self.prompt in (Prompt.TOSS, Prompt.PLAY):
                return self.choose(self.hint().cards)
            return self.cut() if self.prompt is Prompt.CUT else self.step()

    def abandon(self) -> None:
        with self._lock:
            self.refresh()
            with self._db.transaction():
                ended = self._end(Status.ABANDONED, self._events)
            self._stored = ended

    def refresh(self) -> bool:
        """Catch up with other windows. Returns whether any of them had moved."""
        with self._lock:
            stored = self._fetch()
            moved = stored.status is not self._stored.status
            if moved or games.count_moves(self._db, stored) != self.moves:
                self._load(stored)
                return True
            self._stored = stored
            return False

    def _expect(self, *prompts: Prompt) -> None:
        if (prompt := self.prompt) not in prompts:
            causes = {Prompt.OVER: "the game is over", Prompt.WAIT: "it is not your turn"}
            raise IllegalActionError(causes.get(prompt, f"it is your turn to {prompt}"))

    def _count_for(self, view: View) -> Claim | Call:
        """The computer's claim or call, or the player's pass on a computer that is never wrong."""
        if view.seat == self._stored.seat:
            return Call(view.seat, 0)
        player = counter(self._stored, view.seat)
        if view.phase is Phase.CLAIM:
            return Claim(view.seat, player.claim(view))
        return Call(view.seat, player.call(view))

    def _routine(self, cut_at: int | None = None) -> Action:
        action = routine_action(self._game, self._seed, cut_at=cut_at)
        if self._stored.replay and self._game.phase is Phase.CUT:
            return fixed_cut(self._game, self._seed, self._stored.replay.cuts)
        return action

    def _bring_in_stand_in(self, error: EngineUnavailableError) -> None:
        """Otherwise the game could be neither finished nor left."""
        games.change_opponent(self._db, self._stored, STAND_IN)
        self._load(self._fetch())
        self._computer.notify(f"{error.sentence} This game goes on against {STAND_IN} instead.")

    def _move(self, action: Action, reasons: Reasons | None = None) -> list[Entry]:
        game, events = self._game.apply(action)
        stored = self._stored
        try:
            with self._db.transaction():
                move = Move(action, reasons, self._remark(game, events))
                games.add_move(self._db, stored, self.moves, move)
                if game.phase is Phase.OVER:
                    stored = self._end(Status.FINISHED, self._events + events)
        except GameMovedOnError:
            self.refresh()
            raise
        self._stored = stored
        entries = self._take(move, game, events)
        self._computer.learn(stored, events)
        return entries

    def _end(self, status: Status, events: list[Event]) -> StoredGame:
        from crib.career.record import record_game

        ended = games.end_game(self._db, self._stored, status)
        record_game(self._db, ended, events)
        return ended

    def _remark(self, game: Game, events: list[Event]) -> str | None:
        from crib.career.career import load_career
        from crib.narration.remarks import Heckler

        view = game.view(self._stored.seat)
        streak = 0
        if isinstance(events[-1], Won):
            before = load_career(self._db, self.player, table=self._stored.table).streak
            streak = max(before, 0) + 1 if game.winner == view.side else min(before, 0) - 1
        seen = [seen_by(event, view.seat) for event in events]
        return Heckler(self._db).remark(view, seen, [e.event for e in self.log.entries], streak)

    # Loading

    def _fetch(self) -> StoredGame:
        stored = games.get_game(self._db, self._stored.id)
        if stored is None:
            raise self._db.damaged(f"game {self._stored.id} is missing")
        return stored

    def _load(self, stored: StoredGame) -> None:
        if stored.seed is None:
            raise self._db.damaged(f"game {stored.id} has no seed")
        saved = games.load_moves(self._db, stored)
        self._stored, self._seed = stored, stored.seed
        self._game = Game.new(stored.rules)
        self._events: list[Event] = []
        self._picked: tuple[Item, ...] = ()
        self.moves = 0
        self.narrator = Narrator(stored.rules, stored.seat, stored.opponent.capitalize())
        self.log = Log(self.narrator)
        for move, (game, events) in saved:
            self._take(move, game, events)
        if self._game.phase is Phase.OVER:
            # Another window may have finished it between the two reads.
            self._stored = self._fetch()

    def _take(self, move: Move, game: Game, events: list[Event]) -> list[Entry]:
        self._game = game
        self._events += events
        self.moves += 1
        entries = self.log.add(move, game, events, self._picked)
        if game.reckoning is None:
            self._picked = ()
        return entries
