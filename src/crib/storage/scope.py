"""Which games a career is of: whose, against whom, at what table and where."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crib.storage.database import Database
from crib.storage.people import Person, numbers_of, people_numbered, person_called, person_with_id
from crib.storage.results import Venue
from crib.storage.stored_game import Seat, SeatKind

IN_COMPANY = "summaries_in_company"
_PARTIAL_INDEXES = {
    IN_COMPANY: "table_name IN ('three', 'partners')",
    "summaries_by_hand": "best_points IS NOT NULL",
    "summaries_by_gap": "score IS NOT NULL",
}
"""SQLite uses such an index only where its condition is repeated."""


@dataclass(frozen=True, slots=True)
class Scope:
    """One person's games, against one opponent or all, at one table and venue or all."""

    person: Person
    numbers: tuple[int, ...]
    """Theirs, and those of anyone merged into them."""
    table: str | None = None
    opponent: str | None = None
    rivals: tuple[str, ...] = ()
    """The values of `summaries.rivals` that have the opponent in them."""
    opponent_numbers: tuple[int, ...] = ()
    """The opponent's, if they are a person."""
    venue: Venue | None = None


class Opposition:
    """Everyone whom a person has played against, with the labels that they have now."""

    def __init__(self, db: Database, everyone: Scope, wanted: str | None = None) -> None:
        """With a `wanted` label or id, it may lack whoever has not sat with that opponent."""
        self._everyone = everyone
        among = "TRUE" if wanted is None else _may_have(db, wanted)
        stored = db.query(f"{_each_rivals(everyone)} AND {among} ORDER BY rivals")
        sitters = {key: json.loads(key) for (key,) in stored}
        numbers = {each for listed in sitters.values() for each in listed if isinstance(each, int)}
        people = people_numbered(db, numbers)
        self.names: dict[str, str] = {}
        """What each value of `summaries.rivals` is called: "Bob", "Bob and classic"."""
        self.opponents: dict[str, list[str]] = {}
        """Whose head-to-head each value counts in. With people there, computers are left out."""
        self.ids = {Seat.of(person).label: person.uid for person in people.values()}
        """Each person's id, by their label."""
        self._rivals: dict[str, list[str]] = defaultdict(list)
        self._numbers: dict[str, set[int]] = defaultdict(set)
        for key, listed in sitters.items():
            seats = sorted(
                {
                    Seat.of(people[each]) if each in people else Seat(str(each), SeatKind.COMPUTER)
                    for each in listed
                }
            )
            self.names[key] = " and ".join(seat.label for seat in seats)
            labels = [seat.label for seat in seats if seat.kind is not SeatKind.COMPUTER]
            self.opponents[key] = labels or [self.names[key]]
            for label in self.opponents[key]:
                self._rivals[label].append(key)
            for number in (each for each in listed if each in people):
                self._numbers[Seat.of(people[number]).label].add(number)

    def against(self, opponent: str) -> Scope:
        """Return the scope of the games against one opponent, as a career spells them."""
        return replace(
            self._everyone,
            opponent=opponent,
            rivals=tuple(self._rivals.get(opponent, ())),
            opponent_numbers=tuple(self._numbers.get(opponent, ())),
        )


def scope_of(
    db: Database, person: Person, opponent: str | None = None, table: str | None = None
) -> Scope:
    everyone = Scope(person, tuple(numbers_of(db, person)), table)
    return everyone if opponent is None else Opposition(db, everyone, opponent).against(opponent)


def rows_in(scope: Scope, index: str = "") -> tuple[str, list[object]]:
    """Return the summaries in a scope, as a table called `ours`, and the values that it takes.

    With an `index`, they are read through it, and are only those that it holds.
    """
    tests, values = conditions(scope)
    if index not in ("", IN_COMPANY) and scope.opponent is None:
        tests += f" AND rivals IN ({_each_rivals(scope)})"
    elif scope.opponent is not None:
        # To save a sort, SQLite would go through all of a career for each opponent.
        index = index or "sqlite_autoindex_summaries_1"
    if index in _PARTIAL_INDEXES:
        tests += f" AND {_PARTIAL_INDEXES[index]}"
    # SQLite refuses to use a partial index for a test that it can see is never met.
    is_empty = not scope.numbers or (scope.opponent is not None and not scope.rivals)
    indexed = f"INDEXED BY {index}" if index and not is_empty else ""
    return f"(SELECT * FROM summaries {indexed} WHERE {tests}) AS ours", values


def totals_in(scope: Scope, table: str = "result_totals") -> tuple[str, list[object]]:
    """Return a scope's rows of a table of totals, and the values that they take."""
    tests, values = conditions(scope)
    return f"(SELECT * FROM {table} WHERE {tests})", values


def conditions(scope: Scope) -> tuple[str, list[object]]:
    """Return the test that a summary or a row of totals is in a scope, and its values."""
    tests = [f"person IN {sql_list(scope.numbers)}"]
    values: list[object] = []
    if scope.opponent is not None:
        tests.append(f"rivals IN ({', '.join('?' * len(scope.rivals))})")
        values += scope.rivals
    if scope.table is not None:
        tests.append("table_name = ?")
        values.append(scope.table)
    if scope.venue is not None:
        tests.append("venue = ?")
        values.append(scope.venue.value)
    return " AND ".join(tests), values


def _may_have(db: Database, wanted: str) -> str:
    """Return a quick test of `rivals`, which any that has that person or any computer passes."""
    people = {person_called(db, wanted), person_with_id(db, wanted)}
    numbers = [number for person in people if person for number in numbers_of(db, person)]
    if not numbers and wanted[:1].isupper():  # A label may be spelled unlike its name.
        return "TRUE"
    tests = [f"rivals GLOB '*[[ ]{number}[],]*'" for number in numbers]
    return f"""({" OR ".join(["instr(rivals, char(34))", *tests])})"""


def _each_rivals(scope: Scope) -> str:
    return f"SELECT DISTINCT rivals FROM result_totals WHERE person IN {sql_list(scope.numbers)}"


def sql_list(numbers: Sequence[int]) -> str:
    return f"({', '.join(map(str, numbers))})"
