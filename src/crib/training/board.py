"""The outcome of the game from every score, by dynamic programming over the deals of self-play.

Deals played for points serve every score alike, which keeps the table smooth. What the same cards
came to when played at real scores is then added, from the scores nearby.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import count

import numpy as np

from crib.engine.options import DOUBLE_SKUNK, SKUNK
from crib.engine.tables import TARGET
from crib.training.draft import Array
from crib.training.self_play import DEALER, PONE, Scoring, TrainingDeal

SWEEPS = 30
"""One for each deal that a game could last. The table stops changing well before."""
DOUBT = 30
"""Deals' worth of belief that nothing needs adding."""

_NEEDS = TARGET - np.arange(TARGET)
"""By score."""


class OutcomeTable:
    """The outcome of the game from every score.

    Its tables are of the dealer's `Outcome`, by the dealer's score and pone's.
    """

    def __init__(self, for_points: Sequence[TrainingDeal]) -> None:
        self._for_points = {deal.start.seed: deal.scoring for deal in for_points}
        self._endings = np.zeros((TARGET, TARGET, 4))
        self._totals: Counter[tuple[int, int]] = Counter()
        steps: Counter[tuple[int, int, int, int]] = Counter()
        for deal in for_points:
            made = [0, 0]
            for seat, points in deal.scoring:
                steps[seat, made[seat], points, made[1 - seat]] += 1
                made[seat] += points
            self._totals[made[DEALER], made[PONE]] += 1
        for (seat, mine, points, theirs), times in steps.items():
            endings = self._endings if seat == DEALER else self._endings.swapaxes(0, 1)
            out = slice(TARGET - mine - points, TARGET - mine), slice(TARGET - theirs)
            endings[out] += times * _game_over(seat, _NEEDS[theirs:])
        self.outcomes = self._sweep(0)

    def add(self, at_scores: Sequence[TrainingDeal]) -> None:
        """Correct the table by deals played at real scores.

        What a deal gained depends on the table, a little.
        """
        real = [(deal.start, deal.scoring) for deal in at_scores]
        blind = [(start, self._for_points[start.seed]) for start, _ in real]
        for _ in range(2):
            gains = [self.after(*start.scores, scoring) for start, scoring in real if start.scores]
            bases = [self.after(*start.scores, scoring) for start, scoring in blind if start.scores]
            width = np.clip(_NEEDS / 6, 0.5, 6)
            gained = _nearby(at_scores, np.subtract(gains, bases), width)
            deals = _nearby(at_scores, np.ones((len(real), 1)), width)
            self.outcomes = self._sweep(gained / (deals + DOUBT))

    def after(self, dealer: int, pone: int, scoring: Scoring) -> Array:
        """Return the outcome for the dealer of a deal that went so."""
        scores = [dealer, pone]
        for seat, points in scoring:
            scores[seat] += points
            if scores[seat] >= TARGET:
                return _game_over(seat, np.array(TARGET - scores[1 - seat]))
        return _turned(self.outcomes[scores[PONE], scores[DEALER]])

    def _sweep(self, added: Array | float) -> Array:
        table, deals = np.zeros_like(self._endings), len(self._for_points)
        for _ in range(SWEEPS):
            as_pone, table = _turned(table.swapaxes(0, 1)), self._endings.copy()
            for (dealer, pone), times in self._totals.items():
                table[: TARGET - dealer, : TARGET - pone] += times * as_pone[dealer:, pone:]
            table = np.clip(table / deals + added, (0, 0, 0, -1), 1)
            # Past the line, nothing that is added from the scores nearby can bring a skunk back.
            table[:, _NEEDS < SKUNK, 1] = table[_NEEDS < SKUNK, :, 2] = 0
        return table


def par_needs(deals: Sequence[Scoring]) -> list[int]:
    """Return `engine.par.par_needs`, as far as covers the board."""
    points = [[sum(n for by, n in deal if by == seat) for deal in deals] for seat in (PONE, DEALER)]
    shares, made, needs = [np.bincount(each) / len(deals) for each in points], np.ones(1), []
    for deal in count():
        made = np.convolve(made, shares[deal % 2])
        needs.append(int((made[::-1].cumsum() >= 0.5).sum()) - 1)
        if min(needs[-2:]) > TARGET:
            break
    return needs


def _game_over(winner: int, short_by: Array) -> Array:
    won = np.stack((short_by > 0, short_by >= SKUNK, short_by < 0, short_by >= DOUBLE_SKUNK), -1)
    return won.astype(float) if winner == DEALER else _turned(won.astype(float))


def _turned(outcomes: Array) -> Array:
    """Return the same outcomes, for the other seat."""
    turned: Array = outcomes[..., [0, 2, 1, 3]] * (-1, 1, 1, -1) + (1, 0, 0, 0)
    return turned


def _nearby(deals: Sequence[TrainingDeal], rows: Array, width: Array) -> Array:
    """Sum the deals' rows at each pair of scores, counting those farther away for less."""
    sums = np.zeros((TARGET, TARGET, rows.shape[1]))
    np.add.at(sums, tuple(np.transpose([deal.start.scores for deal in deals])), rows)
    weights = np.exp(-((np.subtract.outer(_NEEDS, _NEEDS) / width[:, None]) ** 2) / 2)
    near: Array = np.einsum("ad,dpk,bp->abk", weights, sums, weights, optimize=True)
    return near
