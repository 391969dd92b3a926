"""Where an invitation leads: to an empty seat, back into a seat, or to a guest's current game."""

from typing import NamedTuple

from crib.features.friends import keys, letting_back, seating
from crib.features.friends.guests import Guest
from crib.features.friends.hall import OWNER
from crib.features.friends.seating import EMPTY, SeatsTakenError
from crib.features.new_game import words
from crib.storage import games, guest_people, guest_seats, seat_moves
from crib.storage.games import NoSuchGameError
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.table.by_link import TableByLink
from crib.text.words import listed

CLOSED = (
    "that invitation has expired or been withdrawn, or its link is cut short;"
    " ask your friend for a new one"
)


class SeatOffered(NamedTuple):
    """What an invitation offers someone who has no seat at its table."""

    lines: list[str]
    seated: list[str]
    """The names of the people who are there, one of whom may be asking from another browser."""
    back_as: str | None = None
    """The name of whoever it lets back into their seat."""


def look(guest: Guest, token: str) -> int | SeatOffered:
    """Return the number of the game that an invitation leads a guest to, or else its offer."""
    invite, table = _find(guest, token)
    with table.lock:
        table.refresh()
        if not seating.has_a_seat(guest, table):
            lets_back = invite.is_open and invite.seat is not None
            if lets_back or not seat_moves.seat_lost(guest.hall.db, guest.id, table.number):
                return _offer(guest, table, invite)
            return table.number  # Its page says where their seat has gone.
    return _current_game(guest, table.number)


def accept(guest: Guest, token: str, name: str | None, attempt: str | None) -> tuple[Guest, int]:
    """Seat a guest as an invitation offers. Twice is as once.

    It returns the guest under that name, and the table's number. `attempt` is a secret of a new
    guest's browser, by which it can ask for the cookie if the answer is lost.
    """
    db, (_, table) = guest.hall.db, _find(guest, token)
    with table.lock:
        table.refresh()
        if not seating.has_a_seat(guest, table):
            invite, _ = _find(guest, token)  # Somebody may have used it meanwhile.
            seat = _seat_for(guest, table, invite)
            if attempt and not guest.key and guest.id is not None and guest.id != OWNER:
                if keys.guest_of_attempt(db, attempt) is not None:
                    raise SeatsTakenError("you have a seat at that table already")
                keys.note_attempt(db, guest.id, attempt)
            guest, before = guest.named(name), table.guest_seats[seat].guest
            if invite.seat is None:
                seating.take_empty_seat(guest, table, seat)
            else:
                letting_back.take_seat(guest, table, invite)
            table.settle()
            letting_back.tell_whoever_had_it(guest.hall, table, before)
            return guest, table.number
    return guest, _current_game(guest, table.number)


def _find(guest: Guest, token: str) -> tuple[keys.Invite, TableByLink]:
    if (invite := keys.invite_with(guest.hall.db, token)) is None:
        raise NoSuchGameError(CLOSED)
    return invite, guest.hall.tables.get(invite.game)


def _seat_for(guest: Guest, table: TableByLink, invite: keys.Invite) -> int:
    """Return the seat that an invitation gives, or say why it gives none."""
    if not invite.is_open:
        raise NoSuchGameError(CLOSED)
    if invite.seat is None:
        return seating.vacant_seat(table)
    if invite.from_seat not in table.people:  # Whoever made it has left the table.
        raise NoSuchGameError(CLOSED)
    letting_back.require_movable(guest.hall, table, invite.seat, invite.from_seat)
    return invite.seat


def _offer(guest: Guest, table: TableByLink, invite: keys.Invite) -> SeatOffered:
    seat, game = _seat_for(guest, table, invite), table.stored
    if invite.from_seat is None:
        lines = [f"{game.seats[0].name} invites you to a game of cribbage.", words.terms(game)]
        seated = [each for each in game.seats if each.kind is SeatKind.GUEST and each != EMPTY]
        return SeatOffered(lines + _sides(game, seat), [each.name for each in seated])
    name = game.seats[seat].name
    lines = [
        f"{game.seats[invite.from_seat].name} is letting {name} back into a game of cribbage.",
        "Take the seat only if it was yours. The browser that has it now could see its cards,"
        " and will be told that the seat has moved.",
    ]
    known_as = guest_people.hall_person(guest.hall.db, game.seats[seat].uid)
    return SeatOffered(lines, [], known_as.name if known_as else name)


def _sides(game: StoredGame, seat: int) -> list[str]:
    """Say whom a newcomer in that seat plays with and against, where more than two play."""
    if len(game.seats) == 2:
        return []
    side = game.rules.side
    others = [at for at in range(len(game.seats)) if at != seat]
    partners = [at for at in others if side(at) == side(seat)]
    against = _people(game, [at for at in others if at not in partners])
    if not partners:
        return [f"You play against {against}."]
    return [f"Your partner is {_people(game, partners)}. You play against {against}."]


def _people(game: StoredGame, places: list[int]) -> str:
    seats = [game.seats[at] for at in places]
    names = [seat.name for seat in seats if seat.kind is SeatKind.GUEST and seat != EMPTY]
    if any(seat.kind is SeatKind.COMPUTER for seat in seats):
        names.append("the computer")
    if empty := seats.count(EMPTY):
        names.append("someone who has yet to join" if empty == 1 else "two who have yet to join")
    return listed(names)


def _current_game(guest: Guest, number: int) -> int:
    """Return the latest game that followed from one of a guest's, or that its people play now."""
    db = guest.hall.db
    seat = guest_seats.seat_of(db, guest.id, number)
    while seat and seat.next and (later := guest_seats.seat_of(db, guest.id, seat.next)):
        seat, number = later, later.game
    if games.numbered_game(db, number).status is Status.PLAYING:
        return number

    def guests_at(game: int) -> set[int | None]:
        return {each.guest for each in guest_seats.seats_at(db, game).values()}

    playing = (each.game for each in guest_seats.seats_in_play(db, guest.id))
    return next((game for game in playing if guests_at(game) == guests_at(number)), number)
