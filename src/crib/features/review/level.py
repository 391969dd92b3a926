"""A player's level from 0 to 10: where their error rate stands among the built-in players'."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from crib.features.review.analysis import Costs
from crib.text.words import counted

SCALE = (
    ("expert", 10, 0.0005),
    ("club", 7, 0.0031),
    ("classic", 5, 0.0056),
    ("novice", 3, 0.0110),
    ("random", 0, 0.0226),
)
"""Each player's level, and its error rate as `benchmarks.grades` measured it."""
NOVICE_RATES = {"three": 0.0054, "partners": 0.0069, "five-card": 0.0173, "lowball": 0.0086}
"""Its error rate at the other tables, where a choice matters more or less."""
SCATTER = 0.7
"""How far one game's rate usually lies from its player's mean, as a share of that."""
DOUBT = 3
"""Games' worth of belief in that, without which a game or two would claim to be certain."""


class Level(NamedTuple):
    level: float
    low: float
    high: float
    """The 95% interval."""
    games: int

    @property
    def headline(self) -> str:
        name, _, _ = min(SCALE, key=lambda player: abs(player[1] - self.level))
        return f"{self.level:.1f} out of 10, which is nearest to the {name} player."

    @property
    def details(self) -> str:
        scale = ", ".join(f"{name} is {level}" for name, level, _ in reversed(SCALE))
        return (
            f"Going by {counted(self.games, 'game')} without help, it is very likely between"
            f" {self.low:.1f} and {self.high:.1f}. On this scale {scale}."
        )


def as_if_standard(table: str, costs: Costs) -> Costs:
    """Scale a game's costs so that `novice` would have the same level at every table."""
    if table not in NOVICE_RATES:
        return costs
    standard = next(rate for name, _, rate in SCALE if name == "novice")
    return replace(costs, win=costs.win * (standard / NOVICE_RATES[table]))


def level_from(games: Sequence[Costs]) -> Level | None:
    whole = Costs(sum(game.decisions for game in games), sum(game.win for game in games))
    if (rate := whole.rate) is None:
        return None
    usual = SCATTER * max(rate, SCALE[1][2]) * whole.decisions / len(games)
    squares = sum((game.win - rate * game.decisions) ** 2 for game in games) + DOUBT * usual**2
    error = sqrt(squares / (len(games) - 1 + DOUBT) * len(games)) / whole.decisions
    # A few costly errors make most of a rate, so it is likelier to be far higher than far lower.
    centre, margin = (
        rate + 2 * error**2 / max(rate, error),
        2 * error * sqrt(1 + (error / max(rate, error)) ** 2),
    )
    return Level(
        _level(rate), _level(centre + margin), _level(min(centre - margin, rate)), len(games)
    )


def _level(rate: float) -> float:
    for (_, high, best), (_, low, worst) in pairwise(SCALE):
        if rate <= worst:
            return high - (high - low) * max(rate - best, 0) / (worst - best)
    return 0.0
