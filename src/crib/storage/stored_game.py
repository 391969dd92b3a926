"""A stored game: how it began, who sat where, and how it stands. `moves` has its actions."""

import os
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple, Self

from crib.core.match import Place
from crib.core.rules import Rules, Stakes
from crib.core.setup import Setup
from crib.storage.departures import Departure, Leaving
from crib.storage.people import Person
from crib.storage.results import Venue

CLUB_GAME = "club-"
"""How the uid of a club night's game begins. Its people need not have played on this device."""


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"
    PARTIAL = "partial"
    """Some deals from a real table, of a game whose end is not known."""


class SeatKind(StrEnum):
    PLAYER = "player"
    """A person who played the game at this screen, or whose record of it this is."""
    COMPUTER = "computer"
    VISITOR = "visitor"
    """Any other person: one across a real table, or at the far end of a link."""
    GUEST = "guest"
    """In a host's hall, a person under the name that they have at that table, or a vacant seat."""


class Seat(NamedTuple):
    name: str
    """A person's label, or a computer's name on the roster."""
    kind: SeatKind = SeatKind.PLAYER
    uid: str = ""
    """The person's."""

    @classmethod
    def of(cls, person: Person, kind: SeatKind = SeatKind.PLAYER) -> "Seat":
        return cls(person.name, kind, person.uid)

    @property
    def person(self) -> Person:
        return Person(self.name, self.uid)

    @property
    def label(self) -> str:
        """The name as careers file it. The roster is in lower case, so a person's name never is."""
        return self.name if self.kind is SeatKind.COMPUTER else self.name[0].upper() + self.name[1:]


def now() -> datetime:
    return datetime.now(UTC)


def new_uid() -> str:
    return os.urandom(8).hex()


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredGame:
    """A game, from the side of one of its people. Whoever that is, it is the same game."""

    setup: Setup
    seats: tuple[Seat, ...]
    seat: int = 0
    """That person's."""
    id: int = 0
    """The game's number in this file."""
    uid: str = field(default_factory=new_uid)
    """Its name everywhere else."""
    started: datetime = field(default_factory=now)
    ended: datetime | None = None
    status: Status = Status.PLAYING
    assisted: bool = False
    hints: bool = True
    """Whether hints and the tutor are allowed."""
    match: Place | None = None
    version: int = 0
    """It rises with every move and every take-back, as the count of moves does not."""
    taken_back: int = 0
    """The version that the latest take-back made."""
    corrected: datetime | None = None
    """When another record last took the place of its own."""
    live: bool = False
    """Whether it was set by link to be played at one sitting."""
    departures: tuple[Departure, ...] = ()

    def __post_init__(self) -> None:
        # The stakes are not stored, since they follow from the match.
        stakes = Stakes.GAME_POINTS if self.match and self.match.length.in_points else Stakes.WIN
        if self.setup.stakes != stakes:
            object.__setattr__(self, "setup", replace(self.setup, stakes=stakes.value))

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def table(self) -> str:
        return self.setup.table

    @property
    def person(self) -> Person:
        return self.seats[self.seat].person

    @property
    def player(self) -> str:
        """That person's label."""
        return self.seats[self.seat].name

    @property
    def players(self) -> dict[int, str]:
        """The labels of those who played it here, or whose record it is, by seat."""
        return {at: s.name for at, s in enumerate(self.seats) if s.kind is SeatKind.PLAYER}

    @property
    def people(self) -> dict[int, Person]:
        """Everyone whose career it is in, by seat.

        A record may give one opponent all the other seats. Theirs is the one on the player's left.
        """
        first, found = min(self.players, default=0), dict[Person, int]()
        for at in (*range(first, len(self.seats)), *range(first)):
            if self.seats[at].kind in (SeatKind.PLAYER, SeatKind.VISITOR):
                found.setdefault(self.seats[at].person, at)
        return dict(sorted((at, person) for person, at in found.items()))

    @property
    def rivals(self) -> list[Seat]:
        """Whoever is on another side, each once."""
        side, own = self.rules.side, self.seats[self.seat]
        others = {s for at, s in enumerate(self.seats) if side(at) != side(self.seat)}
        return sorted(others - {own} or others)

    @property
    def opponent(self) -> str:
        """The rivals, as the player's career files them: "classic", "Bob", "Bob and classic"."""
        return " and ".join(seat.label for seat in self.rivals)

    @property
    def our_side(self) -> str:
        """The player, with their partner if that is a player too: "Ann", "Ann and Cy"."""
        side = self.rules.side
        ours = self.players | {self.seat: self.player}
        names = (name for at, name in ours.items() if side(at) == side(self.seat))
        return " and ".join(sorted(names))

    @property
    def against_computer(self) -> bool:
        """Whether every other seat is a computer's."""
        return sum(seat.kind is not SeatKind.COMPUTER for seat in self.seats) == 1

    @property
    def venue(self) -> Venue:
        if self.setup.seed is None:
            return Venue.BOARD
        by_link = any(seat.kind in (SeatKind.VISITOR, SeatKind.GUEST) for seat in self.seats)
        return Venue.LINK if by_link else Venue.SCREEN

    @property
    def resignation(self) -> Departure | None:
        return next((each for each in self.departures if each.how is Leaving.RESIGNED), None)

    @property
    def seats_given_up(self) -> list[Departure]:
        """The departures after which the computer played on."""
        return [each for each in self.departures if each.how is not Leaving.RESIGNED]

    def seat_of(self, person: Person) -> int | None:
        return next((at for at, each in self.people.items() if each.is_same(person)), None)

    def for_person(self, person: Person) -> Self:
        """Return the game from that person's side, if they have a seat."""
        seat = self.seat_of(person)
        return self if seat is None or seat == self.seat else replace(self, seat=seat)

    def with_person(self, person: Person) -> Self:
        """Return the game with somebody else in this seat."""
        seats = list(self.seats)
        seats[self.seat] = Seat.of(person, seats[self.seat].kind)
        return replace(self, seats=tuple(seats))
