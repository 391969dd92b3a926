"""What sound players keep and toss. Each side's tosses change the other's, so it is iterated."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import numpy as np

from crib.core.cards import JACK
from crib.engine.hands import HANDS, KEEPS, NUMBER, RANKS, TOSSES
from crib.engine.tables import Array

DOUBT = 0.3
"""Points. A toss this much worse is made 1/e as often, for suits, the score and taste."""
ODD_KEEPS = 0.01
"""The share of tosses taken to be at random, so that no hand is ruled out."""
ROUNDS = 4

_COUNTS = np.array([[hand.count(rank) for rank in range(RANKS)] for hand in HANDS])
_NOBS = _COUNTS[:, JACK - 1] / 4


def _ways(hand: tuple[int, ...]) -> int:
    return prod(comb(4, alike) for alike in Counter(hand).values())


@cache
def _deals() -> tuple[Array, Array, Array]:
    """For every six ranks: how many ways they are dealt, and the 15 keeps and tosses."""
    sixes = [six for six in combinations_with_replacement(range(RANKS), 6) if _ways(six)]
    tosses = [[NUMBER[toss] for toss in combinations(six, 2)] for six in sixes]
    keeps = [[NUMBER[keep] for keep in combinations(six, 4)][::-1] for six in sixes]
    return np.array([_ways(six) for six in sixes]), np.array(keeps), np.array(tosses)


def likings(show: Array, pegging_means: Array) -> Array:
    """`Tables.liking`, given the net pegging of each [role, keep]."""
    dealt, keeps, tosses = _deals()
    ways = np.array([_ways(hand) for hand in HANDS])
    starters = 4 - _COUNTS[keeps[:, 0]] - _COUNTS[tosses[:, 0]]
    hands = (show[keeps] * starters[:, None]).sum(axis=2) / 46 + _NOBS[keeps]
    liking = np.ones((2, len(HANDS)))
    for _ in range(ROUNDS):
        for role, sign in enumerate((-1, 1)):
            worth = hands + sign * _crib_means(show, liking[1 - role])[tosses]
            worth += pegging_means[role, keeps - KEEPS.start]
            odds = np.exp((worth - worth.max(axis=1, keepdims=True)) / DOUBT)
            odds = (1 - ODD_KEEPS) * odds / odds.sum(axis=1, keepdims=True) + ODD_KEEPS / 15
            chances = (odds * dealt[:, None] / dealt.sum()).ravel()
            for part, kind in ((keeps, KEEPS), (tosses, TOSSES)):
                often = np.bincount(part.ravel(), chances, len(HANDS))
                liking[role, kind] = often[kind] / ways[kind] * ways[kind].sum()
    return liking


def _crib_means(show: Array, their_liking: Array) -> Array:
    means = np.zeros(len(HANDS))
    theirs = _COUNTS[TOSSES]
    for toss in TOSSES:
        cribs = [NUMBER[tuple(sorted(HANDS[toss] + HANDS[other]))] for other in TOSSES]
        left = 4 - _COUNTS[toss]
        ways = np.where(theirs == 2, left * (left - 1) / 2, left**theirs).prod(axis=1)
        points = (show[cribs] * (left - theirs)).sum(axis=1) / 48 + _NOBS[cribs]
        means[toss] = np.average(points, weights=ways * their_liking[TOSSES])
    return means
