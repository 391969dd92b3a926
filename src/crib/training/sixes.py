"""Every six ranks that could be dealt, and the ways to split them."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from crib.engine.hands import HANDS, NUMBER, RANKS
from crib.training.draft import Array

WHOLE_PACK = np.full((1, RANKS), 4)


def _counts(hands: Sequence[tuple[int, ...]]) -> Array:
    return np.array([np.bincount(np.array(hand, int), minlength=RANKS) for hand in hands])


RANK_COUNTS = _counts(HANDS)
"""[hand, rank]"""


@cache
def every_six() -> tuple[Array, Array, Array]:
    """Return every six ranks, with their splits.

    First is [six, rank]: its cards. Then [six, split]: the number of the keep, and of the toss.
    """
    every = combinations_with_replacement(range(RANKS), 6)
    sixes = [six for six in every if six[0] != six[4] and six[1] != six[5]]
    keeps = np.array([[NUMBER[keep] for keep in combinations(six, 4)] for six in sixes])
    tosses = np.array([[NUMBER[toss] for toss in combinations(six, 2)] for six in sixes])
    return _counts(sixes), keeps[:, ::-1], tosses


def ways_from(packs: Array, hands: Array) -> Array:
    """Count the ways to deal each hand, as [pack, hand]. Both are counts by rank."""
    choose = np.array([[comb(n, k) for k in range(5)] for n in range(5)], np.float32)
    ways = np.ones((len(packs), len(hands)), np.float32)
    for rank in range(RANKS):
        ways *= choose[packs[:, rank]][:, hands[:, rank]]
    return ways
