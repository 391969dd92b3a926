"""What follows a game by link: the match's next game, or a rematch."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from crib.core.actions import Appoint
from crib.core.errors import CribError
from crib.core.match import Place
from crib.features.friends import seating
from crib.features.friends.guests import Guest, LimitError, enrolled
from crib.features.friends.hall import Hall
from crib.features.matches.scorecard import scorecard_of
from crib.storage import (
    friendships,
    game_changes,
    games,
    guest_news,
    guest_people,
    guest_seats,
    people,
)
from crib.storage.friendships import Friendship, TableTerms
from crib.storage.guest_seats import GuestSeat, SeatState
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame, new_uid, now
from crib.table.by_link import STAND_IN, TableByLink
from crib.text.words import listed

AFTER_A_NO = timedelta(days=1)
"""How long someone must wait to ask a friend again."""


def again(guest: Guest, number: int) -> int:
    """Begin the match's next game, offer a rematch, or accept one. Returns its number."""
    hall, seated = guest.hall, guest.seated(number)
    with seated.locked() as table:
        last = seated.side_of(table.stored)
        if table.empty:
            following = number
        elif last.status is Status.PLAYING:
            raise CribError(f"game {number} is not over yet")
        elif found := following_table(hall, table):
            following = found.number
        elif match_goes_on(hall, last):
            following = _next_of_match(guest, table, seated.seat)
        else:
            _require_company(hall, last)
            following = _offer(guest, TableTerms.of(last), seated.seat, last.id)
        table.stale = True  # A second tap must find what follows it.
    _take_seat(guest, following)
    _tell(hall, number)
    return following


def play_friend(guest: Guest, friendship: Friendship) -> int:
    """Return the number of a guest's table with a friend: one that is open, or else a new one.

    If the friend has offered it, the guest accepts.
    """
    hall = guest.hall
    if seat := open_seat_with(guest, friendship):
        _take_seat(guest, seat.game)
        return seat.game
    if is_between_games(guest, friendship):
        return again(guest, friendship.game)
    seat_at = [each.uid for each in friendship.terms.seats].index(friendship.person)
    number = _offer(guest, friendship.terms, seat_at, friendship.game)
    _take_seat(guest, number)
    _tell(hall, friendship.game)
    return number


def leave(guest: Guest, number: int) -> None:
    """Leave a table that has not begun. If it was on offer, those who wanted it are told."""
    db, seated = guest.hall.db, guest.seated(number)
    with seated.locked() as table:
        seats, states = table.stored.seats, table.guest_seats
        own = seats[seated.seat]
        if states[seated.seat].state is SeatState.OFFERED:
            for at, keen in states.items():
                if keen.state is SeatState.SEATED and keen.guest is not None:
                    friendships.note_declined(db, seats[at].uid, own.uid)
                    guest_news.add_news(db, keen.guest, number, f"{own.name} said no to a rematch.")
        seating.withdraw(guest.hall, table, seated.seat)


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
    return not _who_has_left(hall, card.latest)


def can_play_again(hall: Hall, game: StoredGame) -> bool:
    """Return whether two or more of the people who ended a game are still on the host."""
    guests = sum(seat.kind is SeatKind.GUEST for seat in game.seats)
    return guests - len(_who_has_left(hall, game)) > 1


def is_between_games(guest: Guest, friendship: Friendship) -> bool:
    """Return whether the last game with a friend was of a match that awaits its next."""
    hall = guest.hall
    seat = guest_seats.seat_of(hall.db, guest.id, friendship.game)
    if seat is None or (seat.next and games.get_game(hall.db, seat.next)):
        return False
    return match_goes_on(hall, games.numbered_game(hall.db, seat.game))


def open_seat_with(guest: Guest, friendship: Friendship) -> GuestSeat | None:
    """Return a guest's seat at the newest open table that they share with a friend."""
    both = {friendship.person, friendship.friend}
    return next((seat for seat, ids in _open_seats(guest) if both <= ids), None)


def _open_seats(guest: Guest) -> Iterator[tuple[GuestSeat, set[str]]]:
    """Yield a guest's seat at each open table, newest first, with the ids of its people."""
    db = guest.hall.db
    for seat in guest_seats.seats_in_play(db, guest.id):
        if game := games.get_game(db, seat.game):
            yield seat, {each.uid for each in game.seats if each.kind is SeatKind.GUEST}


def must_wait(friendship: Friendship) -> bool:
    """Return whether the friend has said no too lately to be asked again."""
    return friendship.declined is not None and now() - friendship.declined < AFTER_A_NO


def _who_has_left(hall: Hall, game: StoredGame) -> list[Seat]:
    """Return a game's people who have left the host. One who is leaving loses the seat first."""
    held = guest_seats.seats_at(hall.db, game.id)
    return [
        seat
        for at, seat in enumerate(game.seats)
        if seat.kind is SeatKind.GUEST
        and not (at in held and guest_people.hall_person(hall.db, seat.uid))
    ]


def _require_company(hall: Hall, game: StoredGame) -> None:
    """Refuse a rematch with nobody but people who have gone."""
    if can_play_again(hall, game):
        return
    if gone := [seat.name for seat in _who_has_left(hall, game)]:
        have = "has" if len(gone) == 1 else "have"
        raise CribError(f"{listed(gone)} {have} left this host, so there can be no rematch")
    raise CribError("somebody has left that table; invite a friend to a new one")


