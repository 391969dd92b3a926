"""What sound players keep and toss at a table, given what each keep is worth in the play."""

from itertools import combinations

import numpy as np

from crib.core.cards import JACK, PACK
from crib.core.rules import Rules
from crib.engine.habits import DOUBT
from crib.engine.hands import FIRST, HANDS, NUMBER, RANKS
from crib.engine.knowledge import SEATS
from crib.engine.options import point_stakes
from crib.training.draft import Array
from crib.training.favour import ODD_KEEPS
from crib.training.sixes import RANK_COUNTS, WHOLE_PACK, ways_from

UNEXPLAINED = 0.07
"""Points. About how far a keep's worth in the play lies from what its pairs of ranks say."""
PEGGING_SPREAD = 3.0
"""The standard deviation of what one deal's play is worth."""

_WAYS = ways_from(WHOLE_PACK, RANK_COUNTS)[0]
_WITH_RANK = np.array(
    [[NUMBER.get(tuple(sorted((*hand, rank))), 0) for rank in range(RANKS)] for hand in HANDS]
)
"""[hand, rank]: the hand with that rank added."""


class SoundKeeps:
    """Some deals of real cards, with every way to split each."""

    def __init__(self, rules: Rules, show: Array, deals: int) -> None:
        self._rules = rules
        dice = np.random.default_rng(0)
        cards = dice.random((deals, len(PACK))).argpartition(rules.dealt)[:, : rules.dealt]
        places = range(rules.dealt)
        tossed = list(combinations(places, rules.tossed))
        kept = cards[:, [[at for at in places if at not in toss] for toss in tossed]]
        self._keeps, self._tosses = _numbers(kept // 4), _numbers(cards[:, tossed] // 4)
        self._is_flush = (kept % 4 == kept[..., :1] % 4).all(axis=-1)
        starters = 4 - RANK_COUNTS
        self._mean_show = (show * starters).sum(axis=1) / starters.sum(axis=1)
        self._mean_show += RANK_COUNTS[:, JACK - 1] / 4

    def choose(self, pegging: Array, before: Array) -> tuple[Array, Array]:
        """Return `liking` and `flush`, for players who expect the others to toss as `before`."""
        rules = self._rules
        liking, flush = np.ones((SEATS, len(HANDS))), np.zeros(SEATS)
        hand = self._mean_show[self._keeps] + self._is_flush * (rules.kept + 0.2)
        all_different = (RANK_COUNTS.max(axis=1) == 1)[self._keeps]
        for seat in range(rules.seats):
            stakes = point_stakes(rules, rules.side(seat))
            worth = stakes[rules.side(seat)] * hand + pegging[seat, self._keeps]
            worth += stakes[-1] * self._mean_cribs(seat, before)[self._tosses]
            odds = np.exp((worth - worth.max(axis=1, keepdims=True)) / DOUBT)
            odds = (1 - ODD_KEEPS) * odds / odds.sum(axis=1, keepdims=True)
            odds = odds * odds.shape[1] + ODD_KEEPS  # So that choosing at random would give 1.
            numbers, weights = np.concatenate((self._keeps, self._tosses)), np.tile(odds, (2, 1))
            chosen = np.bincount(numbers.ravel(), weights.ravel(), len(HANDS))
            liking[seat] = (chosen + 1) / (np.bincount(numbers.ravel(), None, len(HANDS)) + 1)
            flush[seat] = odds[self._is_flush].sum() / odds[all_different].sum()
        return liking, flush

    def _mean_cribs(self, seat: int, liking: Array) -> Array:
        """Return the mean crib after each of a seat's tosses, by the number of the toss."""
        rules = self._rules
        tosses = range(FIRST[rules.tossed], FIRST[rules.tossed + 1])
        gifts = [(tosses, liking[other]) for other in range(rules.seats) if other != seat]
        gifts += [(range(FIRST[1], FIRST[2]), np.ones(len(HANDS)))] * rules.crib_from_pack
        means = np.zeros(len(HANDS))
        for toss in tosses:
            cribs, weights = np.array([toss]), np.ones(1)
            for hands, likes in gifts:
                left = np.maximum(4 - RANK_COUNTS[cribs], 0)
                weights = weights[:, None] * ways_from(left, RANK_COUNTS[hands]) * likes[hands]
                cribs = cribs[:, None]
                for ranks in np.transpose(HANDS[hands.start : hands.stop]):
                    cribs = _WITH_RANK[cribs, ranks]
                cribs, weights = cribs.ravel(), weights.ravel()
            means[toss] = np.average(self._mean_show[cribs], weights=weights)
        return means


def smoothed(pegging: Array, rules: Rules, deals: int) -> Array:
    """Return each keep's worth in the play, drawn towards what its pairs of ranks say of it."""
    keeps = slice(FIRST[rules.kept], FIRST[rules.kept + 1])
    counts, (low, high) = RANK_COUNTS[keeps], np.triu_indices(RANKS)
    traits = np.column_stack((counts, counts > 0, counts[:, low] * counts[:, high]))
    found, trust = (
        pegging[:, keeps].T,
        UNEXPLAINED**2 / (UNEXPLAINED**2 + PEGGING_SPREAD**2 / deals),
    )
    # The commoner keeps matter more, but all were tried equally often.
    weights = _WAYS[keeps, None] ** 0.25
    fitted = traits @ np.linalg.lstsq(traits * weights, found * weights)[0]
    smooth = np.zeros_like(pegging)
    smooth[:, keeps] = (fitted + trust * (found - fitted)).T
    return smooth


def _numbers(ranks: Array) -> Array:
    """Return the number of each hand, whose ranks lie along the last axis."""
    numbers = np.zeros(ranks.shape[:-1], int)
    for at in range(ranks.shape[-1]):
        numbers = _WITH_RANK[numbers, ranks[..., at]]
    return numbers
