"""A career's matches. They are summed from its results, so no game is replayed to list them."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from crib.core.match import WIN_POINTS, Length, Standing, spread, winner
from crib.core.rules import TABLES
from crib.notation.match import read_length
from crib.storage.careers import match_sums
from crib.storage.database import Database
from crib.storage.games import numbered_game
from crib.storage.scope import Scope
from crib.storage.stored_game import StoredGame

LATEST_MATCHES = 5
WON, LOST, UNFINISHED, THIRD_WON = "won", "lost", "unfinished", "third_won"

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
    for number, _, words, wins, losses, ours, theirs, lead, threes in match_sums(db, scope):
        if threes:
            sides = _three_sides(json.loads(f"[{threes}]"))
        else:
            sides = Standing(ours, wins, lead), Standing(theirs, losses, -lead)
        side = _winner(length := _length(words), sides)
        if side is None:
            outcome = UNFINISHED
        elif side == 0:
            outcome = WON
        elif threes and scope.opponent_numbers and not _is_opponent(db, scope, number, side):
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


def _three_sides(finals: list[list[int]]) -> tuple[Standing, ...]:
    """Return the standings of a match of three, given the scores of each game."""
    rules = TABLES["three"]
    sides = []
    for side in range(rules.sides):
        leads = [spread(rules, scores, side) for scores in finals]
        wins = sum(lead > 0 for lead in leads)
        sides.append(Standing(wins * WIN_POINTS, wins, sum(leads)))
    return tuple(sides)


def _game(db: Database, scope: Scope, number: int) -> StoredGame:
    return numbered_game(db, number).for_person(scope.person)
