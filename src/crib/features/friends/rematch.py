"""What follows a game by link: the match's next game, or a rematch."""

from dataclasses import replace

from crib.core.actions import Appoint
from crib.core.errors import CribError
from crib.core.match import Place
from crib.features.friends.guests import Guest
from crib.features.friends.hall import Hall
from crib.features.friends.seating import add_table, require_room
from crib.features.matches.scorecard import scorecard_of
from crib.storage import games, guest_seats, stored_game
from crib.storage.guest_seats import GuestSeat, SeatState
from crib.storage.stored_game import SeatKind, Status, StoredGame
from crib.table.by_link import TableByLink


def again(guest: Guest, number: int) -> int:
    """Begin the match's next game, offer a rematch, or accept one. Returns its number."""
    hall, seated = guest.hall, guest.seated(number)
    with seated.locked() as table:
        if table.stored.status is Status.PLAYING and table.is_full:
            raise CribError(f"game {number} is not over yet")
        if table.is_full and not can_play_again(hall, table.stored):
            raise CribError("somebody has left that table; invite a friend to a new one")
        following = table if table.empty else following_table(hall, table)
        following = following or _follow(guest, table, seated.seat)
        with following.lock:
            following.refresh()
            mine = following.guest_seats.get(seated.seat)
            if mine and mine.guest == guest.id and mine.state is SeatState.OFFERED:
                require_room(guest, new_table=False)
                guest_seats.set_state(hall.db, mine.game, mine.seat, SeatState.SEATED)
            following.settle()
        table.settle()
    return following.number


def following_table(hall: Hall, table: TableByLink) -> TableByLink | None:
    number = next(
        (guest_seat.next for guest_seat in table.guest_seats.values() if guest_seat.next), None
    )
    return hall.tables.get(number) if number and games.get_game(hall.db, number) else None


def match_goes_on(hall: Hall, game: StoredGame) -> bool:
    """Return whether a game's match has more to come. It ends when anyone leaves it."""
    if game.match is None:
        return False
    card = scorecard_of(hall.db, game)
    if card.status is not Status.PLAYING or card.latest.seats_given_up:
        return False
    return can_play_again(hall, card.latest)


def can_play_again(hall: Hall, game: StoredGame) -> bool:
    """Return whether a game ended with two people or more, who are all still on the host."""
    people = {at for at, seat in enumerate(game.seats) if seat.kind is SeatKind.GUEST}
    return len(people) > 1 and people <= guest_seats.seats_at(hall.db, game.id).keys()


def _follow(guest: Guest, table: TableByLink, seat: int) -> TableByLink:
    hall, last, number = guest.hall, table.stored, guest.hall.new_number()
    place = Place(stored_game.new_uid(), last.match.length, 1) if last.match else None
    state, dealer = SeatState.OFFERED, None
    if match_goes_on(hall, last):
        card = scorecard_of(hall.db, last)
        place, state, dealer = card.next_place, SeatState.SEATED, card.next_dealer
    setup = replace(last.setup, opening=() if dealer is None else (Appoint(dealer),))
    kept = [
        GuestSeat(
            number,
            at,
            SeatState.SEATED if at == seat else state,
            c.guest,
            c.player,
            muted=c.muted,
        )
        for at, c in table.guest_seats.items()
        if at in table.people
    ]
    with hall.db.transaction():
        require_room(guest, new_table=True)
        add_table(
            hall,
            StoredGame(setup=setup, seats=last.seats, match=place, live=last.live),
            number,
            kept,
        )
        guest_seats.set_next_game(hall.db, last.id, number)
    return hall.tables.get(number)
