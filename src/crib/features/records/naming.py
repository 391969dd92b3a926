"""Whom the names in a record mean."""

from collections.abc import Sequence

from crib.core.errors import CribError
from crib.notation.text import MAX_NAME
from crib.players.roster import OPPONENTS, opponent_named
from crib.storage.database import Database
from crib.storage.people import (
    NOBODY,
    Person,
    WhoAreYouError,
    every_name_of,
    namesakes,
    new_person,
    person_called,
    person_once_called,
    person_with_id,
)
from crib.storage.stored_game import Seat, SeatKind
from crib.text.words import capital


def visitor_name(name: str) -> str:
    """Return an opponent's name as it is kept, which is never that of a computer player."""
    if name.casefold() in OPPONENTS:
        return f"{name.capitalize()} (person)"
    return capital(name)[:MAX_NAME]


def written_seat(key: str, name: str, uid: str = "") -> Seat:
    """Return a seat with the name, and any person's id, that the record gives it."""
    if key == "opponent":
        return Seat(visitor_name(name), SeatKind.VISITOR, uid)
    if key == "player":
        return Seat(name, SeatKind.PLAYER, uid)
    return Seat(opponent_named(name), SeatKind.COMPUTER)


class NameBook:
    """Finds the people in the games of one import. It stores nothing."""

    def __init__(self, db: Database, asker: Person, *, former_names: bool = True) -> None:
        """`asker` has any game that names no player."""
        self._db, self.asker, self._former_names = db, asker, former_names
        self._people: dict[str, Person] = {}
        if asker.uid and asker != NOBODY:
            self._people[asker.name.casefold()] = asker
        self._by_id: dict[str, Person | None] = {}
        self._namesakes: dict[str, Person] = {}
        self._spellings: dict[Person, list[str]] = {}
        self.notes: list[str] = []
        """On each name that was taken for somebody who no longer has it."""

    def require_a_player(self, name: str) -> None:
        """Refuse a game that names no player, if it is not known who is asking either."""
        if self.asker == NOBODY and name == NOBODY.name:
            raise WhoAreYouError

    def seated(self, written: Sequence[Seat]) -> tuple[Seat, ...]:
        """Return the seats with their people. An opponent is never the game's own player."""
        own = [self._person(seat) for seat in written if seat.kind is SeatKind.PLAYER]
        if len(set(own)) < len(own):
            raise CribError("two of these players are one person, who cannot have two seats")
        seats = []
        for seat in written:
            if seat.kind is SeatKind.COMPUTER:
                seats.append(seat)
                continue
            person = self._person(seat)
            if seat.kind is SeatKind.VISITOR and person in own:
                person = self._namesake(seat.name, own)
            seats.append(Seat.of(person, seat.kind))
        return tuple(seats)

    def spellings(self, person: Person) -> list[str]:
        """Return every name by which an earlier import may have known a person, folded."""
        if not person.uid:
            return [person.name.casefold()]
        if person not in self._spellings:
            names = [person.name.casefold(), *every_name_of(self._db, person)]
            self._spellings[person] = list(dict.fromkeys(names))
        return self._spellings[person]

    def _person(self, seat: Seat) -> Person:
        """Return whom a seat means: by its id if that is known here, and otherwise by its name."""
        if seat.uid and seat.uid not in self._by_id:
            self._by_id[seat.uid] = person_with_id(self._db, seat.uid)
        if known := self._by_id.get(seat.uid):
            return known
        name = seat.name
        if name.casefold() not in self._people:
            found = person_called(self._db, name)
            if not found and self._former_names and (found := person_once_called(self._db, name)):
                self.notes.append(f"{name} is taken for {found.name}, who had that name before.")
            self._people[name.casefold()] = found or seat.person
        return self._people[name.casefold()]

    def _namesake(self, name: str, taken: Sequence[Person]) -> Person:
        if name.casefold() not in self._namesakes:
            others = (each for each in namesakes(self._db, name) if each not in taken)
            self._namesakes[name.casefold()] = next(others, None) or new_person(name)
        return self._namesakes[name.casefold()]
