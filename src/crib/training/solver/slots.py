"""How the solver numbers the tree.

A slot is one order of cards played. `shape[slot, role]` is how many cards that role holds if it
could play next, plus `BRANCHES` if anyone has a choice after that. Slots are numbered breadth
first, thirteen to a branch, so the shape alone gives the tree.
"""

import numpy as np

from crib.engine.hands import FIRST, RANKS
from crib.training.draft import Array

MAX_SLOTS = 3_600_000
ROOT = 0
SPARE = 1
"""The first of thirteen empty slots, where the tree leads once it has no more to say."""
BRANCHES = 8


def cards_held(shape: Array) -> Array:
    return shape % BRANCHES


def sizes(shape: Array) -> Array:
    """Return how many different hands could be held."""
    return np.diff(FIRST)[cards_held(shape)]


def strategy_starts(shape: Array) -> tuple[Array, int]:
    """Return where each [slot, role]'s weights begin in a strategy, and how many there are in all.

    A role that cannot play at a slot has -1.
    """
    held = cards_held(shape)
    entries = sizes(shape) * held * (held > 1)
    return np.where(held, entries.cumsum().reshape(held.shape) - entries, -1), int(entries.sum())


def children(shape: Array) -> Array:
    """Return, by [slot, role], the slot after that role's ace. The other ranks follow it."""
    branches = shape > BRANCHES
    numbers = branches.cumsum(dtype=np.int32).reshape(shape.shape)
    below: Array = SPARE + RANKS * numbers * branches
    return below


def trunk(shape: Array, cards: int) -> Array:
    """Return the shape of the tree's first so many cards. Its slots keep their numbers."""
    start, end = 0, SPARE + RANKS
    for _ in range(cards - 1):
        start, end = end, SPARE + RANKS * (1 + int(np.count_nonzero(shape[:end] > BRANCHES)))
    return np.concatenate((shape[:start], cards_held(shape[start:end])))


def places(shape: Array) -> tuple[Array, int]:
    """Return where each [slot, role]'s marks begin, and how many marks there are in all."""
    by_held = np.array([0, 0, *(np.diff(FIRST)[2:] * (1, 2, 3))], np.int32)
    counts = by_held[cards_held(shape)]
    ends = counts.cumsum(dtype=np.int32).reshape(shape.shape)
    return ends - counts, int(ends[-1, -1])
