"""What the coach found in each game, as plain rows that can be read without the engine."""

from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass

from crib.storage.database import Database
from crib.storage.games import StoredGame, get_game
from crib.storage.people import player_id
from crib.storage.scope import Scope, ticks, where_in

_SUMS = ("tosses", "toss_win", "toss_points", "plays", "play_win", "play_points")
_TOTALS = ("games", "assisted", *_SUMS)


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
    puzzle: bool = True
    """Whether practice can set it."""


def save_analysis(
    db: Database, game: StoredGame, version: str, toss: Costs, play: Costs, errors: Sequence[Error]
) -> None:
    """Store the analysis of a finished game, in place of any before it."""
    with db.transaction():
        now = get_game(db, game.id)
        if now is None or (now.seats, now.taken_back) != (game.seats, game.taken_back):
            return  # It was deleted or put right while the engine thought.
        _add_to_totals(db, game, -1)
        player = player_id(db, game.player)
        db.query("DELETE FROM errors WHERE game = ? AND player = ?", game.id, player)
        db.query(
            "INSERT OR REPLACE INTO analyses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(player, ticks(game.ended or game.started), game.id),
            *(game.opponent, game.table, game.assisted, version, *astuple(toss), *astuple(play)),
        )
        rows = [(*astuple(error), player) for error in errors]
        columns = "game, move, win, points, verdict, habit, puzzle, player"
        db.many(f"INSERT INTO errors ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        _add_to_totals(db, game, 1)


def is_analysed(db: Database, game: StoredGame, version: str) -> bool:
    query = "SELECT 1 FROM analyses WHERE game = ? AND player = ? AND version = ?"
    return bool(db.query(query, game.id, player_id(db, game.player), version))


def mistakes(db: Database, player: str) -> list[Error]:
    """Return the mistakes that practice can set, the latest game first and then in order made."""
    rows = db.query(
        """SELECT game, move, win, points, verdict, habit
        FROM analyses JOIN errors USING (game, player)
        WHERE player = ? AND verdict IN ('mistake', 'blunder') AND puzzle
        ORDER BY ended DESC, game DESC, move""",
        player_id(db, player),
    )
    return [Error(*row) for row in rows]


def overall_costs(db: Database, scope: Scope) -> tuple[int, int, Costs, Costs]:
    """Return how many games were analysed and assisted, and the costs of tosses and plays."""
    where, values = where_in(db, scope)
    sums = ", ".join(f"coalesce(sum({column}), 0)" for column in _TOTALS)
    (row,) = db.query(f"SELECT {sums} FROM analysis_totals WHERE {where}", *values)
    return row[0], row[1], Costs(*row[2:5]), Costs(*row[5:])


def latest_costs(db: Database, scope: Scope, limit: int) -> list[tuple[Costs, Costs]]:
    """Return the costs of tosses and plays in each of the last games analysed, oldest first."""
    latest, values = _latest(db, scope, ", ".join(_SUMS), limit)
    return [(Costs(*row[:3]), Costs(*row[3:])) for row in reversed(db.query(latest, *values))]


def unassisted_costs(db: Database, scope: Scope, limit: int, version: str) -> list[Costs]:
    """Return the costs in each of the last games that this engine graded, and nobody helped in."""
    where, values = where_in(db, scope)
    rows = db.query(
        f"""SELECT tosses + plays, toss_win + play_win FROM analyses
        WHERE {where} AND NOT assisted AND version = ? AND tosses + plays
        ORDER BY ended DESC, game DESC LIMIT ?""",
        *(*values, version, limit),
    )
    return [Costs(*row) for row in rows]


def habit_costs(db: Database, scope: Scope, limit: int) -> dict[str, Costs]:
    """Return what each kind of error cost in the last games analysed, the costliest first."""
    latest, values = _latest(db, scope, "game, player", limit)
    rows = db.query(
        f"""SELECT habit, count(*), sum(win), sum(points)
        FROM ({latest}) CROSS JOIN errors USING (game, player)
        GROUP BY habit ORDER BY sum(win) DESC, habit""",
        *values,
    )
    return {habit: Costs(*costs) for habit, *costs in rows}


def _add_to_totals(db: Database, game: StoredGame, sign: int) -> None:
    """Add a game's stored row to the running totals, or take it away, if it has one."""
    amounts = ", ".join(f"{sign} * {column}" for column in ("1", *_TOTALS[1:]))
    updates = ", ".join(f"{column} = {column} + excluded.{column}" for column in _TOTALS)
    db.query(
        f"""INSERT INTO analysis_totals SELECT player, opponent, table_name, {amounts}
        FROM analyses WHERE game = ? AND player = ? ON CONFLICT DO UPDATE SET {updates}""",
        *(game.id, player_id(db, game.player)),
    )


def _latest(db: Database, scope: Scope, columns: str, limit: int) -> tuple[str, list[object]]:
    where, values = where_in(db, scope)
    order = "ORDER BY ended DESC, game DESC LIMIT ?"
    return f"SELECT {columns} FROM analyses WHERE {where} {order}", [*values, limit]
