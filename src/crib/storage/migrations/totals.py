"""Play history 3, last part: what lets a career be read without going through its games.

Triggers keep each table of totals equal to a sum over `summaries`. No other code writes to one.
"""

import re
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from crib.storage.results import AMOUNTS
from crib.storage.schema import MigrationStep

COST_SCALE = 10**9
"""Costs are summed as whole billionths, so that taking one away leaves no rounding behind."""


class _Totals(NamedTuple):
    """A table of sums. Its expressions are of a summary, `s`, and of what is `joined` to that."""

    name: str
    keys: dict[str, str]
    """Besides those of every table, which let it be narrowed to a scope."""
    sums: dict[str, str]
    """Besides `games`, which counts the rows that were summed."""
    joined: str = ""
    condition: str = "TRUE"


_SCOPE = {name: f"s.{name}" for name in ("person", "rivals", "table_name", "venue")}
_GRADABLE = "s.has_cards AND NOT s.abandoned"
_SAME_SEAT = "a.game = s.game AND a.seat = s.seat"
_RESULTS = _Totals(
    "result_totals",
    # A key cannot be null, so -1 stands for that.
    keys={name: f"coalesce(s.{name}, -1)" for name in ("won", "skunk", "dealt_first")},
    sums={
        "scored": "s.score IS NOT NULL",
        "gaps": "coalesce(abs(s.score - s.their_score), 0)",
        "gradable": _GRADABLE,
        **{name: f"s.{name}" for name in ("abandoned", "assisted", "replayed", *AMOUNTS)},
    },
)
_CHANCE = _Totals(
    "chance_totals",
    keys={"figure": "figure.key"},
    sums={
        part: f"coalesce(json_extract(figure.value, '$[{at}]'), 0)"
        for at, part in enumerate(("observed", "expected", "variance", "trials"))
    },
    joined="json_each(iif(json_valid(s.chance), s.chance, NULL)) AS figure",
    condition="figure.type = 'array'",
)
"""Of a person's games with one seed, which all have the same decks, only the first is summed."""
_COSTS = _Totals(
    "cost_totals",
    keys={"version": "a.version"},
    sums={
        "gradable": _GRADABLE,
        **{name: f"a.{name}" for name in ("assisted", "tosses", "plays")},
        **{
            name: f"CAST(round(a.{name} * {COST_SCALE}) AS INTEGER)"
            for name in ("toss_win", "toss_points", "play_win", "play_points")
        },
    },
    joined="analyses AS a",
    condition=_SAME_SEAT,
)
_MISTAKES = _Totals(
    "mistake_totals",
    keys={},
    sums={},
    joined="errors AS a",
    condition=f"{_SAME_SEAT} AND a.verdict IN ('mistake', 'blunder') AND a.puzzle",
)
_ALL = (_RESULTS, _CHANCE, _COSTS, _MISTAKES)
TOTALS_TABLES = tuple(totals.name for totals in _ALL)
"""Whatever copies or logs a file's rows leaves these out, since they follow from the rest."""

_INDEXES = (
    "CREATE INDEX games_from_positions ON games (id) WHERE scores IS NOT NULL",
    "CREATE INDEX summaries_with_cards ON summaries (person, game) WHERE has_cards",
    """CREATE INDEX summaries_by_seed ON summaries (person, chance_seed, started, game)
        WHERE chance_seed NOTNULL""",
    "CREATE INDEX games_by_end ON games (ended)",
    """CREATE INDEX summaries_by_rivals
        ON summaries (person, rivals, ended, started, game, table_name, won, venue)""",
    "CREATE INDEX summaries_by_number ON summaries (person, rivals, game)",
    """CREATE INDEX summaries_by_hand ON summaries (person, rivals, best_points DESC, ended, game)
        WHERE best_points IS NOT NULL""",
    """CREATE INDEX summaries_by_gap ON summaries (person, rivals, won, abs(score - their_score))
        WHERE score IS NOT NULL""",
    """CREATE INDEX summaries_in_company ON summaries (person, table_name, rivals)
        WHERE table_name IN ('three', 'partners')""",
)


def _table(totals: _Totals) -> str:
    keys = [*_SCOPE, *totals.keys]
    # With ANY, an absurd figure in a damaged game cannot stop that game from being deleted.
    types = dict.fromkeys((*keys, "games", *totals.sums), "ANY") | {"person": "INTEGER"}
    columns = ", ".join(f"{name} {kind}" for name, kind in types.items())
    return f"""CREATE TABLE {totals.name} ({columns}, PRIMARY KEY ({", ".join(keys)}))
        STRICT, WITHOUT ROWID"""


