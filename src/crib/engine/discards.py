"""What a player keeps and tosses, as a softmax over the fifteen ways to split six ranks."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import numpy as np

from crib.core.cards import FIVE, JACK, Cards, rank_value, without
from crib.engine.fitting import Choice
from crib.engine.hands import HANDS, KEEPS, NUMBER, RANKS, TOSSES, number_of
from crib.engine.tables import PEGS, Array

DOUBT = 0.3
"""Points. A toss this much worse is made 1/e as often, for suits, the score and taste."""
ODD_KEEPS = 0.01
"""The share of tosses taken to be at random, so that no hand is ruled out."""

HAND, PEGGING, CRIB, LEANINGS = 0, 1, 2, 3
"""Weights for a split's mean hand, net pegging and crib. Then `_leanings`, for each role."""

_COUNTS = np.array([[hand.count(rank) for rank in range(RANKS)] for hand in HANDS])
_NOBS = _COUNTS[:, JACK - 1] / 4


def _leanings(hand: tuple[int, ...]) -> list[float]:
    """What people go by in a toss: a pair, a fifteen, fives, jacks, near ranks, and high ones."""
    low, high = (rank + 1 for rank in hand)
    fifteen = rank_value(low) + rank_value(high) == 15
    fives, jacks = (low, high).count(FIVE), (low, high).count(JACK)
    return [low == high, fifteen, fives, jacks, high - low == 1, high - low == 2, (low + high) / 10]


_LEANINGS = np.array([_leanings(HANDS[toss]) for toss in TOSSES], float)

SOUND = np.array([1 / DOUBT] * LEANINGS + [0.0] * 2 * _LEANINGS.shape[1])
"""Every point counts the same, and nothing else counts."""


def _ways(hand: tuple[int, ...]) -> int:
    return prod(comb(4, alike) for alike in Counter(hand).values())


_WAYS = np.array([_ways(hand) for hand in HANDS])


@cache
def _deals() -> tuple[Array, Array, Array]:
    """For every six ranks: the chance of being dealt them, and the 15 keeps and tosses."""
    sixes = [
        six
        for six in combinations_with_replacement(range(RANKS), 6)
        if six[0] != six[4] and six[1] != six[5]
    ]
    tosses = [[NUMBER[toss] for toss in combinations(six, 2)] for six in sixes]
    keeps = [[NUMBER[keep] for keep in combinations(six, 4)][::-1] for six in sixes]
    return np.array([_ways(six) for six in sixes]) / comb(52, 6), np.array(keeps), np.array(tosses)


class Discards:
    """Values splits against a player with the given `Tables.liking`."""

    def __init__(self, show: Array, pegging: Array, liking: Array) -> None:
        self._show = show
        margins = np.subtract.outer(np.arange(PEGS), np.arange(PEGS))
        self._pegging = np.zeros((2, len(HANDS)))
        self._pegging[:, KEEPS] = (pegging * margins).sum(axis=(2, 3))
        self._tosses = np.zeros((2, len(HANDS), len(SOUND)))
        for role, sign in enumerate((-1, 1)):
            self._tosses[role, TOSSES, CRIB] = sign * np.array(_crib_means(show, liking[1 - role]))
            first = LEANINGS + role * _LEANINGS.shape[1]
            self._tosses[role, TOSSES, first : first + _LEANINGS.shape[1]] = _LEANINGS
        self._hands = self._hand_means(*_deals()[1:])

    def choice(self, role: int, dealt: Cards, tossed: Cards) -> Choice:
        splits = list(combinations(dealt, 2))
        tosses = np.array([[number_of(toss) for toss in splits]])
        keeps = np.array([[number_of(without(dealt, toss)) for toss in splits]])
        features = self._tosses[role, tosses[0]]
        features[:, HAND] = self._hand_means(keeps, tosses)[0]
        features[:, HAND] += [_flush(without(dealt, toss)) for toss in splits]
        features[:, PEGGING] = self._pegging[role, keeps[0]]
        return Choice.among(features, [set(toss) for toss in splits].index(set(tossed)))

    def liking(self, weights: Array) -> Array:
        """`Tables.liking` for a player with these weights."""
        dealt, keeps, tosses = _deals()
        liking = np.ones((2, len(HANDS)))
        for role in (0, 1):
            chances = (self._odds(role, weights) * dealt[:, None]).ravel()
            for part, kind in ((keeps, KEEPS), (tosses, TOSSES)):
                often = np.bincount(part.ravel(), chances, len(HANDS))
                liking[role, kind] = often[kind] / _WAYS[kind] * _WAYS[kind].sum()
        return liking

    def tilt(self, weights: Array) -> Array:
        """`Tables.tilt`, by summing over every six ranks that could be dealt."""
        _, keeps, tosses = _deals()
        sixes = _COUNTS[keeps[:, 0]] + _COUNTS[tosses[:, 0]]
        left = 4 - _COUNTS[TOSSES][:, None] - np.eye(RANKS, dtype=int)
        dealt, tossed = (_ways_from(left.reshape(-1, RANKS), c) for c in (sixes, _COUNTS[TOSSES]))
        tilt = []
        for role, liking in enumerate(self.liking(weights)):
            odds = np.zeros((len(sixes), len(TOSSES)), np.float32)
            rows = np.arange(len(sixes))[:, None]
            np.add.at(odds, (rows, tosses - TOSSES.start), self._odds(role, weights))
            exact, simple = dealt @ odds, tossed * liking[TOSSES]
            tilt.append(exact / np.maximum(simple, 1e-9) * (simple.sum(1) / exact.sum(1))[:, None])
        return np.reshape(tilt, (2, len(TOSSES), RANKS, -1)).astype(np.float16)

    def _odds(self, role: int, weights: Array) -> Array:
        _, keeps, tosses = _deals()
        worth = weights[HAND] * self._hands + (weights[PEGGING] * self._pegging[role])[keeps]
        worth += (self._tosses[role] @ weights)[tosses]
        odds: Array = np.exp(worth - worth.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return (1 - ODD_KEEPS) * odds + ODD_KEEPS / 15

    def _hand_means(self, keeps: Array, tosses: Array) -> Array:
        starters = (4 - _COUNTS[keeps[:, 0]] - _COUNTS[tosses[:, 0]]).astype(np.uint8)
        means: Array = (self._show[keeps] * starters[:, None]).sum(axis=2) / 46 + _NOBS[keeps]
        return means


def _ways_from(packs: Array, hands: Array) -> Array:
    """[pack, hand]: how many ways the hand can be dealt. Both are counts by rank."""
    choose = np.array([[comb(n, k) for k in range(5)] for n in range(5)], np.float32)
    ways = np.ones((len(packs), len(hands)), np.float32)
    for rank in range(RANKS):
        ways *= choose[packs[:, rank]][:, hands[:, rank]]
    return ways


def _flush(keep: Cards) -> float:
    return 4.2 * (len({card.suit for card in keep}) == 1)


def _crib_means(show: Array, their_liking: Array) -> list[float]:
    means = []
    theirs = _COUNTS[TOSSES]
    for toss in TOSSES:
        cribs = [NUMBER[tuple(sorted(HANDS[toss] + HANDS[other]))] for other in TOSSES]
        left = 4 - _COUNTS[toss]
        ways = np.where(theirs == 2, left * (left - 1) / 2, left**theirs).prod(axis=1)
        points = (show[cribs] * (left - theirs)).sum(axis=1) / 48 + _NOBS[cribs]
        means.append(float(np.average(points, weights=ways * their_liking[TOSSES])))
    return means
