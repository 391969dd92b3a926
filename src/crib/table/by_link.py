"""A table whose people each have a screen of their own."""

import time
from collections.abc import Callable, Sequence

from crib.core.actions import Claim, Play, Skip, Toss
from crib.core.game import Game
from crib.core.match import played_out
from crib.core.view import Phase
from crib.storage import game_changes, guest_news, guest_seats, moves, table_talk
from crib.storage.database import Database
from crib.storage.departures import Departure, Leaving
from crib.storage.guest_seats import GuestSeat, SeatState
from crib.storage.moves import Move
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.storage.table_talk import SaidRemark
from crib.table.absence import departure_words, duration
from crib.table.computers import Computers
from crib.table.prompts import Ask
from crib.table.table import Table
from crib.text.words import listed

STAND_IN = Seat("expert", SeatKind.COMPUTER)


class TableByLink(Table):
    """A table that waits only for choices. It cuts for everyone, and each reads the show alone."""

    remarks: list[SaidRemark]
    _moved: float | None
    """When the game last moved, in seconds since 1970."""

    def __init__(self, db: Database, number: int, changed: Callable[["TableByLink"], None]) -> None:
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
        """The seats that nobody has taken yet. The game begins once there are none."""
        return [
            each
            for each in self.guest_seats.values()
            if each.state in (SeatState.VACANT, SeatState.OFFERED)
        ]

    @property
    def is_full(self) -> bool:
        return not self.empty

    @property
    def waited(self) -> float:
        """The seconds since the last move, whether or not the host has been running."""
        return 0 if self._moved is None else max(time.time() - self._moved, 0)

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
        """Read the seats again after a change to them, play on if possible, and tell everyone."""
        self.stale = True
        self.refresh()
        version = self.stored.version
        self.play()
        if self.stored.version == version:
            self._changed(self)

    def last_choice(self, seat: int) -> None:
        return None

    def shown_to(self, seats: Sequence[int]) -> int:
        """Return how many moves a seat is shown, which stops at any count not yet read."""
        (seat,) = seats
        read = max(self.guest_seats[seat].read, self.last_move_by(seat))
        for shown in range(read + 1, len(self.moves)):
            if _is_a_pause(self.moves[shown - 1].game):
                return shown
        return len(self.moves)

    def mark_read(self, seats: Sequence[int], moves: int) -> None:
        (seat,) = seats
        guest_seats.mark_read(self.db, self.number, seat, moves)
        self.guest_seats[seat] = self.guest_seats[seat]._replace(read=moves)
        self._changed(self)

    def give_up(self, seats: Sequence[int]) -> None:
        (seat,) = seats
        self.refresh()
        if self.stored.status is Status.PLAYING and self.is_full:
            self._resign(seat)

    def last_move_by(self, seat: int) -> int:
        """Return the number of a seat's last choice, before which it must have read everything."""
        for at in reversed(range(len(self.moves))):
            action = self.moves[at].action
            if isinstance(action, (Toss, Play, Claim)) and action.seat == seat:
                return at
        return 0

    def _resign(self, seat: int) -> None:
        """End the game as a loss. The deal in hand is dropped, as a result follows a whole one."""
        db, game = self.db, self.game
        kept = len(self.moves) if game.phase is Phase.DEAL else self._dealt_at()
        result = Skip(played_out(game.rules, game.scores, game.rules.side(seat)))
        last = Move(result, *self.moves[kept - 1].game.apply(result))
        resignation = Departure(seat, Leaving.RESIGNED, scores=game.scores)
        with db.transaction():
            moves.take_back(db, self.stored, kept, assisted=False)
            moves.end_game(db, moves.add_moves(db, self._fetch(), kept, [last]), Status.FINISHED)
            guest_seats.mark_read_by_all(db, self.number, kept)
            guest_seats.set_state(db, self.number, seat, SeatState.RESIGNED)
            game_changes.add_departure(db, self.stored, resignation)
            for other in self.people.keys() - {seat}:
                outcome = "won" if game.rules.side(other) == last.game.winner else "lost"
                self.tell(other, f"{self.people[seat]} resigned, so you {outcome} that game.")
        self.settle()

    def give_to_the_computer(self, seat: int, how: Leaving) -> None:
        """Have the computer play a seat to the end. Any match ends with this game."""
        db, departure = self.db, Departure(seat, how, self.people[seat])
        # A guest who has gone is named in the news, which is read once, and nowhere else.
        kept = departure._replace(name="") if how is Leaving.REMOVED else departure
        with db.transaction():
            self._tell_of(departure)
            game_changes.add_departure(db, self.stored, kept)
            if self.stored.match:
                guest_seats.file_match_again(db, self.stored.match.uid)
            game_changes.put_in_seat(db, self.number, seat, STAND_IN)
            game_changes.redraw(db, self.stored)
            guest_seats.mark_read_by_all(db, self.number, len(self.moves))
            guest_seats.set_state(db, self.number, seat, SeatState.REPLACED)
        self.settle()

    def tell(self, seat: int, words: str) -> None:
        """Leave news of this table for whoever has a seat."""
        if (held := self.guest_seats.get(seat)) and held.guest is not None:
            guest_news.add_news(self.db, held.guest, self.number, words)

    def say(self, seat: int, text: str) -> None:
        """Keep a remark, and tell everyone that there is one."""
        number = self.remarks[-1].number + 1 if self.remarks else 1
        remark = SaidRemark(number, seat, len(self.moves), time.time(), text)
        table_talk.add_remark(self.db, self.number, remark)
        self.remarks.append(remark)
        self._changed(self)

    def _tell_of(self, departure: Departure) -> None:
        """Leave news of a seat that the computer is taking."""
        others = {at: name for at, name in self.people.items() if at != departure.seat}
        words = f"{departure_words(self.stored, departure)}."
        for seat in others:
            self.tell(
                seat, f"{words} The match ends with that game." if self.stored.match else words
            )
        if departure.how is Leaving.REPLACED:
            names = listed(list(others.values()))
            words = (
                f"The computer has taken your seat in the game with {names},"
                f" because you had not moved for {duration(self.waited)}."
                " That game does not count in your career."
            )
            self.tell(departure.seat, f"{words} The match is over." if self.stored.match else words)

    def _load(self, stored: StoredGame) -> None:
        moved = guest_seats.last_moved(self.db, self.number)
        remarks = table_talk.remarks_at(self.db, self.number)
        super()._load(stored)
        self._moved, self.remarks = moved, remarks

    def _note_move(self) -> None:
        guest_seats.mark_moved(self.db, self.number, time.time())

    def _waits_for(self, seat: int, game: Game) -> bool:
        return not self.is_full or self.asks(seat, game) is not Ask.WAIT

    def _save(self, made: list[Move]) -> list[str]:
        notices = super()._save(made)
        self._moved = time.time()
        self._changed(self)
        return notices


def _is_a_pause(game: Game) -> bool:
    return game.phase in (Phase.SHOW, Phase.DEAL) and game.shown > 0
