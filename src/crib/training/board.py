"""The chance of winning from every score, by dynamic programming over the deals of self-play."""

from collections.abc import Sequence

import numpy as np

from crib.engine.tables import TARGET, Array
from crib.training.self_play import Scoring

SWEEPS = 40
"""One for each deal that a game could last. The table stops changing well before."""


def dealer_wins(deals: Sequence[Scoring]) -> Array:
    # Both are indexed [dealer, pone]: the first by the holes needed, the second by points scored.
    out_first = np.zeros((TARGET + 1, TARGET + 1))
    totals = np.zeros((TARGET, TARGET))
    for scoring in deals:
        dealer = pone = 0
        for by_dealer, points in scoring:
            if by_dealer:
                out_first[dealer + 1 : dealer + points + 1, pone + 1 :] += 1
                dealer += points
            else:
                pone += points
        totals[dealer, pone] += 1

    wins = np.full((TARGET, TARGET), 0.5)
    for _ in range(SWEEPS):
        as_pone = 1 - wins.T
        wins = out_first[:0:-1, :0:-1].copy()
        for dealer, pone in np.argwhere(totals):
            wins[: TARGET - dealer, : TARGET - pone] += (
                totals[dealer, pone] * as_pone[dealer:, pone:]
            )
        wins /= len(deals)
    return wins.astype(np.float32)