def _next_of_match(guest: Guest, table: TableByLink, seat: int) -> int:
    """Set the match's next table. It begins at once, unless somebody has no room for it."""
    hall, last, number = guest.hall, table.stored, guest.hall.new_number()
    card = scorecard_of(hall.db, last)
    opening = () if card.next_dealer is None else (Appoint(card.next_dealer),)
    game = StoredGame(
        setup=replace(last.setup, opening=opening),
        seats=last.seats,
        match=card.next_place,
        live=last.live,
    )
    with hall.db.transaction():
        seating.require_room(guest, new_table=True)
        kept = []
        for at, old in table.guest_seats.items():
            if at in table.people:
                taken = len(guest_seats.taken_seats(hall.db, old.guest))
                sits = at == seat or taken < seating.MOST_TABLES_EACH
                state = SeatState.SEATED if sits else SeatState.OFFERED
                kept.append(GuestSeat(number, at, state, old.guest, old.player, muted=old.muted))
        seating.add_table(hall, game, number, kept)
        guest_seats.set_next_game(hall.db, last.id, number)
    return number


def _offer(guest: Guest, terms: TableTerms, seat: int, last: int) -> int:
    """Set a table on some terms, unless its people have one already. Returns its number.

    The guest has `seat`, and `last` is the game that it follows.
    """
    hall, db, own = guest.hall, guest.hall.db, terms.seats[seat].uid
    number, player = hall.new_number(), _own_player(guest, own)
    with db.transaction():  # So that two friends who ask at once get one table.
        seats = _seats_today(hall, terms)
        ids = [each.uid for each in seats if each.uid]
        theirs = [each.game for each, there in _open_seats(guest) if there == set(ids)]
        if theirs:
            number = theirs[0]
        else:
            _require_welcome(hall, own, seats)
            seating.require_room(guest, new_table=True)
            kept = [_kept_seat(hall, number, at, seats) for at, s in enumerate(seats) if s.uid]
            place = Place(new_uid(), terms.match, 1) if terms.match else None
            game = StoredGame(setup=terms.setup, seats=seats, match=place, live=terms.live)
            seating.add_table(hall, game, number, kept)
            mine = next(each for each in kept if each.seat == seat)
            guest_seats.save_seat(
                db, mine._replace(state=SeatState.SEATED, guest=guest.id, player=player)
            )
            friendships.forget_declined(db, ids)
        guest_seats.set_next_game(db, last, number)
    return number


def _seats_today(hall: Hall, terms: TableTerms) -> tuple[Seat, ...]:
    """Return the seats with the names that their people have now, and a computer for any gone."""
    seats: list[Seat] = []
    for seat in terms.seats:
        if seat.kind is SeatKind.COMPUTER:
            seats.append(seat)
        elif person := guest_people.hall_person(hall.db, seat.uid):
            seats.append(seating.seat_among(person, [*seats, *filter(_is_computer, terms.seats)]))
        else:
            seats.append(STAND_IN)
    return tuple(seats)


def _is_computer(seat: Seat) -> bool:
    return seat.kind is SeatKind.COMPUTER


def _kept_seat(hall: Hall, number: int, at: int, seats: tuple[Seat, ...]) -> GuestSeat:
    """Return a seat on offer. Remarks stay off for someone who turned off any of these people's."""
    uid = seats[at].uid
    with_each = (friendships.friendship(hall.db, uid, other.uid) for other in seats)
    muted = any(each and each.muted for each in with_each)
    guest = guest_people.guest_of(hall.db, uid)
    return GuestSeat(number, at, SeatState.OFFERED, guest, muted=muted)


def _require_welcome(hall: Hall, own: str, seats: tuple[Seat, ...]) -> None:
    for seat in seats:
        if (friendship := friendships.friendship(hall.db, own, seat.uid)) and must_wait(friendship):
            raise LimitError(f"{seat.name} said no to a rematch; you can ask again after a day")


def _take_seat(guest: Guest, number: int) -> None:
    """Accept any seat that a table keeps for a guest, and tell everyone at it."""
    db = guest.hall.db
    with (table := guest.hall.tables.get(number)).lock:
        table.refresh()
        mine = guest_seats.seat_of(db, guest.id, number)
        if mine and mine.state is SeatState.OFFERED:
            seats = table.stored.seats
            uid, others = seats[mine.seat].uid, seats[: mine.seat] + seats[mine.seat + 1 :]
            player = mine.player or _own_player(guest, uid)
            with db.transaction():
                seating.require_room(guest, new_table=False)
                if person := guest_people.hall_person(db, uid):
                    seat = seating.seat_among(person, others)
                    game_changes.put_in_seat(db, number, mine.seat, seat)
                guest_seats.save_seat(db, mine._replace(state=SeatState.SEATED, player=player))
        table.settle()


def _own_player(guest: Guest, uid: str) -> int:
    """Return the number in a guest's folder of their player with a hall's id, and note their name.

    If that player has been removed, it is whoever is asking.
    """
    assert guest.id is not None
    own = guest_people.own_id(guest.hall.db, guest.id, uid)
    person = (people.person_with_id(guest.db, own) if own else None) or guest.person
    number = people.add_person(guest.db, person)
    enrolled(guest.hall, guest.id, guest.db, people.people_numbered(guest.db, [number])[number])
    return number


def _tell(hall: Hall, number: int) -> None:
    """Have a table look for what follows it, unless it has been cleared away."""
    if games.get_game(hall.db, number):
        with (table := hall.tables.get(number)).lock:
            table.settle()
