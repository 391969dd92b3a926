"""A career's error rates and costliest habits, from the stored analysis of its games."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from crib.features.advice.expecting import analysis_version
from crib.features.review import analysis
from crib.features.review.analysis import Costs
from crib.features.review.level import Level, as_if_standard, level_from
from crib.storage.database import Database
from crib.storage.scope import Scope

LATEST_GAMES = 100
"""The trend and the habits look no further back, since an old habit may have been cured."""
PERIODS = 5
HISTORY_GAMES, HISTORY_POINTS = 300, 30
"""How far back the level is traced, and at how many moments."""


@dataclass(frozen=True, slots=True)
class Rates:
    games: int = 0
    toss: Costs = field(default_factory=Costs)
    play: Costs = field(default_factory=Costs)

    def as_json(self) -> dict[str, Any]:
        return {"games": self.games, "toss": self.toss.as_json(), "play": self.play.as_json()}


@dataclass(frozen=True, slots=True)
class Errors:
    overall: Rates = field(default_factory=Rates)
    assisted: int = 0
    trend: tuple[Rates, ...] = ()
    """The latest games in periods of one length, oldest first."""
    habits: Mapping[str, Costs] = field(default_factory=dict)
    """In the latest games, the costliest first."""
    level: Level | None = None

    @property
    def habit_games(self) -> int:
        return min(self.overall.games, LATEST_GAMES)

    def as_json(self) -> dict[str, Any]:
        return self.overall.as_json() | {
            "assisted": self.assisted,
            "level": self.level._asdict() if self.level else None,
            "trend": [period.as_json() for period in self.trend],
            "habit_games": self.habit_games,
            "habits": [{"habit": name, **asdict(costs)} for name, costs in self.habits.items()],
        }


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
    habits = analysis.habit_costs(db, scope, LATEST_GAMES)
    level = level_from(_costs_for_a_level(db, scope, LATEST_GAMES))
    return Errors(Rates(games, toss, play), assisted, tuple(trend), habits, level)


def _costs_for_a_level(db: Database, scope: Scope, limit: int) -> list[Costs]:
    games = analysis.unassisted_costs(db, scope, limit, analysis_version(db, scope.person))
    return [as_if_standard(table, costs) for table, costs in games]
