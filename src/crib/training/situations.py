"""Scores at which players keep and peg alike, and the scores to learn that from."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random

import numpy as np

from crib.engine.tables import LAST_HOLES, SITUATIONS, TARGET
from crib.training.draft import Array
from crib.training.self_play import Start, TrainingDeal

# Each band of holes needed begins at one of these.
FINE = (1, 2, 3, 4, 5, 6, 8, 10, 13)
COARSE = (1, 4, 8, 13)
"""For a player whose opponent is far off."""
FAR = (17, 22, 31)
LEANINGS = (-0.55, -0.25, -0.08, 0.08, 0.25, 0.55)
"""With both far off: the log of what a hole is worth to pone, over its worth to the dealer."""

FARTHEST_SAMPLED = 70


def sort_scores(outcomes: Array) -> Array:
    """Sort every pair of scores into a situation, giving `Tables.situation`."""
    pone, dealer = np.indices((TARGET + 1, TARGET + 1))

    def band(needs: Array, starts: Sequence[int]) -> Array:
        return np.maximum(np.digitize(needs, starts) - 1, 0)

    wins = np.pad(outcomes[::-1, ::-1, 0].T, ((3, 2), (3, 2)), "edge")
    for_pone, for_dealer = wins[4:, 2:-2] - wins[:-4, 2:-2], wins[2:-2, :-4] - wins[2:-2, 4:]
    leaning = np.log((abs(for_pone) + 1e-3) / (abs(for_dealer) + 1e-3))
    pone_near, dealer_near, lopsided = pone < FAR[0], dealer < FAR[0], len(COARSE) * len(FAR)
    kinds = [
        (
            pone_near & dealer_near,
            band(pone, FINE) * len(FINE) + band(dealer, FINE),
            len(FINE) ** 2,
        ),
        (pone_near & ~dealer_near, band(pone, COARSE) * len(FAR) + band(dealer, FAR), lopsided),
        (~pone_near & dealer_near, band(dealer, COARSE) * len(FAR) + band(pone, FAR), lopsided),
        (~pone_near & ~dealer_near, np.digitize(leaning, LEANINGS), len(LEANINGS) + 1),
    ]
    situation, first = np.zeros_like(pone), 1
    for where, number, how_many in kinds:
        situation[where], first = first + number[where], first + how_many
    assert first == SITUATIONS
    return situation


def situation_at(situation: Array, scores: Sequence[int]) -> int:
    dealer, pone = scores
    return int(situation[TARGET - pone, TARGET - dealer])


def starts(situation: Array, deals: Sequence[TrainingDeal]) -> Iterator[Start]:
    """Yield the cards of these deals, at scores that games reach, and at many more near the end."""
    luck = Random(0)
    reached, sampled = _as_games_go(deals, luck), situation[1:FARTHEST_SAMPLED, 1:FARTHEST_SAMPLED]
    near_the_end = [np.argwhere(sampled == n) for n in range(1, SITUATIONS - len(LEANINGS) - 1)]
    for deal in cycle(deals):
        if (kind := luck.random()) < 0.45:
            yield Start(deal.start.seed, next(reached))
            continue
        last_holes = [luck.randrange(LAST_HOLES) for _ in range(2)]
        pone, dealer = last_holes if kind < 0.6 else luck.choice(luck.choice(near_the_end)).tolist()
        yield Start(deal.start.seed, (TARGET - 1 - dealer, TARGET - 1 - pone))


def _as_games_go(deals: Sequence[TrainingDeal], luck: Random) -> Iterator[tuple[int, int]]:
    while True:
        scores = [0, 0]
        while max(scores) < TARGET:
            yield scores[0], scores[1]
            for seat, points in luck.choice(deals).scoring:
                scores[seat] += points
            scores.reverse()
