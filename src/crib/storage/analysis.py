"""What the coach found in each game, as plain rows that can be read without the engine."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from crib.storage.database import Database
from crib.storage.games import StoredGame, find_games, player_id
from crib.storage.results import Scope, ticks, where_in

TABLES = (
    # The key is the order of play, so that the latest games are read without a sort.
    """CREATE TABLE analyses (
        player INTEGER NOT NULL REFERENCES players,
        ended INTEGER NOT NULL,
        game INTEGER NOT NULL UNIQUE REFERENCES games,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        version TEXT NOT NULL,
        tosses INTEGER NOT NULL,
        toss_win REAL NOT NULL,
        toss_points REAL NOT NULL,
        plays INTEGER NOT NULL,
        play_win REAL NOT NULL,
        play_points REAL NOT NULL,
        PRIMARY KEY (player, ended, game)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE analysis_totals (
        player INTEGER NOT NULL REFERENCES players,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        games INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        tosses INTEGER NOT NULL,
        toss_win REAL NOT NULL,
        toss_points REAL NOT NULL,
        plays INTEGER NOT NULL,
        play_win REAL NOT NULL,
        play_points REAL NOT NULL,
        PRIMARY KEY (player, opponent, table_name)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE errors (
        game INTEGER NOT NULL REFERENCES games,
        move INTEGER NOT NULL,
        win REAL NOT NULL,
        points REAL NOT NULL,
        verdict TEXT NOT NULL,
        habit TEXT NOT NULL,
        PRIMARY KEY (game, move)
    ) STRICT, WITHOUT ROWID""",
)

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


def save_analysis(
    db: Database, game: StoredGame, version: str, toss: Costs, play: Costs, errors: Sequence[Error]
) -> None:
    """Store the analysis of a finished game, in place of any before it."""
    with db.transaction():
        _add_to_totals(db, game, -1)
        db.query("DELETE FROM errors WHERE game = ?", game.id)
        db.query(
            "INSERT OR REPLACE INTO analyses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(player_id(db, game.player), ticks(game.ended or game.started), game.id),
            *(game.opponent, game.table, game.assisted, version, *astuple(toss), *astuple(play)),
        )
        db.many("INSERT INTO errors VALUES (?, ?, ?, ?, ?, ?)", [astuple(e) for e in errors])
        _add_to_totals(db, game, 1)


def is_analysed(db: Database, game: StoredGame, version: str) -> bool:
    return bool(db.query("SELECT 1 FROM analyses WHERE game = ? AND version = ?", game.id, version))


def games_to_analyse(
    db: Database, player: str, version: str, *, imported: bool, limit: int = -1
) -> list[StoredGame]:
    """A player's finished games that this version has not analysed, newest first."""
    return find_games(
        db,
        """player = ? AND status = 'finished' AND (? OR seed IS NOT NULL)
        AND NOT EXISTS (SELECT 1 FROM analyses WHERE game = games.id AND version = ?)
        ORDER BY games.id DESC LIMIT ?""",
        *(player_id(db, player), imported, version, limit),
    )


def mistakes(db: Database, player: str) -> list[Error]:
    """A player's mistakes and blunders, the latest game first and then in the order made."""
    rows = db.query(
        """SELECT errors.* FROM analyses JOIN errors USING (game)
        WHERE player = ? AND verdict IN ('mistake', 'blunder')
        ORDER BY ended DESC, game DESC, move""",
        player_id(db, player),
    )
    return [Error(*row) for row in rows]


def overall_costs(db: Database, scope: Scope) -> tuple[int, int, Costs, Costs]:
    """The games analysed, how many of them were assisted, and the costs of tosses and plays."""
    where, values = where_in(db, scope)
    sums = ", ".join(f"coalesce(sum({column}), 0)" for column in _TOTALS)
    (row,) = db.query(f"SELECT {sums} FROM analysis_totals WHERE {where}", *values)
    return row[0], row[1], Costs(*row[2:5]), Costs(*row[5:])


def latest_costs(db: Database, scope: Scope, limit: int) -> list[tuple[Costs, Costs]]:
    """The costs of tosses and plays in each of the last games analysed, oldest first."""
    latest, values = _latest(db, scope, ", ".join(_SUMS), limit)
    return [(Costs(*row[:3]), Costs(*row[3:])) for row in reversed(db.query(latest, *values))]


def habit_costs(db: Database, scope: Scope, limit: int) -> dict[str, Costs]:
    """What each kind of error cost in the last games analysed, the costliest first."""
    latest, values = _latest(db, scope, "game", limit)
    rows = db.query(
        f"""SELECT habit, count(*), sum(win), sum(points) FROM errors WHERE game IN ({latest})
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
        FROM analyses WHERE game = ? ON CONFLICT DO UPDATE SET {updates}""",
        game.id,
    )


def _latest(db: Database, scope: Scope, columns: str, limit: int) -> tuple[str, list[object]]:
    where, values = where_in(db, scope)
    order = "ORDER BY ended DESC, game DESC LIMIT ?"
    return f"SELECT {columns} FROM analyses WHERE {where} {order}", [*values, limit]
