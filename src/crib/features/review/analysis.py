"""What the coach found in each game, as plain rows that can be read without the engine."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, astuple, dataclass

from crib.features.habits.occasions import Occasion
from crib.features.habits.stored import save_occasions
from crib.storage import careers
from crib.storage.database import Database
from crib.storage.games import get_game
from crib.storage.people import Person
from crib.storage.scope import Scope, scope_of, sql_list
from crib.storage.stored_game import StoredGame

_FIRST_GAMES = 20


@dataclass(frozen=True, slots=True)
class Costs:
    """What some decisions gave up in all."""

    decisions: int = 0
    win: float = 0.0
    points: float = 0.0

    def __add__(self, other: "Costs") -> "Costs":
        return Costs(
            self.decisions + other.decisions, self.win + other.win, self.points + other.points
        )

    @property
    def rate(self) -> float | None:
        """The error rate: win chance given up for each decision."""
        return self.win / self.decisions if self.decisions else None

    def as_json(self) -> dict[str, float | None]:
        return asdict(self) | {"rate": self.rate}


@dataclass(frozen=True, slots=True)
class Error:
    """One of the player's own slips, mistakes or blunders."""

    game: int
    move: int
    """Counted from 0, so the position is the game after this many moves."""
    win: float
    points: float
    verdict: str
    habit: str
    """The name of a habit that it shows. It may be empty, or one that is no longer in use."""
    puzzle: bool = True
    """Whether practice can set it."""


def save_analysis(
    db: Database,
    game: StoredGame,
    version: str,
    toss: Costs,
    play: Costs,
    errors: Sequence[Error],
    occasions: Sequence[Occasion] | None = None,
) -> None:
    """Store the analysis of a finished game, in place of any before it.

    One from an older Crib has no `occasions`, which is not the same as having found none.
    """
    with db.transaction():
        now = get_game(db, game.id)
        if now is None or (now.seats, now.taken_back) != (game.seats, game.taken_back):
            return  # It was deleted or put right while the engine thought.
        for table in ("occasions", "errors"):
            db.query(f"DELETE FROM {table} WHERE game = ? AND seat = ?", game.id, game.seat)
        db.query(
            "INSERT OR REPLACE INTO analyses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(game.id, game.seat, game.assisted, version, *astuple(toss), *astuple(play)),
        )
        rows = [(*astuple(error), game.seat) for error in errors]
        db.many("INSERT INTO errors VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        if occasions is not None:
            save_occasions(db, game.id, game.seat, occasions)


def drop_analyses(db: Database, game: StoredGame) -> None:
    for table in ("occasions", "errors", "analyses"):
        db.query(f"DELETE FROM {table} WHERE game = ?", game.id)


def is_analysed(db: Database, game: StoredGame, version: str) -> bool:
    query = "SELECT 1 FROM analyses WHERE game = ? AND seat = ? AND version = ?"
    return bool(db.query(query, game.id, game.seat, version))


def mistakes(db: Database, person: Person, games: Iterable[int] | None = None) -> Iterator[Error]:
    """Yield the mistakes that practice can set, the latest game first and then in order made.

    They are those of some `games`, or else of all, which are read a few at a time.
    """
    scope = scope_of(db, person)
    if games is not None:
        yield from _mistakes_in(db, scope, list(games))
        return
    left, read = careers.count_mistakes(db, scope), 0
    while left > 0 and (some := careers.latest_games(db, scope, read, _FIRST_GAMES + read)):
        found = _mistakes_in(db, scope, some)
        left, read = left - len(found), read + len(some)
        yield from found


def _mistakes_in(db: Database, scope: Scope, games: Sequence[int]) -> list[Error]:
    # The plus has SQLite look each summary up by its game.
    rows = db.query(
        f"""SELECT game, move, win, points, verdict, habit
        FROM summaries CROSS JOIN errors USING (game, seat)
        WHERE game IN (SELECT value FROM json_each(?)) AND +person IN {sql_list(scope.numbers)}
            AND verdict IN ('mistake', 'blunder') AND puzzle
        ORDER BY ended DESC, started DESC, game DESC, move""",
        json.dumps(games),
    )
    return [Error(*row) for row in rows]


def overall_costs(db: Database, scope: Scope) -> tuple[int, int, Costs, Costs]:
    """Return how many games were analysed and assisted, and the costs of tosses and plays."""
    row = careers.analysis_totals(db, scope)
    return row[0], row[1], Costs(*row[2:5]), Costs(*row[5:])


def latest_costs(db: Database, scope: Scope, limit: int) -> list[tuple[Costs, Costs]]:
    """Return the costs of tosses and plays in each of the last games analysed, oldest first."""
    rows = careers.latest_analyses(db, scope, limit)
    return [(Costs(*row[:3]), Costs(*row[3:])) for row in reversed(rows)]


def unassisted_costs(
    db: Database, scope: Scope, limit: int, version: str
) -> list[tuple[str, Costs]]:
    """Return the table and costs of the last games that this engine graded and nobody helped in."""
    rows = careers.unassisted_analyses(db, scope, limit, version)
    return [(table, Costs(*costs)) for table, *costs in rows]
