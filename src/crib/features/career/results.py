"""What ended games add to a career: a row for each result, running totals and best hands."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from crib.core.cards import Card, Cards
from crib.storage.database import Database
from crib.storage.games import StoredGame
from crib.storage.people import player_id
from crib.storage.scope import Scope, moment_of, ticks, where_in

_RIVALS_ROW = """(rival.player, rival.ended, rival.started, rival.game)
    = (?, results.ended, results.started, results.game)"""


@dataclass(frozen=True, slots=True)
class Result:
    """A finished game, from the player's side."""

    won: bool
    score: int
    their_score: int
    skunk: int
    three_scores: tuple[int, ...] = ()
    """At a table of three sides, the player's and then round to the left. It is only written."""

    @property
    def margin(self) -> int:
        """The gap in the scores: above zero for a win, even at lowball, where the lower wins."""
        return abs(self.score - self.their_score) * (1 if self.won else -1)


@dataclass(frozen=True, slots=True)
class BestHand:
    points: int
    cards: Cards
    starter: Card
    crib: bool
    when: datetime


def add_result(db: Database, game: StoredGame, ended: datetime, result: Result) -> None:
    db.query(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(player_id(db, game.player), ticks(ended), ticks(game.started), game.id),
        *(game.opponent, game.table, result.won, result.score, result.their_score, result.skunk),
        json.dumps(result.three_scores) if result.three_scores else None,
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
        return BestHand(points, tuple(cards), starter, bool(crib), moment_of(ended))


def outcomes(db: Database, scope: Scope) -> str:
    """Return every finished game in the order of play, as `1` for a win and `0` for a loss."""
    where, values = _won_or_lost(db, scope)
    ((joined,),) = db.query(
        "SELECT group_concat(won, '')"
        f" FROM (SELECT won FROM results WHERE {where} ORDER BY ended, started, game)",
        *values,
    )
    return joined or ""


def latest_results(db: Database, scope: Scope, limit: int) -> list[Result]:
    """Return the last games to finish, oldest first."""
    where, values = _won_or_lost(db, scope)
    rows = db.query(
        f"SELECT won, score, their_score, skunk FROM results WHERE {where}"
        " ORDER BY ended DESC, started DESC, game DESC LIMIT ?",
        *values,
        limit,
    )
    return [Result(bool(won), *rest) for won, *rest in reversed(rows)]


def at_three(db: Database, scope: Scope) -> tuple[int, int]:
    """Return what a head-to-head owes to games of three.

    There the rival need not be the best other. It is the games that the third won, and what to add
    to the margins to make them the rival's.
    """
    if not (scope.opponent and scope.also):
        return 0, 0
    where, values = where_in(db, scope)
    ((neither, points),) = db.query(
        f"""SELECT total(NOT results.won AND NOT rival.won),
            total(results.their_score - rival.score)
        FROM (SELECT * FROM results WHERE {where} AND table_name = 'three') AS results
        CROSS JOIN results AS rival ON {_RIVALS_ROW}""",
        *values,
        player_id(db, scope.opponent),
    )
    return int(neither), int(points)


def _won_or_lost(db: Database, scope: Scope) -> tuple[str, list[object]]:
    """Return the condition for the games won or lost.

    A head-to-head leaves out the games that a third player won.
    """
    where, values = where_in(db, scope)
    if not (scope.opponent and scope.also):
        return where, values
    lost_too = f"SELECT 1 FROM results AS rival WHERE {_RIVALS_ROW} AND NOT rival.won"
    return f"{where} AND (won OR NOT EXISTS ({lost_too}))", [*values, player_id(db, scope.opponent)]


def worst_skunks(db: Database, limit: int) -> list[tuple[int, str, datetime, Result]]:
    """Return each skunk with its game, player and time: the worst first, and then the latest."""
    rows = db.query(
        """SELECT game, (SELECT name FROM players WHERE id = player), ended,
            won, score, their_score, skunk
        FROM results WHERE skunk > 0
        ORDER BY skunk DESC, abs(score - their_score) DESC, ended DESC, started DESC, game DESC
        LIMIT ?""",
        limit,
    )
    with _readable(db, "a result"):
        return [
            (game, player, moment_of(ended), Result(bool(won), *rest))
            for game, player, ended, won, *rest in rows
        ]


@contextmanager
def _readable(db: Database, what: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OverflowError) as error:
        raise db.damaged(f"{what} is unreadable: {error}") from error
