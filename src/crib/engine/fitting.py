"""The weights that best explain some choices. c/fit.c finds them."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import exp, log
from operator import mul
from struct import pack

from crib.engine.habits import WHIM
from crib.engine.interface import QuestionKind
from crib.engine.machine import Machine

Weights = Sequence[float]


@dataclass(frozen=True, slots=True)
class Decision:
    features: bytes
    """Floats: for each option, how much of each habit it calls on."""
    options: int
    chosen: int

    def surprise(self, weights: Weights) -> float:
        """Return minus the logarithm of the chosen option's chance."""
        numbers = iter(memoryview(self.features).cast("f").tolist())
        appeals = [sum(map(mul, weights, numbers)) for _ in range(self.options)]
        best = max(appeals)
        odds = [exp(appeal - best) for appeal in appeals]
        return -log((1 - WHIM) * odds[self.chosen] / sum(odds) + WHIM / self.options)


@dataclass(frozen=True, slots=True)
class Prior:
    """What is believed of the weights before any evidence.

    Each weight is normal about its mean, and some also move together.
    """

    mean: Weights
    precision: Sequence[Weights]

    @classmethod
    def of(cls, mean: Weights, spread: Weights, *together: Weights) -> "Prior":
        """Make a prior from its spreads.

        `spread` has standard deviations. Each of `together` is one more, along that line.
        """
        rows = [[0.0] * len(mean) for _ in mean]
        for at, row in enumerate(rows):
            row[at] = 1 / spread[at] ** 2
        for line in together:  # Sherman and Morrison's formula keeps the inverse up to date.
            pull = [sum(map(mul, row, line)) for row in rows]
            scale = 1 + sum(map(mul, pull, line))
            rows = [
                [was - down * across / scale for was, across in zip(row, pull, strict=True)]
                for row, down in zip(rows, pull, strict=True)
            ]
        return cls(mean, rows)


def fit(
    machine: Machine,
    choices: Sequence[Decision],
    counts: Sequence[float],
    prior: Prior,
    start: Weights,
    steps: int,
) -> Weights:
    """Return the weights after so many steps of Newton's method from `start`.

    Each choice counts as `counts` says.
    """
    numbers = array("d", chain(start, prior.mean, *prior.precision, counts))
    parts = [pack("<4I", len(start), len(choices), steps, 0), numbers.tobytes()]
    for choice in choices:
        parts += pack("<2H", choice.options, choice.chosen), choice.features
    return array("d", machine.ask(QuestionKind.FIT, b"".join(parts))).tolist()
