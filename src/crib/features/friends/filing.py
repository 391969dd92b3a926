"""Copying each finished game by link into its guests' own folders, and so their careers."""

from dataclasses import replace

from crib.features.career.summary import record_game
from crib.features.friends.guests import Guest
from crib.features.matches.scorecard import close_match, open_match
from crib.features.records.importing import visitor_named, visitor_spellings
from crib.storage import games, guest_seats, moves
from crib.storage.games import Seat, SeatKind
from crib.storage.guest_seats import GuestSeat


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
        named = db.query("SELECT name FROM players WHERE id = ?", guest_seat.player)
        own, spellings = Seat(named[0][0] if named else guest.player), visitor_spellings(db)
        seats = tuple(
            own
            if at == guest_seat.seat
            else seat
            if seat.kind is SeatKind.COMPUTER
            else visitor_named(seat.name, spellings)
            for at, seat in enumerate(game.seats)
        )
        copy = moves.add_whole_game(db, replace(game, seats=seats, seat=guest_seat.seat), made)
        record_game(db, copy, moves.events_of(made))
        if copy.match:
            # Against computers alone, it could be taken up here as well as in the hall.
            close_match(db, copy.match.uid)
            if not copy.against_computer:
                open_match(db, copy.match.uid)
    for listener in guest.home.listeners():
        listener.ended(copy)
