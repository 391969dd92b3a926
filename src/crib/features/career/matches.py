"""A career's matches. They are summed from its results, so no game is replayed to list them."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from crib.core.match import SKUNK_POINTS, WIN_POINTS, Length, Standing, spread, winner
from crib.core.rules import TABLES
from crib.notation.match import read_length
from crib.storage.database import Database
from crib.storage.games import StoredGame, numbered_game
from crib.storage.moves import final_game
from crib.storage.scope import Scope, where_in

LATEST_MATCHES = 5
WON, LOST, UNFINISHED, THIRD_WON = "won", "lost", "unfinished", "third_won"

_POINTS = f"iif(skunk, {SKUNK_POINTS}, {WIN_POINTS})"
_length = lru_cache(read_length)
_winner = lru_cache(maxsize=4096)(winner)


class CareerMatch(NamedTuple):
    game: StoredGame
    """Its last finished game, from the player's side."""
    length: Length
    outcome: str
    standings: tuple[Standing, ...]
    """The player's side first."""

    @property
    def score(self) -> list[int]:
        return [side.points if self.length.in_points else side.wins for side in self.standings]

    @property
    def when(self) -> datetime:
        return self.game.ended or self.game.started

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.game.id,
            "opponent": self.game.opponent,
            "table": self.game.table,
            "best_of": None if self.length.in_points else self.length.number,
            "match_points": self.length.number if self.length.in_points else None,
            "outcome": self.outcome,
            "score": self.score,
            "when": self.when.isoformat(),
        }


@dataclass(frozen=True, slots=True)
class Matches:
    outcomes: Counter[str]
    latest: tuple[CareerMatch, ...]
    """Newest first."""

    def as_json(self) -> dict[str, Any]:
        counts = {name: self.outcomes[name] for name in (WON, LOST, THIRD_WON, UNFINISHED)}
        return counts | {"latest": [each.as_json() for each in self.latest]}


def load_matches(db: Database, scope: Scope) -> Matches:
    """Return the matches that have a finished game. One in play or given up is unfinished."""
    outcomes: Counter[str] = Counter()
    latest: list[CareerMatch] = []
    for number, _, words, wins, losses, ours, theirs, lead, threes in _sums(db, scope):
        if threes:
            sides = _three_sides(db, scope, json.loads(f"[{threes}]"))
        else:
            sides = Standing(ours, wins, lead), Standing(theirs, losses, -lead)
        side = _winner(length := _length(words), sides)
        if side is None:
            outcome = UNFINISHED
        elif side == 0:
            outcome = WON
        elif threes and scope.also and not _is_opponent(db, scope, number, side):
            outcome = THIRD_WON
        else:
            outcome = LOST
        outcomes[outcome] += 1
        if len(latest) < LATEST_MATCHES:
            latest.append(CareerMatch(_game(db, scope, number), length, outcome, sides))
    return Matches(outcomes, tuple(latest))


def _is_opponent(db: Database, scope: Scope, number: int, side: int) -> bool:
    """Return whether a side in a game of three, counted from the player, is the scope's rival."""
    game = _game(db, scope, number)
    return game.seats[(game.seat + side) % len(game.seats)].label == scope.opponent


def _sums(db: Database, scope: Scope) -> list[Any]:
    """Return a row a match, the latest first. SQLite takes `game` from the row that `max` picks."""
    if not db.query("SELECT 1 FROM games WHERE match_uid IS NOT NULL LIMIT 1"):
        return []
    where, values = where_in(db, scope)
    return db.query(
        f"""SELECT game, max(ours.ended) AS last,
            substr(match_place, 1, instr(match_place, ',') - 1),
            sum(won), sum(NOT won), sum(iif(won, {_POINTS}, 0)), sum(iif(won, 0, {_POINTS})),
            sum(abs(score - their_score) * iif(won, 1, -1)),
            group_concat(iif(ours.table_name = 'three', coalesce(three_scores, game), NULL))
        FROM (SELECT * FROM results WHERE {where}) AS ours CROSS JOIN games ON games.id = game
        WHERE match_uid IS NOT NULL GROUP BY match_uid ORDER BY last DESC, game DESC""",
        *values,
    )


def _three_sides(db: Database, scope: Scope, games: list[Any]) -> tuple[Standing, ...]:
    """Return the standings of a match of three.

    Each game is its scores or, if the first release stored it, its number.
    """
    rules, finals = TABLES["three"], []
    for scores in games:
        if isinstance(scores, int):
            game = _game(db, scope, scores)
            by_seat = final_game(db, game).scores
            scores = by_seat[game.seat :] + by_seat[: game.seat]
        finals.append(scores)
    sides = []
    for side in range(rules.sides):
        leads = [spread(rules, scores, side) for scores in finals]
        wins = sum(lead > 0 for lead in leads)
        sides.append(Standing(wins * WIN_POINTS, wins, sum(leads)))
    return tuple(sides)


def _game(db: Database, scope: Scope, number: int) -> StoredGame:
    return numbered_game(db, number).for_player(scope.player)
