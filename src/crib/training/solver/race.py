"""Solving the toss and the play together, for wins, with both players in the last holes.

In this game a player knows their four cards and the cards played. The starter comes in as the
chance of his heels, and of each total in a hand. Suits are left out, but for his nobs.
"""

from collections.abc import Sequence
from math import factorial
from typing import NamedTuple

import numpy as np

from crib.core.cards import JACK, PACK
from crib.engine.hands import KEEPS, RANKS
from crib.engine.tables import TARGET
from crib.training.draft import Array, DraftTables
from crib.training.sixes import RANK_COUNTS, WHOLE_PACK, every_six, ways_from
from crib.training.solver.facts import lay_out_facts
from crib.training.solver.race_sheet import new_race_sheet
from crib.training.solver.race_walk import BEST_REPLY, FOLLOW, LEARN, NEEDS, PAIRS, walk_race
from crib.training.solver.slots import ROOT, children, strategy_starts
from crib.training.solver.solver import AVERAGE_POWER, FULL_PACK, regret_weight
from crib.training.solver.tree import DEALER, PONE, grow
from crib.training.solver.walk import EMPTY

ORDERS = np.array([factorial(n) for n in range(5)])[RANK_COUNTS[KEEPS]].prod(axis=1)
"""By keep: the orders of its cards that leave its ranks as they were."""
_JACKS = RANK_COUNTS[KEEPS, JACK - 1]
_HEELS = (4 - _JACKS) / (len(PACK) - 4)
"""By keep: the chance that a jack is cut."""


class Strategy(NamedTuple):
    keeps: Array
    """[role, keep]: how often it is kept."""
    play: Array
    """A weight for each card of each hand at each slot, as in `Solver`."""


