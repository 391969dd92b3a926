"""Who is to play and on what terms, and the seats that come of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from crib.core.errors import CribError
from crib.core.match import Length
from crib.core.rules import TABLES, rules_for
from crib.notation.match import read_length
from crib.notation.text import clean_name
from crib.storage.people import Person
from crib.storage.stored_game import Seat, SeatKind, StoredGame
from crib.table.settings import COUNTING, MATCH, OPPONENT, TABLE, Setting, Terms
from crib.text.words import capital, counted

PARTNER = "expert"
"""A person's computer partner plays its best, whoever the opponents are."""


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What a player chose for a game, as it was typed. Their settings decide what is left out."""

    company: tuple[str, ...] = ()
    """The other people at this screen, going left. An empty name leaves a seat to the computer."""
    hints: bool = False
    """Whether a game between people allows hints and the tutor."""
    opponent: str | None = None
    table: str | None = None
    counting: str | None = None
    match: str | None = None
    """A length such as "best of 3", or "off" for a single game."""

    @classmethod
    def again(cls, game: StoredGame) -> Self:
        """Return the choices for another game with the same people, in the same seats."""
        seats = game.seats[game.seat + 1 :] + game.seats[: game.seat]
        names = [seat.name if seat.kind is SeatKind.PLAYER else "" for seat in seats]
        # Without the last seat, partners would be rivals.
        partnered = len(names) == 3 and names[1] != ""
        while names and not names[-1] and not partnered:
            names.pop()
        return cls(company=tuple(names), hints=game.hints and bool(names))

    @property
    def remembered(self) -> dict[Setting, str]:
        """The choices that are remembered as settings, the table first."""
        typed = {TABLE: self.table, OPPONENT: self.opponent, COUNTING: self.counting}
        return {s: s.choice(value) for s, value in typed.items() if value is not None}

    def match_length(self, usual: Length | None) -> Length | None:
        """Return the length of the match that was chosen, or else the usual one."""
        if self.match is None:
            return usual
        return None if self.match == MATCH.default else read_length(self.match)

    def people(self, player: str) -> list[str]:
        """Return everyone who is to sit down, the player first."""
        names = [player, *(clean_name(name) for name in self.company if name)]
        for at, name in enumerate(names):
            if name.casefold() in folded(names[:at]):
                raise CribError(f"{name} cannot have two seats; give each person their own name")
        return names

    def table_for(self, usual: str) -> str:
        """Return the table asked for or else the usual one, unless that has too few seats."""
        table, needed = self.remembered.get(TABLE, usual), len(self.company) + 1
        if needed <= TABLES[table].seats:
            return table
        fitting = [name for name, rules in TABLES.items() if rules.seats == needed]
        if fitting and self.table is None:
            return fitting[0]
        cure = f"choose the {fitting[0]} table" if fitting else "no table has more than 4"
        seats = counted(TABLES[table].seats, "seat")
        raise CribError(f"the {table} table has {seats}, not {needed}; {cure}")

    def seats(self, person: Person, terms: Terms) -> tuple[Seat, ...]:
        """Return who sits in each seat, the player first."""
        rules = rules_for(terms.table)
        names = [person.name, *(capital(clean_name(name)) if name else "" for name in self.company)]
        if len(names) > rules.seats:
            raise CribError(f"those cards are for the {terms.table} table of {rules.seats}")
        names += [""] * (rules.seats - len(names))
        sides = {rules.side(at) for at, name in enumerate(names) if name}
        seats = []
        for at, name in enumerate(names):
            if at == 0:
                seats.append(Seat.of(person))
            elif name:
                seats.append(Seat(name))
            elif rules.side(at) in sides:
                seats.append(Seat(PARTNER, SeatKind.COMPUTER))
            else:
                seats.append(Seat(terms.opponent, SeatKind.COMPUTER))
        return tuple(seats)


def folded(names: Iterable[str]) -> list[str]:
    """Return some people's names, in a form that is the same however they sit or spell them."""
    return sorted(name.casefold() for name in names)
