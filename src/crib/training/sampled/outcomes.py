"""The outcome of a game from every score, for two sides or three, worked back from the end.

Each axis is one side's need, from 1, in the order of play, so the dealer's side is last.
"""

import numpy as np

from crib.core.rules import Rules
from crib.engine.options import DOUBLE_SKUNK, SKUNK
from crib.engine.tables import TARGET
from crib.training.draft import Array

KNOTS_OF_THREE = (*range(1, 17), *range(18, 41, 2), *range(43, 62, 3), *range(67, 122, 6))
"""The needs at which a table of three sides is kept. The chances bend most near the end."""
MOST_IN_A_DEAL = 70
"""For one side. The few deals that bring more count as bringing this."""
SETTLED = 1e-6


def outcome_table(rules: Rules, scorings: Array) -> tuple[Array, Array]:
    """Return `place` and the outcomes, from deals as `QuestionKind.SCORE_DEALS` gives them."""
    sides, points = scorings[..., 0], scorings[..., 1].astype(int)
    made = ((sides[..., None] == np.arange(rules.sides)) * points[..., None]).cumsum(axis=1)
    endings = [_first_out(side, made, sides, points) for side in range(rules.sides)]
    totals = np.zeros((MOST_IN_A_DEAL + 1,) * rules.sides)
    np.add.at(totals, tuple(np.minimum(made[:, -1], MOST_IN_A_DEAL).T), 1 / len(made))
    first_out = _whole_game(endings, totals)
    if rules.sides == 3:
        knots = np.array(KNOTS_OF_THREE)
        kept = np.ix_(*[knots - 1] * 3)
        parts = [chances[kept] for chances in first_out]
        parts.append(np.zeros_like(parts[0]))
    else:
        knots = np.arange(1, TARGET + 1)
        skunks = _whole_game(_leaving_short(endings, SKUNK), totals)
        doubles = _whole_game(_leaving_short(endings, DOUBLE_SKUNK), totals)
        parts = [first_out[rules.winner(0)], *skunks, doubles[0] - doubles[1]]
    place = np.interp(np.arange(TARGET + 1), knots, np.arange(len(knots)))
    return place, np.stack(parts, axis=-1)


def _first_out(side: int, made: Array, sides: Array, points: Array) -> Array:
    """Return the chance that a side goes out in this deal, and before any other."""
    scored = (sides == side) & (points > 0)
    after = made[scored]
    before = after.copy()
    before[:, side] -= points[scored]
    # A score puts the side out from a band of its own needs, and from all that the others lack.
    changes = np.zeros((TARGET + 1,) * made.shape[-1])
    np.add.at(changes, tuple(np.minimum(before, TARGET).T), 1)
    np.add.at(changes, tuple(np.minimum(after, TARGET).T), -1)
    for axis in range(changes.ndim):
        changes = changes.cumsum(axis)
    return changes[(slice(TARGET),) * changes.ndim] / len(made)


def _leaving_short(endings: list[Array], holes: int) -> list[Array]:
    """Return the chance that each of two sides goes out with the other at least that far short."""
    first, second = (np.zeros_like(each) for each in endings)
    first[:, holes - 1 :] = endings[0][:, : 1 - holes]
    second[holes - 1 :] = endings[1][: 1 - holes]
    return [first, second]


def _whole_game(endings: list[Array], totals: Array) -> list[Array]:
    """Return each side's chance of such an ending, in this deal or a later one."""
    axes, size = range(totals.ndim), (TARGET + MOST_IN_A_DEAL + 1,) * totals.ndim
    one_deal, board = np.fft.rfftn(totals, size, axes), (slice(TARGET),) * totals.ndim
    chances = endings
    while True:
        later = []
        for side, ending in enumerate(endings):
            # The deal passes to the left, so each side comes one earlier, and the first last.
            next_deal = np.moveaxis(chances[side - 1], -1, 0)
            mean = np.fft.irfftn(np.fft.rfftn(next_deal, size, axes) * one_deal, size, axes)
            later.append(np.clip(ending + mean[board], 0, 1))
        if abs(np.subtract(later, chances)).max() < SETTLED:
            return later
        chances = later
