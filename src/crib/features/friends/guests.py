"""Who is asking of a host: a guest in their own folder, or in their seat at a table by link."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from crib.core.errors import CribError
from crib.features.friends import register
from crib.features.friends.hall import OWNER, Hall
from crib.notation.text import clean_name
from crib.storage import guest_people, guest_seats, people, seat_moves
from crib.storage.database import Database
from crib.storage.games import NoSuchGameError
from crib.storage.guest_people import HallPerson
from crib.storage.guest_seats import SeatState
from crib.storage.people import Person
from crib.storage.stored_game import StoredGame, now
from crib.table.by_link import TableByLink
from crib.table.home import Home
from crib.table.people import person_meant, usual_person
from crib.table.session import Session, sign_in
from crib.table.window import Window
from crib.text.words import capital

MOST_GUESTS = 5000
NO_HOST = (
    "two people can share this screen, but playing by link needs a host: a computer that runs Crib"
    " for you both. Its owner starts it with crib host, or crib serve --network at home"
)


class LimitError(CribError):
    """One of a host's stated limits has been reached."""


class StrangerError(CribError):
    """A visitor who has given no name asked for something that must be kept."""

    def __init__(self) -> None:
        super().__init__("give your name first, on the Play page")


@dataclass(frozen=True, kw_only=True)
class Guest(Session):
    """A visitor of a host, in a data folder of their own."""

    hall: Hall
    id: int | None
    """None for a stranger."""
    address: str = ""
    """Of the host's page, as links should have it."""
    key: str = ""
    """That of the cookie which they sent, if they sent one."""
    cookies: list[str] = field(default_factory=list)
    """A route adds to it the key by which this browser is to be known from now on."""
    _seats: dict[int, HallSession] = field(default_factory=dict)
    """A guest lasts for one request, which asks for its seat several times."""

    @classmethod
    def of(cls, hall: Hall, guest: int | None, address: str = "", key: str = "") -> Guest:
        home = hall.home_of(guest)
        return cls(home, usual_person(home.db), hall=hall, id=guest, address=address, key=key)

    def at(self, number: int) -> Session:
        if number in self._seats:
            return self._seats[number]
        if guest_seat := guest_seats.seat_of(self.hall.db, self.id, number):
            if guest_seat.state is SeatState.REPLACED:
                raise NoSuchGameError(
                    f"the computer has taken your seat in game {number}, so you cannot go back to"
                    " that game. It does not count in your career"
                )
            table = self.hall.tables.get(number)
            self._seats[number] = HallSession(
                home=self.home,
                hall=self.hall,
                person=table.stored.seats[guest_seat.seat].person,
                table=table,
                seat=guest_seat.seat,
            )
        return self._seats.get(number, self)

    def game(self, number: int | str) -> StoredGame:
        try:
            return super().game(number)
        except NoSuchGameError as error:
            for move in seat_moves.seats_lost(self.hall.db, self.id):
                if str(move.game) == str(number):
                    raise NoSuchGameError(seat_has_moved(move)) from None
            # People pass on the address of the table, which is no invitation.
            raise NoSuchGameError(
                f"{error}; to sit at a friend's table, open their invitation or your private link"
            ) from None

    def seated(self, number: int) -> HallSession:
        if not isinstance(found := self.at(number), HallSession):
            raise NoSuchGameError(f"you have no seat at a table by link numbered {number}")
        return found

    def windows_in_play(self) -> list[Window]:
        playing = guest_seats.taken_seats(self.hall.db, self.id)
        return [Window(self.hall.tables.get(c.game), seats=[c.seat]) for c in playing]

    def named(self, name: str | None) -> Guest:
        """Return this guest, signed in under the name that they gave on an invitation.

        A name that no player of theirs has renames the one who is asking. On the owner's computer,
        which a household shares, it is somebody new.
        """
        if name is None and self.id is None:
            raise StrangerError
        db, person = self.db, self.person
        with db.transaction():
            if name is not None:
                meant = person_meant(db, name)
                is_known = is_a_visitor(self) and people.plays_here(db, person)
                if not is_known or people.plays_here(db, meant):
                    person = meant
                else:
                    people.rename_person(db, person, capital(clean_name(name)))
            return replace(self, person=sign_in(self.home, person).person)


@dataclass(frozen=True, kw_only=True)
class HallSession(Session):
    """A guest in their seat at a table by link. It reads the hall, but only for that table."""

    hall: Hall
    table: TableByLink
    seat: int

    @property
    def db(self) -> Database:
        return self.hall.db

    def table_of(self, number: int) -> TableByLink:
        return self.table

    def game(self, number: int | str) -> StoredGame:
        if number != self.table.number:
            return super().game(number)
        with self.locked() as table:
            return self.side_of(table.stored)

    def side_of(self, game: StoredGame) -> StoredGame:
        if game.id != self.table.number:
            raise NoSuchGameError(f"there is no game {game.id}")
        return replace(game, seat=self.seat)

    def window(self, number: int, version: int | None = None, holder: int | None = None) -> Window:
        return Window(self.table, version, seats=[self.seat])

    def has_seat(self, game: StoredGame) -> bool:
        return True

    @contextmanager
    def locked(self) -> Iterator[TableByLink]:
        """Hold the table's lock, and yield the table as it stands."""
        with self.table.lock:
            self.table.refresh()
            yield self.table


def seat_has_moved(move: seat_moves.SeatMove) -> str:
    """Tell a guest where their seat has gone."""
    return (
        f"{move.let_in_by} let another browser into your seat in game {move.game}, during deal"
        f" {move.deal}. If that was you, carry on there. If it was not, somebody else has seen your"
        " cards. The game will not count in your career here"
    )


def require_name(name: str | None) -> None:
    """Refuse a stranger who gives no name, or one that will not do."""
    if name is None:
        raise StrangerError
    clean_name(name)


def is_a_visitor(session: Session) -> bool:
    """Return whether they are on somebody else's computer."""
    return isinstance(session, Guest) and session.id != OWNER


def kept_home(session: Session) -> Home:
    """Return a session's data folder, unless they are a host's stranger, who has none."""
    if isinstance(session, Guest) and session.id is None:
        raise StrangerError
    return session.home


def as_guest(session: Session) -> Guest:
    if not isinstance(session, Guest):
        raise CribError(NO_HOST)
    return session


def enrolled(hall: Hall, guest: int, db: Database, person: Person) -> HallPerson:
    """Return who a player in a guest's play history is to the other guests."""
    own_ids = [each.uid for each in (person, *people.merged_into(db, person))]
    return guest_people.enrol(hall.db, guest, own_ids, people.name_of(db, person))


def admit(hall: Hall) -> int:
    """Add a guest to the register, and return their number.

    A backup that is copied over a host leaves the folders of the guests who came after it. Their
    numbers are passed over.
    """
    with hall.db.transaction():
        if hall.db.query("SELECT count(*) FROM guests")[0][0] >= MOST_GUESTS:
            raise LimitError(f"this host has its {MOST_GUESTS:,} guests, and can take no more")
        while True:
            ((guest,),) = hall.db.query(
                "INSERT INTO guests VALUES (NULL, ?) RETURNING id", now().isoformat()
            )
            if not hall.folder_of(guest).exists():
                register.note_visits(hall.db, [guest])
                return int(guest)
            hall.db.query("DELETE FROM guests WHERE id = ?", guest)
