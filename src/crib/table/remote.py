"""A table whose people each have a screen of their own, and a window from one of its seats."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from crib.core.actions import Claim, Play, Skip, Toss
from crib.core.game import Game
from crib.core.match import played_out
from crib.core.view import Phase
from crib.storage import games, guest_seats, moves
from crib.storage.database import Database
from crib.storage.games import Seat, SeatKind, Status
from crib.storage.guest_seats import GuestSeat, SeatState
from crib.storage.moves import GameMovedOnError, Move
from crib.table.computers import Computers
from crib.table.prompts import CHOICES, Answer, Ask, Prompt
from crib.table.stage import Stage
from crib.table.table import Table
from crib.table.window import Window
from crib.text.words import listed

STAND_IN = Seat("expert", SeatKind.COMPUTER)
_DOING = {Ask.TOSS: "toss", Ask.PLAY: "play", Ask.CLAIM: "count", Ask.CALL: "check the count"}


class RemoteTable(Table):
    """It waits only for choices. The pack is cut for everyone, and each reads the show alone."""

    def __init__(self, db: Database, number: int, changed: Callable[[RemoteTable], None]) -> None:
        self._changed = changed
        self.guest_seats: dict[int, GuestSeat] = guest_seats.seats_at(db, number)
        self.stale = False
        """Whether something other than this object may have changed its rows."""
        super().__init__(db, number, Computers(), listeners=lambda: ())

    @property
    def people(self) -> dict[int, str]:
        seats = enumerate(self.stored.seats)
        return {at: seat.name for at, seat in seats if seat.kind is not SeatKind.COMPUTER}

    @property
    def empty(self) -> list[GuestSeat]:
        """The game begins once there are none."""
        return [
            c for c in self.guest_seats.values() if c.state in (SeatState.VACANT, SeatState.OFFERED)
        ]

    @property
    def awaited(self) -> dict[int, Ask]:
        """Whose choice it is, and of what."""
        return {seat: ask for seat in self.people if (ask := self.asks(seat)) in CHOICES}

    def asks(self, seat: int, game: Game | None = None) -> Ask:
        ask = super().asks(seat, game)
        return Ask.WAIT if ask in (Ask.CUT, Ask.GO_ON) else ask

    def refresh(self) -> None:
        if self.stale:
            self.stale = False
            try:
                self.guest_seats = guest_seats.seats_at(self.db, self.number) or self.guest_seats
                super().refresh()
            except BaseException:
                self.stale = True
                raise

    def settle(self) -> None:
        """After a change to the chairs: play on if it can, and tell everyone."""
        self.stale = True
        self.refresh()
        version = self.stored.version
        self.play()
        if self.stored.version == version:
            self._changed(self)

    def last_choice(self, seat: int) -> None:
        return None

    def shown_to(self, seat: int) -> int:
        """How many moves a seat is shown: all, or up to the first count that it has not read."""
        chosen = (
            at
            for at in reversed(range(len(self.moves)))
            if isinstance(made := self.moves[at].action, (Toss, Play, Claim)) and made.seat == seat
        )
        unread = range(max(self.guest_seats[seat].read, next(chosen, 0)) + 1, len(self.moves))
        return next((n for n in unread if _is_a_pause(self.moves[n - 1].game)), len(self.moves))

    def resign(self, seat: int) -> None:
        """The deal in hand is dropped, since a result can only follow a whole one."""
        db, game = self.db, self.game
        kept = len(self.moves) if game.phase is Phase.DEAL else self._dealt_at()
        result = Skip(played_out(game.rules, game.scores, game.rules.side(seat)))
        last = Move(result, *self.moves[kept - 1].game.apply(result))
        with db.transaction():
            moves.take_back(db, self.stored, kept, assisted=False)
            moves.end_game(db, moves.add_moves(db, self._fetch(), kept, [last]), Status.FINISHED)
            guest_seats.mark_read_by_all(db, self.number, kept)
            guest_seats.set_state(db, self.number, seat, SeatState.RESIGNED)
        self.settle()

    def give_to_the_computer(self, seat: int) -> None:
        db = self.db
        with db.transaction():
            games.put_in_seat(db, self.number, seat, STAND_IN)
            games.redraw(db, self.stored)
            guest_seats.mark_read_by_all(db, self.number, len(self.moves))
            guest_seats.set_state(db, self.number, seat, SeatState.REPLACED)
        self.settle()

    def _waits_for(self, seat: int, game: Game) -> bool:
        return bool(self.empty) or self.asks(seat, game) is not Ask.WAIT

    def _save(self, made: list[Move]) -> list[str]:
        notices = super()._save(made)
        self._changed(self)
        return notices


class SeatWindow(Window):
    """It is told the game as its one seat sees it, whoever's turn it is."""

    table: RemoteTable

    def __init__(self, table: RemoteTable, seat: int, version: int | None = None) -> None:
        super().__init__(table, version)
        self.seat, self._paced = seat, True

    @property
    def is_private(self) -> bool:
        return True

    def for_a_program(self) -> SeatWindow:
        self._paced = False
        return self

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        return replace(prompt, instruction=self._awaiting()) if prompt.ask is Ask.WAIT else prompt

    def answer(self, answer: Answer) -> None:
        with self.table.lock:
            self.table.refresh()
            if self._turn()[1] is not Ask.GO_ON or not answer.is_empty:
                return super().answer(answer)
            if not self._is_current(self.seat):
                raise GameMovedOnError
            guest_seats.mark_read(self.table.db, self.number, self.seat, self._shown())
            return self.table.settle()

    def abandon(self) -> None:
        with self.table.lock:
            self.table.refresh()
            if self.table.stored.status is Status.PLAYING and not self.table.empty:
                self.table.resign(self.seat)

    @property
    def _stage(self) -> Stage:
        return self.table.stage_for(self.seat)

    def _shown(self) -> int:
        return self.table.shown_to(self.seat) if self._paced else len(self.table.moves)

    def _turn(self) -> tuple[int, Ask]:
        reading = self._shown() < len(self.table.moves)
        return self.seat, Ask.GO_ON if reading else self.table.asks(self.seat)

    def _is_current(self, seat: int) -> bool:
        if self._turn()[1] is Ask.GO_ON:
            return self.version in (None, self._version_shown())
        return super()._is_current(seat)

    def _awaiting(self) -> str:
        if not (awaited := self.table.awaited):
            return "Waiting for everyone to sit down."
        names = listed([self._stage.narrator.name(seat) for seat in awaited])
        return f"Waiting for {names} to {_DOING[next(iter(awaited.values()))]}."


def _is_a_pause(game: Game) -> bool:
    return game.phase in (Phase.SHOW, Phase.DEAL) and game.shown > 0
