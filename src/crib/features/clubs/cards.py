"""A night's results: what each card says of a game, and the one game that two cards make."""

from collections import defaultdict
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.match import SKUNK_POINTS, WIN_POINTS
from crib.features.clubs.filing import CLUB_RULES, file_table, withdraw_table
from crib.features.clubs.outcomes import Spreads
from crib.features.clubs.stored_nights import (
    Night,
    NightResult,
    NightTable,
    all_results,
    night_tables,
    save_tables,
)
from crib.features.records.sheets.outcomes import Outcome, card_outcome, winners_outcome
from crib.storage.database import Database
from crib.storage.people import Person

_NO_LINES: Spreads = (None, None)


class TableState(NamedTuple):
    """A table as it stands. Its people and their cards' lines follow its stored game."""

    table: NightTable
    results: tuple[NightResult, ...]
    """By seat, or none if it has no game."""

    @property
    def is_disputed(self) -> bool:
        return _disagree(self.table.spreads)

    @property
    def has_entry(self) -> bool:
        return bool(self.results) or self.is_disputed

    def spread_of(self, person: Person) -> int | None:
        """Return what a person's card says."""
        return self.table.spreads[self.table.people.index(person)]


def table_states(db: Database, night: Night) -> list[TableState]:
    """Return a night's tables. A game that was corrected or deleted elsewhere is so here too."""
    results: dict[str, list[NightResult]] = defaultdict(list)
    for result in all_results(db, night.club, night.day, night.day):
        results[result.game].append(result)
    return [_state(table, results[table.game]) for table in night_tables(db, night)]


def game_points_for(spread: int) -> int:
    if spread < 0:
        return 0
    return SKUNK_POINTS if CLUB_RULES.skunk(CLUB_RULES.target - spread) else WIN_POINTS


def enter_line(
    db: Database, night: Night, game: str, person: Person, points: str, spread: str
) -> None:
    """Take one line of a person's card as it was typed. A blank line clears it."""
    points, spread = points.strip(), spread.strip()
    if bool(points) != bool(spread):
        raise CribError(f"this line still needs its {'spread' if points else 'game points'}")
    said = _spread_in(card_outcome(points, spread, CLUB_RULES)) if points else None
    state = _table_of(db, night, game, person)
    one, other = state.table.spreads
    is_first = person == state.table.people[0]
    settle(db, night, state, (said, other) if is_first else (one, said))


def enter_result(
    db: Database, night: Night, game: str, winner: Person, figure: str, *, is_score: bool
) -> None:
    """Take a table's result for both cards. The figure is the spread, or else the loser's score."""
    if not (figure := figure.strip().removeprefix("+")).isdecimal() or len(figure) > 3:
        what = "the loser's score" if is_score else "the spread"
        raise CribError(f"type {what} as a number, such as {98 if is_score else 23}")
    spread, score = (None, int(figure)) if is_score else (int(figure), None)
    lead = _spread_in(winners_outcome(CLUB_RULES, spread=spread, losing_score=score))
    _agree_on(db, night, _table_of(db, night, game, winner), winner, lead)


def choose_card(db: Database, night: Night, game: str, person: Person) -> None:
    """Take one person's card as right, where two disagree."""
    state = _table_of(db, night, game, person)
    if state.is_disputed and (spread := state.spread_of(person)):
        _agree_on(db, night, state, person, spread)


def clear_result(db: Database, night: Night, game: str) -> None:
    settle(db, night, _table_of(db, night, game), _NO_LINES)


def settle(db: Database, night: Night, state: TableState, spreads: Spreads) -> None:
    """Store a table's lines, with the game that they make unless they disagree."""
    table = state.table._replace(spreads=spreads)
    one, other = spreads
    spread = one or (other and -other)
    with db.transaction():
        save_tables(db, night, [table])
        if not spread or _disagree(spreads):
            withdraw_table(db, table)
        elif not state.results or state.results[0].spread != spread:
            file_table(db, night, table, spread, was_disputed=state.is_disputed)


def _agree_on(db: Database, night: Night, state: TableState, person: Person, spread: int) -> None:
    first = spread if person == state.table.people[0] else -spread
    settle(db, night, state, (first, -first))


def _state(table: NightTable, results: list[NightResult]) -> TableState:
    if len(results) != 2 or len(table.people) != 2:
        is_disputed = _disagree(table.spreads)
        return TableState(table if is_disputed else table._replace(spreads=_NO_LINES), ())
    first, second = results
    if first.person == table.people[1] or second.person == table.people[0]:
        first, second = second, first
    # An imported game has no lines of its own, and stands for both cards.
    has_one, has_other = map(bool, table.spreads) if any(table.spreads) else (True, True)
    spreads = (
        first.spread if has_one and first.spread else None,
        second.spread if has_other and second.spread else None,
    )
    now = table._replace(people=(first.person, second.person), spreads=spreads)
    return TableState(now, (first, second))


def _disagree(spreads: Spreads) -> bool:
    one, other = spreads
    return one is not None and other is not None and one != -other


def _spread_in(outcome: Outcome) -> int:
    if outcome.scores is None:
        raise CribError("a game cannot be tied, so its spread is 1 or more")
    return outcome.scores[0] - outcome.scores[1]


def _table_of(db: Database, night: Night, game: str, person: Person | None = None) -> TableState:
    for state in table_states(db, night):
        people = state.table.people
        if state.table.game == game and len(people) == 2 and person in (None, *people):
            return state
    raise CribError("the seating of that game has changed, so look at who played, and try again")
