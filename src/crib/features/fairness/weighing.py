"""Whether a career's cards look like chance, allowing for how many figures are looked at."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from math import sqrt
from statistics import NormalDist
from typing import Any

from crib.storage.chance import Measure, Recipient, Sample, total

FALSE_ALARMS = 0.01
"""How often fair cards may be called suspect, over all the figures together."""

# With less than this, a total is too far from normal for its interval to be trusted.
FEWEST_TRIALS, LEAST_VARIANCE = 20, 4

_USUAL = NormalDist().inv_cdf(0.975)


class ChanceVerdict(StrEnum):
    TOO_FEW = "too_few"
    ORDINARY = "ordinary"
    UNUSUAL = "unusual"
    """Outside its own 95% interval, as one fair figure in twenty is."""
    SUSPECT = "suspect"


@dataclass(frozen=True, slots=True)
class Figure:
    """One side's total of one measure."""

    measure: Measure
    side: Recipient
    sample: Sample
    verdict: ChanceVerdict

    @property
    def interval(self) -> tuple[float, float] | None:
        """Where chance puts the total 95 times in 100."""
        if self.verdict is ChanceVerdict.TOO_FEW:
            return None
        reach = _USUAL * sqrt(self.sample.variance)
        return self.sample.expected - reach, self.sample.expected + reach

    def as_json(self) -> dict[str, Any]:
        return {
            "measure": self.measure,
            "side": self.side,
            "trials": round(self.sample.trials),
            "observed": round(self.sample.observed),
            "expected": self.sample.expected,
            "interval": self.interval,
            "verdict": self.verdict,
        }


@dataclass(frozen=True, slots=True)
class Fairness:
    player: str | None = None
    opponent: str | None = None
    deals: int = 0
    figures: tuple[Figure, ...] = ()

    def having(self, *verdicts: ChanceVerdict) -> list[Figure]:
        return [figure for figure in self.figures if figure.verdict in verdicts]

    @property
    def verdict(self) -> ChanceVerdict:
        """The verdict on the whole, in which a merely unusual figure or two are ordinary."""
        if self.having(ChanceVerdict.SUSPECT):
            return ChanceVerdict.SUSPECT
        judged = self.having(ChanceVerdict.ORDINARY, ChanceVerdict.UNUSUAL)
        return ChanceVerdict.ORDINARY if judged else ChanceVerdict.TOO_FEW

    def as_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "opponent": self.opponent,
            "deals": self.deals,
            "verdict": self.verdict,
            "figures": [figure.as_json() for figure in self.figures],
        }


def weigh(totals: Counter[str], player: str | None = None, opponent: str | None = None) -> Fairness:
    """Judge a sum of tallies."""
    every = {
        (measure, side): total(totals, measure, side) for measure in Measure for side in Recipient
    }
    samples = {key: sample for key, sample in every.items() if sample.trials}
    # Bonferroni's bound, which holds although the two sides' cards come from one pack.
    limit = NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / max(len(samples), 1))
    figures = [Figure(*key, sample, _judge(sample, limit)) for key, sample in samples.items()]
    deals = round(every[Measure.FIVES, Recipient.PLAYER].trials)
    return Fairness(player, opponent, deals, tuple(figures))


def _judge(sample: Sample, limit: float) -> ChanceVerdict:
    if sample.trials < FEWEST_TRIALS or sample.variance < LEAST_VARIANCE:
        return ChanceVerdict.TOO_FEW
    gap, spread = abs(sample.observed - sample.expected), sqrt(sample.variance)
    # Half a point is allowed because totals are whole numbers.
    if gap - 0.5 > limit * spread:
        return ChanceVerdict.SUSPECT
    return ChanceVerdict.UNUSUAL if gap > _USUAL * spread else ChanceVerdict.ORDINARY
