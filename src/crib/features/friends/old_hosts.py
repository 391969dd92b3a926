"""Working out who played whom, on a host whose guests' folders knew their friends only by name.

A game by link has the same number and id in the hall and in each of its guests' folders, and in
each folder the guest's own seat is a player's. That says who everybody else's visitor was.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from crib.features.friends.guests import enrolled
from crib.features.friends.hall import OWNER, Hall
from crib.features.records.naming import visitor_name
from crib.storage import friendships, game_changes, games, guest_people, guest_seats, moves, people
from crib.storage.database import DamagedFileError, Database
from crib.storage.folder import PLAY_HISTORY
from crib.storage.migrations import PLAY_SCHEMA
from crib.storage.people import Person
from crib.storage.stored_game import Seat, SeatKind, Status, StoredGame
from crib.storage.summaries import summarise_game


class SeatOfGame(NamedTuple):
    number: int
    uid: str
    seat: int


Sitters = dict[SeatOfGame, str]
"""The id that the hall has given to whoever had each seat."""


def sort_out_people(hall: Hall) -> None:
    """Give the friends in each old folder their ids. After a kill it goes on where it stopped."""
    if not (waiting := guest_people.guests_to_sort_out(hall.db)):
        return
    sitters: Sitters = {}
    for guest in guest_seats.guest_numbers(hall.db):
        with suppress(DamagedFileError), _play_history(hall, guest) as db:
            sitters |= _own_seats(hall, guest, db)
            sitters |= _reseat_in_the_hall(hall, guest, db)
    for guest in waiting:
        with suppress(DamagedFileError), _play_history(hall, guest) as db, db.transaction():
            _reseat_visitors(db, sitters)
            _note_friendships(hall, db, sitters)
        guest_people.mark_sorted_out(hall.db, guest)


@contextmanager
def _play_history(hall: Hall, guest: int) -> Iterator[Database]:
    if guest == OWNER and hall.owner:
        yield hall.owner.db
        return
    with closing(Database(hall.folder_of(guest) / PLAY_HISTORY, PLAY_SCHEMA, create=False)) as db:
        yield db


def _games_with_visitors(db: Database) -> list[StoredGame]:
    return [
        game
        for game in games.games_from_the_start(db)
        if game.setup.seed is not None and any(s.kind is SeatKind.VISITOR for s in game.seats)
    ]


def _own_seats(hall: Hall, guest: int, db: Database) -> Sitters:
    """Return the seats that a guest's players had, by their own copies of the games."""
    found, ids = {}, dict[Person, str]()
    for game in _games_with_visitors(db):
        if game.person not in ids:
            ids[game.person] = enrolled(hall, guest, db, game.person).uid
        found[SeatOfGame(game.id, game.uid, game.seat)] = ids[game.person]
    return found


def _reseat_in_the_hall(hall: Hall, guest: int, db: Database) -> Sitters:
    """Put a guest's players in their seats at the tables that the hall still has."""
    found = {}
    for seat in guest_seats.every_seat_of(hall.db, guest):
        own = people.people_numbered(db, [seat.player or 0]).get(seat.player or 0)
        game = games.numbered_game(hall.db, seat.game)
        if own and game.seats[seat.seat].kind is SeatKind.GUEST:
            uid = enrolled(hall, guest, db, own).uid
            game_changes.put_in_seat(
                hall.db, game.id, seat.seat, game.seats[seat.seat]._replace(uid=uid)
            )
            found[SeatOfGame(game.id, game.uid, seat.seat)] = uid
    return found


def _reseat_visitors(db: Database, sitters: Sitters) -> None:
    """Put each friend in the seats that were filed under their name."""
    turned_out = defaultdict[Person, set[str]](set)
    names: dict[str, str] = {}
    found = _games_with_visitors(db)
    old_names = {
        seat.person: people.name_of(db, seat.person)
        for game in found
        for seat in game.seats
        if seat.kind is SeatKind.VISITOR
    }
    for game in found:
        with suppress(DamagedFileError):  # A game that cannot be read stays as it is.
            moves.load_moves(db, game)
            for at, seat in enumerate(game.seats):
                uid = sitters.get(SeatOfGame(game.id, game.uid, at))
                if seat.kind is SeatKind.VISITOR and uid and uid != seat.uid:
                    names[uid] = visitor_name(old_names[seat.person])
                    game_changes.put_in_seat(db, game.id, at, Seat(names[uid], seat.kind, uid))
                    summarise_game(db, games.numbered_game(db, game.id))
                    turned_out[seat.person].add(uid)
    people.forget_unseated(db)
    for uid, name in names.items():
        if people.name_of(db, Person(name, uid)) != name:
            people.rename_person(db, Person(name, uid), name)
    for visitor, uids in turned_out.items():
        if len(uids) == 1:
            _keep_one_record(db, visitor, Person("", uids.pop()))


def _note_friendships(hall: Hall, db: Database, sitters: Sitters) -> None:
    """Let a guest offer a rematch to those whom they played before the hall kept note of it."""
    with hall.db.transaction():
        for game in _games_with_visitors(db):
            ids = [sitters.get(SeatOfGame(game.id, game.uid, at)) for at in range(len(game.seats))]
            seats = tuple(s._replace(uid=uid or "") for s, uid in zip(game.seats, ids, strict=True))
            if game.status is Status.FINISHED:
                friendships.note_game(hall.db, replace(game, seats=seats), game.seat)


def _keep_one_record(db: Database, visitor: Person, friend: Person) -> None:
    """Keep a friend's games at a real table with their games by link, as they were before."""
    still_here = people.numbers_of(db, visitor) and not people.plays_here(db, visitor)
    if still_here and not games.first_shared_game(db, visitor, friend):
        people.merge_people(db, visitor, friend)
