"""Solving the play, and measuring how far a strategy is from solved."""

from collections import Counter
from collections.abc import Sequence
from math import factorial, prod
from pathlib import Path

import numpy as np

from crib.engine.hands import HANDS, KEEPS, RANKS
from crib.training.draft import Array, DraftTables
from crib.training.solver.facts import lay_out_facts
from crib.training.solver.slots import ROOT, children, strategy_starts
from crib.training.solver.tree import DEALER, PONE, grow
from crib.training.solver.walk import EMPTY, new_sheet, walk

FULL_PACK = (4,) * RANKS
REGRET_POWER, AVERAGE_POWER = 1.5, 2
"""Brown and Sandholm's discounts. A negative regret is halved at each visit."""
FIRST_LEAD = (ROOT, 0, 0, DEALER, 4, 4, 0, 0, 0)
"""Where a walk begins: four cards each, none played, and pone to follow the dealer."""


def regret_weight(iteration: int) -> float:
    """Return what an iteration's regrets count for.

    Weighting each iteration up is the same as discounting all those before it.
    """
    steps = np.arange(1.0, iteration) ** REGRET_POWER
    return float(np.prod((steps + 1) / steps))


class Solver:
    """Solves the play for points.

    A strategy here is one weight for each card of each hand at each slot, from `starts`. The keeps
    are drawn by `liking`, from a pack with so many `copies` of each rank.
    """

    def __init__(self, draft: DraftTables, copies: Sequence[int] = FULL_PACK) -> None:
        self.facts = lay_out_facts(draft.piles)
        self.shape = grow(self.facts, np.array(copies))
        self.below = children(self.shape)
        self.starts, entries = strategy_starts(self.shape)
        self.regrets = np.zeros(entries, np.float32)
        self.average = np.zeros_like(self.regrets)
        self.iterations = 0

        self._sheet = new_sheet(self.facts, len(draft.piles))
        self._sheet["left"][0, :RANKS], self._sheet["left"][0, EMPTY] = copies, 1
        self._copies = copies
        self.expect(draft.liking)

    def expect(self, liking: Array) -> None:
        """Go on with other keeps. What has been learned is a good start for them."""
        orders = [prod(map(factorial, Counter(HANDS[keep]).values())) for keep in KEEPS]
        self._weights = liking[:, KEEPS] / orders
        self._deals = self._total_weight(self._copies)

    def iterate(self) -> None:
        self.iterations += 1
        self._sheet["regret_weight"] = regret_weight(self.iterations)
        self._sheet["average_weight"] = self.iterations**AVERAGE_POWER
        for player in (PONE, DEALER):
            self._walk(player, self.regrets, self.average)

    def as_played(self, strategy: Array) -> Array:
        """Return the strategy with nothing for a hand at a slot that it never reaches."""
        played = np.zeros_like(strategy)
        self._sheet["regret_weight"], self._sheet["average_weight"] = 0, 1
        for player in (PONE, DEALER):
            self._walk(player, strategy, played)
        return played

    def best_replies(self, strategy: Array) -> tuple[float, float]:
        """Return the net points a deal that pone and the dealer can make against a strategy."""
        pone, dealer = (self._walk(player, strategy, None) for player in (PONE, DEALER))
        return pone, dealer

    def exploitability(self, strategy: Array) -> float:
        """Return what a best reply nets a deal, over both seats. It is 0 at an equilibrium."""
        return sum(self.best_replies(strategy)) / 2

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, regrets=self.regrets, average=self.average, iterations=self.iterations)
        draft.replace(path)

    def restore(self, path: Path) -> None:
        with np.load(path) as saved:
            self.regrets, self.average = saved["regrets"], saved["average"]
            self.iterations = int(saved["iterations"])

    def _walk(self, player: int, strategy: Array, average: Array | None) -> float:
        """Walk the tree for one player, and return their net points a deal.

        With no average to add to, the player makes the best reply and nothing is changed.
        """
        sheet = self._sheet
        sheet["player"], sheet["best_reply"] = player, average is None
        sheet["reach"][0, 0] = self._weights[1 - player]
        tree = self.facts[0], sheet[0], self.below, self.starts
        walk(*tree, strategy, strategy if average is None else average, *FIRST_LEAD)
        return float(sheet["value"][0, 0] @ self._weights[player] / self._deals)

    def _total_weight(self, copies: Sequence[int]) -> float:
        counts = np.array([np.bincount(HANDS[keep], minlength=RANKS) for keep in KEEPS])
        pairs = np.outer(*self._weights)
        for rank in range(RANKS):
            falling = np.cumprod([1, *range(copies[rank], -8, -1)])
            pairs *= falling[np.add.outer(counts[:, rank], counts[:, rank])]
        return float(pairs.sum())
