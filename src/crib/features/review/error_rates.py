"""A career's error rates and habits, from the stored analysis of its games."""

from dataclasses import dataclass, field
from typing import Any

from crib.features.advice.expecting import analysis_version
from crib.features.habits import words
from crib.features.habits.ledger import HabitList, PlayersHabit, load_habits
from crib.features.review import analysis
from crib.features.review.analysis import Costs
from crib.features.review.level import Level, as_if_standard, level_from
from crib.storage.database import Database
from crib.storage.scope import Scope

LATEST_GAMES = 100
"""The trend and the level look no further back, since a player changes."""
PERIODS = 5
HISTORY_GAMES, HISTORY_POINTS = 300, 30
"""How far back the level is traced, and at how many moments."""


@dataclass(frozen=True, slots=True)
class Rates:
    games: int = 0
    toss: Costs = field(default_factory=Costs)
    play: Costs = field(default_factory=Costs)

    @property
    def points_a_game(self) -> tuple[float, float]:
        """What the tosses and the plays gave up. Points that were spent to win count as none."""
        games = max(self.games, 1)
        return max(self.toss.points, 0) / games, max(self.play.points, 0) / games

    def as_json(self) -> dict[str, Any]:
        toss, play = self.points_a_game
        return {
            "games": self.games,
            "toss": self.toss.as_json(),
            "play": self.play.as_json(),
            "points_a_game": {"toss": toss, "play": play},
        }


@dataclass(frozen=True, slots=True)
class Errors:
    overall: Rates = field(default_factory=Rates)
    assisted: int = 0
    trend: tuple[Rates, ...] = ()
    """The latest games in periods of one length, oldest first."""
    habits: HabitList = field(default_factory=HabitList)
    level: Level | None = None

    def as_json(self) -> dict[str, Any]:
        return self.overall.as_json() | {
            "assisted": self.assisted,
            "level": self.level._asdict() if self.level else None,
            "trend": [period.as_json() for period in self.trend],
            "habit_games": self.habits.games,
            "habits": [_with_totals(each) for each in self.habits.habits],
        }


def _with_totals(found: PlayersHabit) -> dict[str, Any]:
    tally = found.tally
    totals = {"decisions": tally.lapses, "win": tally.win, "points": tally.points}
    return {"habit": found.habit.name, **totals, **words.as_json(found)}


def current_level(db: Database, scope: Scope) -> Level | None:
    return level_from(_costs_for_a_level(db, scope, LATEST_GAMES))


def level_history(db: Database, scope: Scope) -> dict[int, Level]:
    """Return the level by how many graded games ago it stood so, oldest first. Now is 0."""
    costs = _costs_for_a_level(db, scope, HISTORY_GAMES + LATEST_GAMES)
    if not costs:
        return {}
    furthest = min(len(costs) - 1, HISTORY_GAMES)
    moments = {round(furthest * at / HISTORY_POINTS) for at in range(HISTORY_POINTS + 1)}
    levels = {ago: level_from(costs[ago:][:LATEST_GAMES]) for ago in sorted(moments, reverse=True)}
    return {ago: level for ago, level in levels.items() if level}


def load_errors(db: Database, scope: Scope) -> Errors:
    games, assisted, toss, play = analysis.overall_costs(db, scope)
    if not games:
        return Errors(Rates(games, toss, play))
    latest = analysis.latest_costs(db, scope, LATEST_GAMES)
    length = max(len(latest) // PERIODS, 1)
    periods = [latest[at : at + length] for at in range(len(latest) % length, len(latest), length)]
    trend = [
        Rates(length, *(sum(costs, Costs()) for costs in zip(*period, strict=True)))
        for period in periods[-PERIODS:]
    ]
    habits, level = load_habits(db, scope), current_level(db, scope)
    return Errors(Rates(games, toss, play), assisted, tuple(trend), habits, level)


def _costs_for_a_level(db: Database, scope: Scope, limit: int) -> list[Costs]:
    games = analysis.unassisted_costs(db, scope, limit, analysis_version(db, scope.person))
    return [as_if_standard(table, costs) for table, costs in games]
