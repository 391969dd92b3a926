"""One game in progress. It moves the computers itself, and saves each move before it is seen."""

import threading
from collections.abc import Sequence
from dataclasses import replace

from crib.core.actions import Action, Call, Claim, Deal
from crib.core.errors import IllegalActionError
from crib.core.game import Game
from crib.core.scoring import Item
from crib.core.view import Phase
from crib.players.roster import miscounts
from crib.storage import games, moves
from crib.storage.database import Database
from crib.storage.moves import Move, events_of
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.table.computers import AutomaticMove, Computers
from crib.table.listener import Listeners
from crib.table.narrator import Narrator
from crib.table.prompts import CHOICES, Ask
from crib.table.settings import CUTS, Settings
from crib.table.stage import Stage


class Table:
    """Plays one stored game. It knows every card, so front ends get only a `Window` on it.

    Hold `lock` to use it. A change either happens whole, or raises a `CribError` and leaves the
    table as it was.
    """

    stored: StoredGame
    moves: list[Move]
    picked: tuple[Item, ...]
    """The combinations picked out so far for the claim in hand. They are not saved."""
    _stages: dict[tuple[int, ...], Stage]

    def __init__(
        self, db: Database, number: int, computers: Computers, listeners: Listeners
    ) -> None:
        self.db, self.number = db, number
        self._computers, self._listeners = computers, listeners
        self.lock = threading.RLock()
        self.told: set[str] = set()
        """The notices that need not be told again at this table."""
        self._is_on_screen = False
        self._load(self._fetch())

    @property
    def game(self) -> Game:
        return self.moves[-1].game if self.moves else self.stored.setup.start()

    @property
    def people(self) -> dict[int, str]:
        """The names of the people at the table, by seat."""
        return self.stored.players

    @property
    def is_full(self) -> bool:
        """Whether everyone has sat down."""
        return True

    @property
    def awaited(self) -> dict[int, Ask]:
        """Whose choice it is, and of what."""
        return {seat: ask for seat in self.people if (ask := self.asks(seat)) in CHOICES}

    def stage_for(self, seats: tuple[int, ...]) -> Stage:
        """Return the game as the people at one screen may see it."""
        if seats not in self._stages:
            narrator = Narrator.of(replace(self.stored, seat=seats[0]), shared=len(seats) > 1)
            self._stages[seats] = stage = Stage(narrator, self.stored.setup.start(), seats)
            for move in self.moves:
                stage.add(move)
        return self._stages[seats]

    def shown_to(self, seats: Sequence[int]) -> int:
        """Return how many moves a screen is shown. Here that is all, as play waits for readers."""
        return len(self.moves)

    def mark_read(self, seats: Sequence[int], moves: int) -> None:
        """Note that a screen has read so many moves, at a table that does not wait for readers."""

    def asks(self, seat: int, game: Game | None = None) -> Ask:
        """Return what is wanted of a person now, or at another point of the game."""
        game = game or self.game
        if self.stored.status is not Status.PLAYING or game.turn is None:
            return Ask.OVER
        match game.phase:
            case Phase.TOSS if not game.tosses[seat]:
                return Ask.TOSS
            case Phase.SHOW | Phase.DEAL if game.shown:
                return Ask.GO_ON
            case _ if game.turn != seat:
                return Ask.WAIT
            case _ if game.reckoning and not game.reckoning.could_score:
                return Ask.WAIT
            case Phase.DRAW | Phase.CUT:
                return Ask.CUT
            case Phase.PLAY | Phase.CLAIM:
                return Ask(game.phase.value)
            case Phase.CALL if game.reckoning:
                name, kind, _ = self.stored.seats[game.reckoning.seat]
                return Ask.CALL if kind is not SeatKind.COMPUTER or miscounts(name) else Ask.WAIT
        return Ask.WAIT

    def moves_at(self, version: int) -> int | None:
        """Return how many moves an earlier version had, unless one has since been taken back."""
        stored = self.stored
        known = stored.taken_back <= version <= stored.version
        return max(len(self.moves) - (stored.version - version), 0) if known else None

    def was_dealt_by(self, version: int) -> bool:
        """Return whether the cards of this deal had been dealt at an earlier version."""
        seen = self.moves_at(version)
        return seen is not None and seen > self._dealt_at()

    def put_on_screen(self) -> None:
        """Tell the listeners, once, that they may start whatever slow work the game will need."""
        if not self._is_on_screen:
            self._is_on_screen = True
            for listener in self._listeners():
                listener.opened(self.stored)

    def refresh(self) -> None:
        """Catch up with other programs that have the file open."""
        stored, known = games.get_game(self.db, self.number), self.stored
        if stored is None:  # It was dropped or removed, and can only be looked at.
            playing = known.status is Status.PLAYING
            self.stored = replace(known, status=Status.ABANDONED) if playing else known
        elif (stored.uid, stored.version, stored.seats) != (known.uid, known.version, known.seats):
            self._load(stored)
        else:
            self.stored = stored

    def play(self, action: Action | None = None) -> list[str]:
        """Make any action, and then all that needs no person. Return any notices for the player."""
        game, made, notices = self.game, [], list[str]()
        if action is not None:
            made.append(Move(action, *game.apply(action)))
            game = made[-1].game
        while unasked := self._unasked(game):
            made.append(Move(unasked.action, *game.apply(unasked.action), unasked.reasons))
            game = made[-1].game
            notices += unasked.notices
        if made:
            notices += self._save(made)
        return notices

    def last_choice(self, seat: int) -> int | None:
        """Return the move that a person could take back. None is, once its deal is learned from."""
        if not self.stored.against_computer or self.asks(seat) is Ask.OVER:
            return None
        if self.game.phase is Phase.DEAL:
            return None
        first = max(self._dealt_at() + 1, len(self.stored.setup.opening))
        for at in reversed(range(first, len(self.moves))):
            mine = getattr(self.moves[at].action, "seat", None) == seat
            if mine and self.asks(seat, self.moves[at - 1].game) in CHOICES:
                return at
        return None

    def take_back(self, seat: int) -> None:
        if not self.stored.against_computer:
            raise IllegalActionError("a move can be taken back only against the computer")
        if (at := self.last_choice(seat)) is None:
            over = self.game.phase in (Phase.DEAL, Phase.OVER) and self.game.deal_number
            cause = "that deal is over" if over else "you have made no choice in this deal"
            raise IllegalActionError(f"there is nothing to take back: {cause}")
        moves.take_back(self.db, self.stored, at)
        self._load(self._fetch())

    def mark_assisted(self) -> None:
        """Mark the game as assisted. Do so before showing help, so that none goes unrecorded."""
        deal, is_a_choice = self.game.deal_number, self.game.reckoning is None
        if is_a_choice and not moves.was_helped(self.db, self.stored, deal):
            moves.mark_helped(self.db, self.stored, deal)
            self.refresh()
        elif not self.stored.assisted:
            moves.mark_assisted(self.db, self.stored)
            self.refresh()

    def give_up(self, seats: Sequence[int]) -> None:
        """End the game because the people in those seats are leaving it."""
        self.abandon()

    def abandon(self) -> None:
        with self.db.transaction():
            self.refresh()
            ended = self._end(self.stored, Status.ABANDONED, self.moves)
        self.stored = ended

    def _dealt_at(self) -> int:
        deals = (at for at, move in enumerate(self.moves) if isinstance(move.action, Deal))
        return max(deals, default=len(self.moves))

    def _unasked(self, game: Game) -> AutomaticMove | None:
        """Return the next move, if it is not for a person to make."""
        seat = game.turn
        if seat is None or any(self._waits_for(person, game) for person in self.people):
            return None
        if game.phase in (Phase.DRAW, Phase.DEAL, Phase.CUT, Phase.SHOW):
            return AutomaticMove(self.stored.setup.routine(game))
        if seat in self.people:  # Nothing could score, or the computer is never wrong.
            return AutomaticMove(Claim(seat, 0) if game.phase is Phase.CLAIM else Call(seat, 0))
        return self._computers.move(self.stored, game.view(seat))

    def _waits_for(self, seat: int, game: Game) -> bool:
        ask = self.asks(seat, game)
        if ask is Ask.CUT:
            return Settings(self.db, self.stored.seats[seat].person)[CUTS] == "ask"
        return ask is not Ask.WAIT

    def _save(self, made: list[Move]) -> list[str]:
        """Store moves in one transaction, and only then show them. Return any notices."""
        with self.db.transaction():
            made = self._with_remarks(made)
            stored = moves.add_moves(self.db, self.stored, len(self.moves), made)
            self._note_move()
            if made[-1].game.phase is Phase.OVER:
                stored = self._end(stored, Status.FINISHED, self.moves + made)
        self.stored = stored
        for move in made:
            for stage in self._stages.values():
                stage.add(move, self.picked)
            self.moves.append(move)
            if move.game.reckoning is None:
                self.picked = ()
        notices = self._computers.learn(stored, events_of(made))
        if stored.status is Status.FINISHED:
            for listener in self._listeners():
                listener.ended(stored)
        return notices

    def _note_move(self) -> None:
        """Store whatever else goes with a move, in its transaction."""

    def _with_remarks(self, made: list[Move]) -> list[Move]:
        """Return the moves, each with whatever the computer says of it."""
        earlier, remarked = events_of(self.moves), []
        for move in made:
            remarks = (each.remark(self.stored, move, earlier) for each in self._listeners())
            remarked.append(move._replace(remark=next(filter(None, remarks), None)))
            earlier += move.events
        return remarked

    def _end(self, stored: StoredGame, status: Status, made: list[Move]) -> StoredGame:
        ended = moves.end_game(self.db, stored, status)
        if not stored.setup.from_position:
            for listener in self._listeners():
                listener.ending(ended, events_of(made))
        return ended

    def _fetch(self) -> StoredGame:
        return games.numbered_game(self.db, self.number)

    def _load(self, stored: StoredGame) -> None:
        made = moves.load_moves(self.db, stored)
        while (latest := self._fetch()).version != stored.version:  # It moved between the reads.
            stored, made = latest, moves.load_moves(self.db, latest)
        if latest.status is Status.PLAYING and latest.setup.seed is None:
            raise self.db.damaged(f"game {stored.id} has no seed")
        self.stored, self.moves = latest, made
        self.picked, self._stages = (), {}
