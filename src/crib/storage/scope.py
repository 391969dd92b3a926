"""Which games a career is of: whose, against whom, at what table and where."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crib.storage.database import Database
from crib.storage.people import Person, numbers_of, people_numbered
from crib.storage.results import Venue
from crib.storage.stored_game import Seat, SeatKind

# It steps from each value to the next, where DISTINCT would read every game.
_EACH_RIVALS = """WITH RECURSIVE found (key) AS (
    SELECT min(rivals) FROM summaries WHERE person = ?1
    UNION ALL SELECT (SELECT min(rivals) FROM summaries WHERE person = ?1 AND rivals > key)
    FROM found WHERE key IS NOT NULL)
    SELECT key FROM found WHERE key IS NOT NULL"""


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

    def __init__(self, db: Database, everyone: Scope) -> None:
        self._everyone = everyone
        stored = {key for number in everyone.numbers for (key,) in db.query(_EACH_RIVALS, number)}
        sitters = {key: json.loads(key) for key in sorted(stored)}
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
    return everyone if opponent is None else Opposition(db, everyone).against(opponent)


def rows_in(scope: Scope) -> tuple[str, list[object]]:
    """Return the summaries in a scope, as a table called `ours`, and the values that it takes."""
    tests = [f"person IN {sql_list(scope.numbers)}"]
    values: list[object] = []
    index = ""
    if scope.opponent is not None:
        tests.append(f"rivals IN ({', '.join('?' * len(scope.rivals))})")
        values += scope.rivals
        # To save a sort, SQLite would go through all of a career for each opponent.
        index = "INDEXED BY sqlite_autoindex_summaries_1"
    if scope.table is not None:
        tests.append("table_name = ?")
        values.append(scope.table)
    if scope.venue is not None:
        tests.append("venue = ?")
        values.append(scope.venue.value)
    return f"(SELECT * FROM summaries {index} WHERE {' AND '.join(tests)}) AS ours", values


def sql_list(numbers: Sequence[int]) -> str:
    return f"({', '.join(map(str, numbers))})"