def _adding(totals: _Totals, sources: list[str], sign: str = "") -> str:
    """Return the statement that adds some rows to the totals or, with a minus, takes them away."""
    sums = {"games": "1"} | totals.sums
    values = [*(_SCOPE | totals.keys).values(), *(f"{sign}({each})" for each in sums.values())]
    tables = ", ".join(filter(None, sources))
    return f"""INSERT INTO {totals.name} SELECT {", ".join(values)}
        {tables and f"FROM {tables}"} WHERE {totals.condition} ON CONFLICT DO UPDATE
        SET {", ".join(f"{name} = {name} + excluded.{name}" for name in sums)}"""


def _triggers(totals: _Totals, table: str, alias: str, other: str) -> Iterator[str]:
    """Yield the triggers on one of the tables that are summed. `other` is any second."""
    adding = _adding(totals, [other])
    taking = _adding(totals, [other], "-")
    owner = "OLD.person, OLD.rivals"
    if table != "summaries":
        owner = "SELECT person, rivals FROM summaries WHERE game = OLD.game AND seat = OLD.seat"
    emptied = f"DELETE FROM {totals.name} WHERE (person, rivals) = ({owner}) AND games = 0"
    add, take = _of_row(adding, alias, "NEW"), f"{_of_row(taking, alias, 'OLD')}; {emptied}"
    for write, body in ("INSERT", add), ("DELETE", take), ("UPDATE", f"{take}; {add}"):
        name = f"{totals.name}_after_{table}_{write.lower()}"
        yield f"CREATE TRIGGER {name} AFTER {write} ON {table} BEGIN {body}; END"


def _of_row(statement: str, alias: str, row: str) -> str:
    return re.sub(rf"\b{alias}\.", f"{row}.", statement)


def _steps(totals: _Totals) -> Iterator[str]:
    yield _table(totals)
    yield _adding(totals, ["summaries AS s", totals.joined])
    yield from _triggers(totals, "summaries", "s", totals.joined)
    if totals.joined.endswith(" AS a"):
        yield from _triggers(totals, totals.joined.removesuffix(" AS a"), "a", "summaries AS s")


def _first_with_seed(row: str, columns: str = "*") -> str:
    """Return the query for the earliest summary that has a row's person and seed."""
    return f"""SELECT {columns} FROM summaries
        WHERE person = {row}.person AND chance_seed = {row}.chance_seed
        ORDER BY started, game LIMIT 1"""


def _chance_steps() -> Iterator[str]:
    """Yield the steps for `_CHANCE`. Any write may change which game is the first with its seed.

    So that game is taken away before the write, and whichever it then is, is added afterwards.
    """
    yield _table(_CHANCE)
    firsts = f"(SELECT * FROM summaries AS one WHERE game = ({_first_with_seed('one', 'game')}))"
    yield _adding(_CHANCE, [f"{firsts} AS s", _CHANCE.joined])
    for write, rows in ("INSERT", ["NEW"]), ("DELETE", ["OLD"]), ("UPDATE", ["OLD", "NEW"]):
        firsts = " UNION ".join(f"SELECT * FROM ({_first_with_seed(row)})" for row in rows)
        sources = [f"({firsts}) AS s", _CHANCE.joined]
        people = ", ".join(f"{row}.person" for row in rows)
        emptied = f"DELETE FROM {_CHANCE.name} WHERE person IN ({people}) AND games = 0"
        has_seed = " OR ".join(f"{row}.chance_seed NOTNULL" for row in rows)
        taking, adding = _adding(_CHANCE, sources, "-"), _adding(_CHANCE, sources)
        for moment, body in ("BEFORE", taking), ("AFTER", f"{adding}; {emptied}"):
            name = f"{_CHANCE.name}_{moment.lower()}_summaries_{write.lower()}"
            when = f"{moment} {write} ON summaries WHEN {has_seed}"
            yield f"CREATE TRIGGER {name} {when} BEGIN {body}; END"


def _keep_totals(db: sqlite3.Connection) -> None:
    for totals in _ALL:
        for statement in _chance_steps() if totals is _CHANCE else _steps(totals):
            db.execute(statement)


TOTALS: tuple[MigrationStep, ...] = (*_INDEXES, _keep_totals)
