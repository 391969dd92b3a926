"""The weights that best explain some choices: multinomial logistic regression with a prior."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from crib.core.cards import Card
from crib.core.view import View
from crib.engine.habits import WHIM
from crib.engine.tables import Array


@dataclass(frozen=True, slots=True)
class Choice:
    """One decision, as what each option has that the chosen one has not."""

    features: Array
    """[option, weight]"""

    @classmethod
    def among(cls, features: Array, chosen: int) -> "Choice":
        return cls((features - features[chosen]).astype(np.float32))

    @classmethod
    def of_play(cls, habits_shown: Array, view: View, card: Card) -> "Choice":
        ranks = sorted({card.rank - 1 for card in view.playable})
        return cls.among(habits_shown[ranks], ranks.index(card.rank - 1))

    def surprise(self, weights: Array) -> float:
        """Minus the logarithm of the chosen option's chance."""
        chance = np.exp(-np.logaddexp.reduce(self.features @ weights))
        return -float(np.log((1 - WHIM) * chance + WHIM / len(self.features)))


@dataclass(frozen=True, slots=True)
class Prior:
    mean: Array
    precision: Array


def fit(choices: Sequence[Choice], counts: Array, prior: Prior, start: Array, steps: int) -> Array:
    """Newton's method from `start`. Each choice counts as many times as `counts` says."""
    rows = np.concatenate([choice.features for choice in choices])
    sizes = np.array([len(choice.features) for choice in choices])
    firsts = sizes.cumsum() - sizes

    def odds_and_loss(weights: Array) -> tuple[Array, float]:
        appeal = rows @ weights
        totals = np.logaddexp.reduceat(appeal, firsts)
        strain = (weights - prior.mean) @ prior.precision @ (weights - prior.mean) / 2
        return np.exp(appeal - totals.repeat(sizes)), counts @ totals + strain

    weights = start
    odds, loss = odds_and_loss(weights)
    for _ in range(steps):
        weighted = rows * odds[:, None].astype(np.float32)
        means = np.add.reduceat(weighted, firsts)
        slope = counts @ means + prior.precision @ (weights - prior.mean)
        curve = (weighted.T * counts.repeat(sizes).astype(np.float32)) @ rows - (
            means.T * counts
        ) @ means
        step = np.linalg.solve(curve + prior.precision, slope)
        # A full step can overshoot where the choices are nearly certain.
        while (tried := odds_and_loss(weights - step))[1] > loss + 1e-6:
            step /= 2
        weights, (odds, loss) = weights - step, tried
    return weights
