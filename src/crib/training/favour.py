"""What a sound player keeps in one situation, from the worth that the engine gave their tosses.

A split's worth is taken to be that of its keep plus that of its toss. Each deal prices fifteen
splits, so a few hundred deals price nearly every keep, where counting the keeps made would not.
"""

from collections.abc import Sequence

import numpy as np

from crib.engine.habits import DOUBT
from crib.engine.hands import HANDS, KEEPS, TOSSES
from crib.engine.tables import PEGS
from crib.training.draft import Array, DraftTables
from crib.training.self_play import Tossing
from crib.training.sixes import RANK_COUNTS, WHOLE_PACK, every_six, ways_from

SPREAD = 2.4
"""Points. The mean standard deviation of a hand's splits, to which their worths are scaled."""
ODD_KEEPS = 0.01
"""As c/keeps.c has it."""
SHRINKAGE = 1.0
"""Splits' worth of belief that a keep is worth what its traits say."""
SWEEPS = 25


class Keeps:
    def __init__(self, draft: DraftTables, role: int) -> None:
        sixes, self._keeps, self._tosses = every_six()
        self._dealt = ways_from(WHOLE_PACK, sixes).T
        self._ways = ways_from(WHOLE_PACK, RANK_COUNTS)[0]
        self._traits = _traits(draft, role)

    def liking(self, tossings: Sequence[Tossing], counts: Sequence[float]) -> Array:
        """Return one role's `Tables.liking`, for a player who goes by these worths."""
        worth = self._worth(tossings, np.array(counts)[:, None])
        splits = worth[self._keeps] + worth[self._tosses]
        odds = np.exp((splits - splits.max(axis=1, keepdims=True)) / DOUBT)
        odds = (1 - ODD_KEEPS) * odds / odds.sum(axis=1, keepdims=True) + ODD_KEEPS / 15
        shares, liking = (odds * self._dealt / self._dealt.sum()).ravel(), np.ones(len(HANDS))
        for hands, numbers in ((KEEPS, self._keeps), (TOSSES, self._tosses)):
            made = np.bincount(numbers.ravel(), shares, len(HANDS))[hands]
            liking[hands] = made / self._ways[hands] * self._ways[hands].sum()
        return liking

    def _worth(self, tossings: Sequence[Tossing], counts: Array) -> Array:
        """Return each hand's worth in points: what its traits explain, plus what is left over."""
        keeps, tosses, values = (np.array(each) for each in list(zip(*tossings, strict=True))[:3])
        wanted = _centred(values) / (values.std(axis=1, keepdims=True) + 1e-12)
        rows = _centred(self._traits[keeps] + self._traits[tosses])
        weighted, flat = (each.reshape(keeps.size, -1) for each in (rows * counts[..., None], rows))
        curve = weighted.T @ flat + np.eye(flat.shape[1])
        weights = np.broadcast_to(counts, keeps.shape).ravel()
        seen = np.bincount(keeps.ravel(), weights, len(HANDS))
        own, spread = np.zeros(len(HANDS)), np.full_like(counts, SPREAD)
        for _ in range(SWEEPS):
            # Win chance has no one rate in points, so each hand is scaled as the fit sees it.
            target = wanted * spread
            by_traits = np.linalg.solve(curve, weighted.T @ (target - _centred(own[keeps])).ravel())
            guess = rows @ by_traits + _centred(own[keeps])
            left = np.bincount(keeps.ravel(), (target - guess).ravel() * weights, len(HANDS))
            own += (left - SHRINKAGE * own) / (seen + SHRINKAGE) / 2
            spread = guess.std(axis=1, keepdims=True)
            spread *= SPREAD / spread.mean()
        worth: Array = self._traits @ by_traits + own
        return worth


def _traits(draft: DraftTables, role: int) -> Array:
    """Return the traits that explain a hand's worth, as [hand, trait].

    A toss is simply itself, since there are few.
    """
    pegging = np.zeros((len(HANDS), 2))
    for whose, axis in enumerate((2, 1)):
        pegging[KEEPS, whose] = draft.pegging[role].sum(axis=axis, dtype=float) @ np.arange(PEGS)
    reaches = [(draft.show >= points).mean(axis=1) for points in (2, 4, 6, 8, 10, 12)]
    kinds = [(RANK_COUNTS > 0).sum(axis=1) == ranks for ranks in (3, 4)]
    low = [RANK_COUNTS[:, :4].sum(axis=1) > cards for cards in (0, 1)]
    of_keeps = np.column_stack(
        (draft.show.mean(axis=1), pegging, RANK_COUNTS, RANK_COUNTS > 1, *reaches, *kinds, *low)
    )
    of_keeps[: KEEPS.start] = 0
    return np.column_stack((of_keeps, np.eye(len(HANDS))[:, TOSSES]))


def _centred(by_split: Array) -> Array:
    centred: Array = by_split - by_split.mean(axis=1, keepdims=True)
    return centred
