"""Whom the names in a record mean."""

import unicodedata
from collections.abc import Mapping, Sequence

from crib.core.errors import CribError
from crib.notation.text import MAX_NAME, clean_name
from crib.players.roster import OPPONENTS, opponent_named
from crib.storage.database import Database
from crib.storage.people import (
    NOBODY,
    Person,
    WhoAreYouError,
    every_name_of,
    name_of,
    namesakes,
    new_person,
    person_called,
    person_once_called,
    person_with_id,
)
from crib.storage.stored_game import Seat, SeatKind
from crib.text.words import capital

NEW_PERSON = "new"
"""Says that a name means somebody who is not here yet, even if another has that name."""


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


def are_seated_alike(written: Sequence[Seat], stored: Sequence[Seat]) -> bool:
    """Return whether each name in a record stands for one of a stored game's people, by seat."""
    same_kinds = [seat.kind for seat in written] == [seat.kind for seat in stored]
    return same_kinds and len({seat.name.casefold() for seat in written}) == len(set(stored))


class NameBook:
    """Finds the people in the games of one import. It stores nothing."""

    def __init__(self, db: Database, asker: Person, *, former_names: bool = True) -> None:
        """`asker` has any game that names no player."""
        self._db, self.asker, self._former_names = db, asker, former_names
        self._people: dict[str, Person] = {}
        if asker.uid and asker != NOBODY:
            self._people[asker.name.casefold()] = asker
        self._newcomers: dict[str, Person] = {}
        self._by_id: dict[str, Person | None] = {}
        self._namesakes: dict[str, Person] = {}
        self._spellings: dict[Person, list[str]] = {}
        self.notes: list[str] = []
        """On each name that was taken for somebody who does not have it."""
        self._chosen: dict[str, Person] = {}
        self._strangers: set[Person] = set()
        self.meanings: dict[str, tuple[str, Person]] = {}
        """Each name that has come up, folded, with how it was first written and whom it means."""

    def choose(self, chosen: Mapping[str, str]) -> None:
        """Say who some names are: each a person's label or id, a new name, or `NEW_PERSON`."""
        for name, typed in chosen.items():
            if typed != NEW_PERSON:
                other = visitor_name(clean_name(typed))
                person = person_called(self._db, typed) or self._called(Person(other))
            elif person_called(self._db, name):
                person = new_person(capital(clean_name(name)))
                self._strangers.add(person)
            else:
                person = Person(capital(clean_name(name)))
            self._chosen[name.casefold()] = person

    def recall(self, name: str, person: Person) -> bool:
        """Take a name for whom an earlier import took it, and return whether that is a change.

        What the user has chosen stands, but a namesake is made only once.
        """
        chosen = self._chosen.get(name.casefold())
        if chosen in self._strangers and name_of(self._db, person).casefold() == name.casefold():
            chosen = None
        if chosen or self.meanings[name.casefold()][1] == person:
            return False
        self._chosen[name.casefold()] = person
        self.meanings[name.casefold()] = name, person
        self.notes.append(f"{name} is taken for {person.name}, as in the games that are here.")
        return True

    def recall_seats(self, written: Sequence[Seat], stored: Sequence[Seat]) -> None:
        """Take the people of an exported game for those who have their seats in it here."""
        if not are_seated_alike(written, stored):
            return
        for seat, taken in zip(written, stored, strict=True):
            if seat.uid and not self._by_id.get(seat.uid):  # A known id leaves no doubt.
                self.recall(seat.name, taken.person)

    def has_a_stranger(self, seats: Sequence[Seat]) -> bool:
        """Return whether any seat has a new person whose name somebody here has too."""
        return bool(self._strangers) and any(seat.person in self._strangers for seat in seats)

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
                self._require_two_people(seat, written)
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
        folded = seat.name.casefold()
        if folded not in self.meanings:
            self.meanings[folded] = seat.name, self._chosen.get(folded) or self._called(seat.person)
        return self.meanings[folded][1]

    def _called(self, written: Person) -> Person:
        """Return whoever here has a name, or once had it. If nobody does, they are new."""
        name = written.name
        if name.casefold() not in self._people:
            found = person_called(self._db, name)
            if not found and self._former_names and (found := person_once_called(self._db, name)):
                self.notes.append(f"{name} is taken for {found.name}, who had that name before.")
            if not found and not written.uid:
                found = self._typed_another_way(written)
            self._people[name.casefold()] = found or written
        return self._people[name.casefold()]

    def _typed_another_way(self, written: Person) -> Person:
        """Return whom a name means but for a full stop at its end, or its full-width letters."""
        plain = unicodedata.normalize("NFKC", written.name).removesuffix(".")
        found = person_called(self._db, plain) if plain != written.name else None
        found = found or self._newcomers.setdefault(plain.casefold(), written)
        if found != written:
            self.notes.append(f'"{written.name}" is taken for {found.name.removesuffix(".")}.')
        return found

    def _require_two_people(self, opponent: Seat, written: Sequence[Seat]) -> None:
        """Refuse a choice that would have somebody play against themselves."""
        for seat in written:
            both = {seat.name.casefold(), opponent.name.casefold()}
            is_chosen = len(both) == 2 and not both.isdisjoint(self._chosen)
            if is_chosen and self._person(seat) == self._person(opponent):
                names = f"{seat.name} and {opponent.name}"
                raise CribError(f"{names} are both in this game, so they cannot be one person")

    def _namesake(self, name: str, taken: Sequence[Person]) -> Person:
        if name.casefold() not in self._namesakes:
            others = (each for each in namesakes(self._db, name) if each not in taken)
            self._namesakes[name.casefold()] = next(others, None) or new_person(name)
        return self._namesakes[name.casefold()]
