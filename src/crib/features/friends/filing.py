"""Copying each finished game by link into its guests' own folders, and so their careers."""

from dataclasses import replace

from crib.features.friends.guests import Guest
from crib.features.friends.rematch import match_goes_on
from crib.features.joining.games import join_game
from crib.features.joining.versions import Version
from crib.features.matches.scorecard import close_match, open_match, scorecard_of
from crib.features.records.naming import visitor_name
from crib.storage import friendships, games, guest_people, guest_seats, people
from crib.storage.families import move_rows
from crib.storage.guest_seats import GuestSeat
from crib.storage.people import Person
from crib.storage.stored_game import Seat, SeatKind, StoredGame


def file_games(guest: Guest) -> None:
    """Copy a guest's finished games to their folder. A kill at any point only puts it off."""
    for guest_seat in reversed(guest_seats.unfiled_seats(guest.hall.db, guest.id)):
        _file(guest, guest_seat)
        guest_seats.mark_filed(guest.hall.db, guest_seat.game, guest_seat.seat)


def _file(guest: Guest, guest_seat: GuestSeat) -> None:
    db, game = guest.db, games.numbered_game(guest.hall.db, guest_seat.game)
    friendships.note_game(guest.hall.db, game, guest_seat.seat, muted=guest_seat.muted)
    made = move_rows(guest.hall.db, game)
    goes_on = _is_still_in_match(guest, game)
    with db.transaction():
        ours = replace(game, seats=_seats(guest, game, guest_seat), seat=guest_seat.seat)
        _, copy = join_game(db, Version(ours, made), number=game.id)
        if copy.match:
            close_match(db, copy.match.uid)
            if goes_on:
                open_match(db, copy.match.uid)
    for listener in guest.home.listeners():
        listener.ended(copy)


def _is_still_in_match(guest: Guest, game: StoredGame) -> bool:
    """Return whether a game's match goes on, and the guest's seat in it has not moved."""
    if not match_goes_on(guest.hall, game):
        return False
    latest = scorecard_of(guest.hall.db, game).latest
    return guest_seats.seat_of(guest.hall.db, guest.id, latest.id) is not None


def _seats(guest: Guest, game: StoredGame, own_seat: GuestSeat) -> tuple[Seat, ...]:
    """Return a game's seats as the guest's folder is to have them."""
    own = _own_player(guest, own_seat, game.seats[own_seat.seat].name)
    seats, seated = list(game.seats), [own]
    seats[own_seat.seat] = Seat.of(own)
    for at, seat in enumerate(seats):
        if seat.kind is SeatKind.GUEST:
            friend = _friend(guest, seat)
            if any(map(friend.is_same, seated)):  # The guest has merged two who now sat together.
                friend = people.new_person(visitor_name(seat.name))
            seated.append(friend)
            seats[at] = Seat.of(friend, SeatKind.VISITOR)
    return tuple(seats)


def _own_player(guest: Guest, own_seat: GuestSeat, name: str) -> Person:
    """Return who took the seat, though renamed or merged since. If removed, they come back."""
    found = people.people_numbered(guest.db, [own_seat.player] if own_seat.player else [])
    return next(iter(found.values()), Person(name))


def _friend(guest: Guest, seat: Seat) -> Person:
    """Return another guest's player, under their new name if they have changed it."""
    db, in_hall = guest.db, guest_people.hall_person(guest.hall.db, seat.uid)
    name = visitor_name(in_hall.name if in_hall else seat.name)
    known = people.person_with_id(db, seat.uid)
    if known is None:
        return Person(name, seat.uid)
    # A name that this guest has given them since then stays, and so does a player's own.
    is_newer = in_hall is not None and in_hall.named > people.when_named(db, known)
    if is_newer and not people.plays_here(db, known):
        people.rename_person(db, known, name)
    return known
