"""Setting a table by link, and taking a seat at it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.match import Place
from crib.core.setup import Setup
from crib.features.friends.guests import Guest, LimitError, enrolled
from crib.features.friends.hall import Hall
from crib.features.new_game.choices import Choices
from crib.notation.match import read_length
from crib.notation.text import MAX_NAME, clean_name
from crib.storage import game_changes, guest_seats, stored_game
from crib.storage.guest_people import HallPerson
from crib.storage.guest_seats import GuestSeat, SeatState
from crib.storage.people import Person, add_person
from crib.storage.stored_game import Seat, SeatKind, StoredGame
from crib.table.by_link import TableByLink
from crib.table.settings import COUNTING, MATCH, OPPONENT, TABLE, Terms, check_at_table

MOST_TABLES_EACH, MOST_TABLES = 20, 2000
"""That are open: waiting for people, or in play."""
MOST_KEPT_EACH = 2000
"""Tables of one guest's, open or finished. They are on the host's disk, outside their share."""
EMPTY = Seat("Friend", SeatKind.GUEST)


class SeatsTakenError(CribError):
    """An invitation to a table that is full."""


class Sitter(NamedTuple):
    """Whoever is taking a seat."""

    player: int
    """Their number in their own folder."""
    known_as: HallPerson


@dataclass(frozen=True, kw_only=True)
class TableOffer:
    """A table, as typed."""

    name: str | None = None
    people: int = 2
    together: bool = False
    """Whether two people are partners, where four play."""
    table: str | None = None
    counting: str | None = None
    opponent: str | None = None
    match: str | None = None
    live: bool = False
    """Whether it is for playing now. If not, everyone can take their time."""

    def game(self) -> StoredGame:
        """Return the game that is offered, with every person's seat empty."""
        if not 2 <= self.people <= 4:
            raise CribError(f"a table by link is for two to four people, not {self.people}")
        if self.together and self.people != 2:
            raise CribError("only two people can be partners against the computer")
        friends = ("", "A", "") if self.together else tuple("ABC"[: self.people - 1])
        choices = Choices(
            company=friends, table=self.table, opponent=self.opponent, counting=self.counting
        )
        table = choices.table_for(TABLE.default)
        for setting, choice in choices.remembered.items():
            check_at_table(table, setting, choice)
        opponent, counting = (
            choices.remembered.get(each, each.default) for each in (OPPONENT, COUNTING)
        )
        seats = choices.seats(Person("Host"), Terms(opponent, table, counting))
        match = MATCH.choice(self.match or MATCH.default)
        return StoredGame(
            setup=Setup(table=table, counting=counting),
            seats=tuple(seat if seat.kind is SeatKind.COMPUTER else EMPTY for seat in seats),
            match=None
            if match == MATCH.default
            else Place(stored_game.new_uid(), read_length(match), 1),
            live=self.live,
        )


def set_table(guest: Guest, offer: TableOffer) -> int:
    """Set a table for a guest who has been `named`, and return its number."""
    game, hall = offer.game(), guest.hall
    number, sitter = hall.new_number(), sitter_of(guest)
    with hall.db.transaction():
        require_room(guest, new_table=True)
        add_table(hall, game, number, [])
        _sit(guest, sitter, game.seats, number, 0)
    return number


def has_a_seat(guest: Guest, table: TableByLink) -> bool:
    return guest.id is not None and guest.id in (
        guest_seat.guest for guest_seat in table.guest_seats.values()
    )


def vacant_seat(table: TableByLink) -> int:
    for guest_seat in table.empty:
        if guest_seat.state is SeatState.VACANT:
            return guest_seat.seat
    raise SeatsTakenError("every seat at that table is taken")


def take_empty_seat(guest: Guest, table: TableByLink, seat: int) -> None:
    """Seat a guest who has been `named`. Hold the table's lock, and then settle it."""
    sitter = sitter_of(guest)
    with guest.hall.db.transaction():
        require_room(guest, new_table=False)
        _sit(guest, sitter, table.stored.seats, table.number, seat)


def withdraw(hall: Hall, table: TableByLink, seat: int) -> None:
    """Leave a table that has not begun. If they set it or were offered it, it goes for all."""
    if table.is_full:
        raise CribError("that game has begun; you can resign it")
    if seat and all(guest_seat.state is SeatState.VACANT for guest_seat in table.empty):
        with hall.db.transaction():
            guest_seats.save_seat(hall.db, GuestSeat(table.number, seat))
            game_changes.put_in_seat(hall.db, table.number, seat, EMPTY)
    else:
        game_changes.delete_game(hall.db, table.number)
    table.settle()


def add_table(hall: Hall, game: StoredGame, number: int, taken: Sequence[GuestSeat]) -> None:
    setup = replace(game.setup, seed=hall.seeds.take())
    game_changes.add_game(hall.db, replace(game, setup=setup, id=number, hints=False))
    vacant = (GuestSeat(number, at) for at, s in enumerate(game.seats) if s.kind is SeatKind.GUEST)
    for guest_seat in (*vacant, *taken):
        guest_seats.save_seat(hall.db, guest_seat)


def sitter_of(guest: Guest) -> Sitter:
    assert guest.id is not None
    known_as = enrolled(guest.hall, guest.id, guest.db, guest.person)
    return Sitter(add_person(guest.db, guest.person), known_as)


def _sit(guest: Guest, sitter: Sitter, seats: Sequence[Seat], number: int, seat: int) -> None:
    db = guest.hall.db
    game_changes.put_in_seat(db, number, seat, seat_among(sitter.known_as, seats))
    guest_seats.save_seat(db, GuestSeat(number, seat, SeatState.SEATED, guest.id, sitter.player))


def seat_among(person: HallPerson, seats: Sequence[Seat]) -> Seat:
    """Return a person's seat at a table with some others. A second Ann is Ann 2 there."""
    uid, own_name, _ = person
    others = {"you", *(each.name.casefold() for each in seats if each != EMPTY)}
    numbered = (f"{own_name[: MAX_NAME - 2]} {n}" for n in range(2, 7))
    name = next(each for each in (own_name, *numbered) if each.casefold() not in others)
    return Seat(clean_name(name), SeatKind.GUEST, uid)


def require_room(guest: Guest, *, new_table: bool) -> None:
    db = guest.hall.db
    if len(guest_seats.taken_seats(db, guest.id)) >= MOST_TABLES_EACH:
        raise LimitError(
            f"you have {MOST_TABLES_EACH} games by link open; finish or cancel one first"
        )
    if db.query("SELECT count(*) FROM chairs WHERE guest = ?", guest.id)[0][0] >= MOST_KEPT_EACH:
        raise LimitError(
            f"you have played {MOST_KEPT_EACH:,} games by link in a month, which is the most;"
            " try again in a few days"
        )
    if (
        new_table
        and db.query("SELECT count(*) FROM games WHERE status = 'playing'")[0][0] >= MOST_TABLES
    ):
        raise LimitError(f"this host has its {MOST_TABLES:,} tables open; try again later")
