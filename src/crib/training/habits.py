"""Fitting the habits that best explain a set of plays."""

from collections.abc import Sequence

import numpy as np

from crib.engine import habits as habit
from crib.engine.tables import Array
from crib.training.self_play import Choice

NEWTON_STEPS = 12
CAUTION = 2.0
"""How firmly a weight with little evidence is held at its first guess."""


def first_guess() -> Array:
    """Take points, give few, and always peg out."""
    habits = np.zeros(habit.HABITS)
    habits[[habit.POINTS, habit.RISK, habit.BLOCKS, habit.WINS]] = 2, -2, 2, 12
    return habits


def fit_habits(choices: Sequence[Choice]) -> Array:
    """Multinomial logistic regression, by Newton's method."""
    cards = np.zeros((len(choices), 4, habit.HABITS))
    possible = np.zeros((len(choices), 4), bool)
    for row, choice in enumerate(choices):
        # Measured from the card played, whose own appeal is then 0.
        cards[row, : len(choice.features)] = choice.features - choice.features[choice.chosen]
        possible[row, : len(choice.features)] = True
    flat = cards.reshape(-1, habit.HABITS)
    habits = np.zeros(habit.HABITS)
    for _ in range(NEWTON_STEPS):
        odds = np.exp(cards @ habits) * possible
        odds /= odds.sum(axis=1, keepdims=True)
        means = np.einsum("nc,nch->nh", odds, cards)
        slope = means.sum(axis=0) + CAUTION * (habits - first_guess())
        curve = (flat * odds.reshape(-1, 1)).T @ flat - means.T @ means
        habits -= np.linalg.solve(curve + CAUTION * np.eye(habit.HABITS), slope)
    return habits