class RaceSolver:
    """Solves one pair of needs at a time. Pairs have pone's first."""

    def __init__(self, draft: DraftTables, copies: Sequence[int] = FULL_PACK) -> None:
        self._facts = lay_out_facts(draft.piles)
        self.shape = grow(self._facts, np.array(copies))
        self.below = children(self.shape)
        self.starts, self._entries = strategy_starts(self.shape)
        self._sheet = new_race_sheet(self._facts, len(draft.piles))
        self._sheet["left"][0, :RANKS], self._sheet["left"][0, EMPTY] = copies, 1
        self._shows = shows_after(draft)

        sixes, keeps, _ = every_six()
        self.splits = np.ascontiguousarray(keeps.T - KEEPS.start)
        """[split, six]: the keep."""
        dealt = ways_from(WHOLE_PACK, sixes)[0]
        self._dealt = dealt / dealt.sum()
        counts = RANK_COUNTS[KEEPS]
        self._ways = ways_from(WHOLE_PACK, counts)[0]
        self._together = ways_from(np.maximum(np.array(copies) - counts, 0), counts)
        self._together *= ways_from(np.array([copies]), counts).T * ORDERS[:, None]
        self._sound = draft.liking[:, KEEPS] * self._ways / self._ways.sum()

    def solve(self, needs: tuple[int, int], heels: Array, iterations: int) -> Strategy:
        """Return the mean strategy of so many iterations.

        `heels` is each role's chance of winning with each keep, if a jack is cut.
        """
        now = Strategy(self._sound.copy(), np.zeros(self._entries, np.float32))
        mean = Strategy(np.zeros_like(now.keeps), np.zeros(self._entries, np.float32))
        regrets = np.zeros((2, *self.splits.shape), np.float32)
        odds = np.full_like(regrets, 1 / len(self.splits))
        for iteration in range(1, iterations + 1):
            weight = self._sheet["regret_weight"] = regret_weight(iteration)
            self._sheet["average_weight"] = iteration**AVERAGE_POWER
            for role in (PONE, DEALER):
                mean.keeps[1 - role] += iteration**AVERAGE_POWER * now.keeps[1 - role]
                worths = self._walk(needs, heels, role, LEARN, now, mean.play)[self.splits]
                gains = worths - (odds[role] * worths).sum(axis=0)
                regrets[role] = np.maximum(regrets[role], regrets[role] / 2) + weight * gains
                odds[role] = np.maximum(regrets[role], 0)
                odds[role, 0] += ~odds[role].any(axis=0)
                odds[role] /= odds[role].sum(axis=0)
                now.keeps[role] = self.kept(odds[role])
        return Strategy(mean.keeps / mean.keeps.sum(axis=1, keepdims=True), mean.play)

    def kept(self, odds: Array) -> Array:
        """Return how often each keep is made, by one who splits each six with these odds."""
        return np.bincount(self.splits.ravel(), (odds * self._dealt).ravel(), len(KEEPS))

    def best_replies(self, needs: tuple[int, int], heels: Array, strategy: Strategy) -> Array:
        """Return each role's chance of winning with each keep, played its best against this."""
        play = strategy.play
        return np.array(
            [self._walk(needs, heels, role, BEST_REPLY, strategy, play) for role in (PONE, DEALER)]
        )

    def gain(self, needs: tuple[int, int], heels: Array, strategy: Strategy) -> float:
        """Return what the best toss and play gain on a strategy, over both seats."""
        gains = []
        for role, best in enumerate(self.best_replies(needs, heels, strategy)):
            usual = self._walk(needs, heels, role, FOLLOW, strategy, strategy.play)
            gains.append(best[self.splits].max(axis=0) @ self._dealt - usual @ strategy.keeps[role])
        return float(np.mean(gains))

    def _walk(
        self,
        needs: tuple[int, int],
        heels: Array,
        role: int,
        task: int,
        strategy: Strategy,
        average: Array,
    ) -> Array:
        """Walk the tree for one role, and return its chance of winning with each keep."""
        sheet, order = self._sheet[0], 1 if role == PONE else -1
        sheet["player"], sheet["task"] = role, task
        sheet["pegged_out"] = (0, -1) if role == PONE else (1, 0)
        shows = self._shows if role == PONE else self._shows.swapaxes(2, 3)
        sheet["shows"][:, KEEPS.start :] = shows[::order].reshape(2, -1, PAIRS)
        sheet["shows"][0] *= -order
        liking = strategy.keeps[1 - role] / self._ways * (1 - _HEELS)
        liking = (liking / liking.max()).astype(np.float32)
        (listed,) = liking.nonzero()
        sheet["hands"][: len(listed)] = KEEPS.start + listed
        sheet["reach"][: len(listed)] = (liking / ORDERS)[listed]
        tree = self._facts[0], sheet, self.below, self.starts
        first_lead = ROOT, 0, 0, DEALER, 0, 0, 0, 0
        my_need_first = needs[role], needs[1 - role]
        walk_race(*tree, strategy.play, average, *first_lead, *my_need_first, 0, len(listed))
        deals = np.maximum(self._together @ liking, 1e-9)
        wins = sheet["value"][0, KEEPS.start :] / deals + (role == PONE)
        chances: Array = (1 - _HEELS) * wins + _HEELS * heels[role]
        return chances.astype(np.float32)


def shows_after(draft: DraftTables) -> Array:
    """Return [role, keep, pone's need, dealer's need], for a play that ends at those needs.

    Pone's is the chance that its hand falls short, and the dealer's that of then winning.
    """
    starters = (4 - RANK_COUNTS[KEEPS]) * (np.arange(RANKS) != JACK - 1)
    starters = starters / starters.sum(axis=1, keepdims=True)
    show, nobs = draft.show[KEEPS.start :, :, None], _JACKS[:, None, None] / 4
    totals = np.arange(NEEDS)
    by_starter = (show == totals) * (1 - nobs) + (show + 1 == totals) * nobs
    hand = (starters[..., None] * by_starter).sum(axis=1)
    short = hand.cumsum(axis=1) - hand
    crib = np.average(hand, axis=0, weights=ways_from(WHOLE_PACK, RANK_COUNTS[KEEPS])[0])
    both_short = np.array([np.convolve(each, crib)[:NEEDS] for each in short])
    scores = TARGET - np.maximum(totals, 1)
    pone_deals = draft.outcomes[scores[:, None], scores, 0]
    pones = np.repeat(short[:, :, None], NEEDS, axis=2)
    pones[:, 1:, 0] = 1
    return np.array([pones, 1 - both_short[:, None] * pone_deals])
