"""Copying each finished game by link into its guests' own folders, and so their careers."""

from dataclasses import replace

from crib.features.friends.guests import Guest
from crib.features.matches.scorecard import close_match, open_match
from crib.features.records.naming import NameBook, visitor_name
from crib.storage import games, guest_seats, moves
from crib.storage.games import Seat, SeatKind
from crib.storage.guest_seats import GuestSeat
from crib.storage.people import NOBODY, Person, people_numbered
from crib.storage.summaries import record_game


def file_games(guest: Guest) -> None:
    """Copy a guest's finished games to their folder. A kill at any point only puts it off."""
    for guest_seat in reversed(guest_seats.unfiled_seats(guest.hall.db, guest.id)):
        _file(guest, guest_seat)
        guest_seats.mark_filed(guest.hall.db, guest_seat.game, guest_seat.seat)


def _file(guest: Guest, guest_seat: GuestSeat) -> None:
    db, game = guest.db, games.numbered_game(guest.hall.db, guest_seat.game)
    made = moves.load_moves(guest.hall.db, game)
    with db.transaction():
        if games.game_with_uid(db, game.uid):
            return
        # The player may have been renamed since, or merged into another.
        numbers = [guest_seat.player] if guest_seat.player else []
        own = next(iter(people_numbered(db, numbers).values()), guest.person)
        if own == NOBODY:  # They were removed, and it is not yet known who plays instead.
            own = Person(game.seats[guest_seat.seat].name)
        written = [
            seat
            if seat.kind is SeatKind.COMPUTER
            else Seat(visitor_name(seat.name), SeatKind.VISITOR)
            for seat in game.seats
        ]
        written[guest_seat.seat] = Seat.of(own)
        seats = NameBook(db, own).seated(written)
        copy = moves.add_whole_game(db, replace(game, seats=seats, seat=guest_seat.seat), made)
        record_game(db, copy, moves.events_of(made))
        if copy.match:
            # Against computers alone, it could be taken up here as well as in the hall.
            close_match(db, copy.match.uid)
            if not copy.against_computer:
                open_match(db, copy.match.uid)
    for listener in guest.home.listeners():
        listener.ended(copy)
