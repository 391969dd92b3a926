"""What ended games add to a career: a row for each result, running totals and best hands."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from crib.core.cards import Card, Cards
from crib.storage.database import Database
from crib.storage.games import StoredGame, player_id

TABLES = (
    # The key is the order of play, so that streaks are read without a sort.
    """CREATE TABLE results (
        player INTEGER NOT NULL REFERENCES players,
        ended INTEGER NOT NULL,
        started INTEGER NOT NULL,
        game INTEGER NOT NULL REFERENCES games,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        won INTEGER NOT NULL CHECK (won IN (0, 1)),
        score INTEGER NOT NULL,
        their_score INTEGER NOT NULL,
        skunk INTEGER NOT NULL,
        PRIMARY KEY (player, ended, started, game)
    ) STRICT, WITHOUT ROWID""",
    """CREATE INDEX results_by_opponent
        ON results (player, opponent, ended, started, game, table_name, won)""",
    """CREATE INDEX results_by_shame
        ON results (skunk, abs(score - their_score), ended, started, game) WHERE skunk > 0""",
    """CREATE TABLE totals (
        player INTEGER NOT NULL REFERENCES players,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        name TEXT NOT NULL,
        total INTEGER NOT NULL,
        PRIMARY KEY (player, opponent, table_name, name)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE best_hands (
        player INTEGER NOT NULL REFERENCES players,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        points INTEGER NOT NULL,
        cards TEXT NOT NULL,
        crib INTEGER NOT NULL,
        ended INTEGER NOT NULL,
        game INTEGER NOT NULL REFERENCES games,
        PRIMARY KEY (player, opponent, table_name)
    ) STRICT, WITHOUT ROWID""",
)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)


@dataclass(frozen=True, slots=True)
class Result:
    """A finished game, from the player's side."""

    won: bool
    score: int
    their_score: int
    skunk: int

    @property
    def margin(self) -> int:
        """Above zero for a win, even at lowball, where the winner has the lower score."""
        return abs(self.score - self.their_score) * (1 if self.won else -1)


@dataclass(frozen=True, slots=True)
class BestHand:
    points: int
    cards: Cards
    starter: Card
    crib: bool
    when: datetime


@dataclass(frozen=True, slots=True)
class Scope:
    """One player's games, against one opponent or all, at one table or all."""

    player: str
    opponent: str | None = None
    table: str | None = None


def add_result(db: Database, game: StoredGame, ended: datetime, result: Result) -> None:
    db.query(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(player_id(db, game.player), ticks(ended), ticks(game.started), game.id),
        *(game.opponent, game.table, result.won, result.score, result.their_score, result.skunk),
    )


def add_to_totals(db: Database, game: StoredGame, amounts: Mapping[str, int]) -> None:
    key = (player_id(db, game.player), game.opponent, game.table)
    db.many(
        "INSERT INTO totals VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET total = total + excluded.total",
        [(*key, name, amount) for name, amount in amounts.items()],
    )


def offer_best_hand(db: Database, game: StoredGame, hand: BestHand) -> None:
    """Keep a hand if it is the best so far. Of equal hands, the first held stands."""
    db.query(
        """INSERT INTO best_hands VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
        SET (points, cards, crib, ended, game)
            = (excluded.points, excluded.cards, excluded.crib, excluded.ended, excluded.game)
        WHERE (-excluded.points, excluded.ended, excluded.game) < (-points, ended, game)""",
        *(player_id(db, game.player), game.opponent, game.table, hand.points),
        " ".join(card.code for card in (*hand.cards, hand.starter)),
        *(hand.crib, ticks(hand.when), game.id),
    )


def totals_by_opponent(db: Database, scope: Scope) -> dict[str, Counter[str]]:
    where, values = where_in(db, scope)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for opponent, name, total in db.query(
        f"SELECT opponent, name, total FROM totals WHERE {where} ORDER BY opponent", *values
    ):
        found[opponent][name] += total
    return dict(found)


def best_hand(db: Database, scope: Scope) -> BestHand | None:
    where, values = where_in(db, scope)
    rows = db.query(
        f"SELECT points, cards, crib, ended FROM best_hands WHERE {where}"
        " ORDER BY points DESC, ended, game LIMIT 1",
        *values,
    )
    if not rows:
        return None
    points, codes, crib, ended = rows[0]
    with _readable(db, "a best hand"):
        *cards, starter = map(Card, codes.split())
        return BestHand(points, tuple(cards), starter, bool(crib), _moment(ended))


def outcomes(db: Database, scope: Scope) -> str:
    """Every finished game in the order of play, as `1` for a win and `0` for a loss."""
    where, values = where_in(db, scope)
    ((joined,),) = db.query(
        "SELECT group_concat(won, '')"
        f" FROM (SELECT won FROM results WHERE {where} ORDER BY ended, started, game)",
        *values,
    )
    return joined or ""


def latest_results(db: Database, scope: Scope, limit: int) -> list[Result]:
    """The last games to finish, oldest first."""
    where, values = where_in(db, scope)
    rows = db.query(
        f"SELECT won, score, their_score, skunk FROM results WHERE {where}"
        " ORDER BY ended DESC, started DESC, game DESC LIMIT ?",
        *values,
        limit,
    )
    return [Result(bool(won), *rest) for won, *rest in reversed(rows)]


def worst_skunks(db: Database, limit: int) -> list[tuple[str, str, datetime, Result]]:
    """Each skunk with its player, opponent and time: the worst first, and then the latest."""
    rows = db.query(
        """SELECT (SELECT name FROM players WHERE id = player), opponent, ended,
            won, score, their_score, skunk
        FROM results WHERE skunk > 0
        ORDER BY skunk DESC, abs(score - their_score) DESC, ended DESC, started DESC, game DESC
        LIMIT ?""",
        limit,
    )
    with _readable(db, "a result"):
        return [
            (player, opponent, _moment(ended), Result(bool(won), *rest))
            for player, opponent, ended, won, *rest in rows
        ]


def where_in(db: Database, scope: Scope) -> tuple[str, list[object]]:
    named = {"opponent": scope.opponent, "table_name": scope.table}
    wanted: dict[str, object] = {"player": player_id(db, scope.player)}
    wanted |= {column: name for column, name in named.items() if name is not None}
    return " AND ".join(f"{column} = ?" for column in wanted), list(wanted.values())


def ticks(moment: datetime) -> int:
    return (moment - _EPOCH) // _TICK


def _moment(count: int) -> datetime:
    return _EPOCH + count * _TICK


@contextmanager
def _readable(db: Database, what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise db.damaged(f"{what} is unreadable: {error}") from error
