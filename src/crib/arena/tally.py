"""What games add up to. All of it is whole numbers, which add up the same in any order."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, fields
from math import sqrt
from typing import Any

Interval = tuple[float, float]

ROLES = ("dealer", "pone")
PARTS = ("pegging", "hand", "crib", "heels")

Z = 1.959964
FEWEST_PAIRS = 5
"""With fewer, the scatter of the pairs says too little to give a mean an interval."""


@dataclass(frozen=True, slots=True)
class PairedMean:
    """An amount for each unit, such as points a deal, with the sums that its interval needs.

    The games of a pair share their luck, so it is the pairs that are independent.
    """

    pairs: int = 0
    amount: int = 0
    units: int = 0
    amount_squares: int = 0
    unit_squares: int = 0
    products: int = 0

    @classmethod
    def of_pair(cls, amount: int, units: int) -> PairedMean:
        return cls(1, amount, units, amount * amount, units * units, amount * units)

    def __add__(self, other: PairedMean) -> PairedMean:
        return PairedMean(*_sums(self, other))

    @property
    def mean(self) -> float | None:
        return self.amount / self.units if self.units else None

    def interval(self) -> Interval | None:
        """Return the 95% interval of the mean."""
        if self.mean is None or self.pairs < FEWEST_PAIRS:
            return None
        freedom = self.pairs - 1
        margin = student(freedom) * self._error() * sqrt(self.pairs / freedom)
        return self.mean - margin, self.mean + margin

    def share_interval(self) -> Interval:
        """Return the 95% interval of a mean between 0 and 1, where every pair has as many units.

        One pair all won and one all lost are added first. Without them a clean sweep, or a
        match in which every pair was split, would claim to be certain.
        """
        if not self.pairs:
            return 0.0, 1.0
        each = self.units // self.pairs
        padded = self + PairedMean.of_pair(each, each) + PairedMean.of_pair(0, each)
        centre, margin = padded.amount / padded.units, Z * padded._error()
        return max(0.0, centre - margin), min(1.0, centre + margin)

    def _error(self) -> float:
        """Return the standard error of a ratio of two sums."""
        scatter = (
            self.amount_squares * self.units**2
            - 2 * self.products * self.amount * self.units
            + self.unit_squares * self.amount**2
        )
        return sqrt(scatter) / self.units**2


def student(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t.

    It goes by the series, which is within 0.01 from four degrees up.
    """
    return Z + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


@dataclass(frozen=True, slots=True)
class MatchTally:
    """Some pairs of games. Means are the first entrant's, and counts are by entrant, 0 or 1."""

    wins: PairedMean = PairedMean()
    game_points: PairedMean = PairedMean()
    """Less the opponent's."""
    spread: PairedMean = PairedMean()
    net_pegging: PairedMean = PairedMean()
    net_points: PairedMean = PairedMean()
    skunks: Counter[int] = field(default_factory=Counter)
    """By the entrant who won."""
    deals: Counter[tuple[int, str]] = field(default_factory=Counter)
    """Complete deals, by entrant and role."""
    points: Counter[tuple[int, str, str]] = field(default_factory=Counter)
    """The points of those deals, by entrant, role and part."""

    def __add__(self, other: MatchTally) -> MatchTally:
        return MatchTally(*_sums(self, other))

    @property
    def games(self) -> int:
        return self.wins.units

    def points_a_deal(self, entrant: int, role: str, part: str) -> float | None:
        deals = self.deals[entrant, role]
        return self.points[entrant, role, part] / deals if deals else None


def _sums(one: PairedMean | MatchTally, other: PairedMean | MatchTally) -> list[Any]:
    return [getattr(one, part.name) + getattr(other, part.name) for part in fields(one)]
