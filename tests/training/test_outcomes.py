"""The table of outcomes, beside a plain recursion over the same few deals."""

from functools import cache

import numpy as np
import pytest

from crib.core.rules import TABLES
from crib.training.sampled.outcomes import KNOTS_OF_THREE, outcome_table

DEALS = {
    2: [[(1, 2), (0, 3), (0, 18), (1, 24)], [(0, 1), (1, 1), (0, 24), (1, 12)]],
    3: [[(2, 2), (0, 25), (1, 20), (2, 34)], [(1, 3), (0, 22), (1, 31), (2, 28)]],
}


@cache
def chance_of(side, needs, short_by=1):
    """That a side is out first, with each other at least that many holes short."""
    total = 0
    for deal in DEALS[len(needs)]:
        left = list(needs)
        for scorer, points in deal:
            left[scorer] -= points
            if left[scorer] <= 0:
                total += scorer == side and sorted(left)[1] >= short_by
                break
        else:
            total += chance_of((side - 1) % len(left), (*left[1:], left[0]), short_by)
    return total / len(DEALS[len(needs)])


def table_of(name):
    return outcome_table(TABLES[name], np.array(DEALS[TABLES[name].sides]))[1]


@pytest.mark.parametrize(("name", "winner"), [("partners", 0), ("lowball", 1)])
def test_two_sides(name, winner):
    table = table_of(name)
    for needs in [(1, 1), (3, 2), (22, 9), (60, 100), (110, 70), (30, 121), (121, 121)]:
        win, skunk, skunked, doubles = table[needs[0] - 1, needs[1] - 1]
        assert win == pytest.approx(chance_of(winner, needs), abs=1e-5)
        assert skunk == pytest.approx(chance_of(0, needs, 31), abs=1e-5)
        assert skunked == pytest.approx(chance_of(1, needs, 31), abs=1e-5)
        assert doubles == pytest.approx(chance_of(0, needs, 61) - chance_of(1, needs, 61), abs=1e-5)


@pytest.mark.exhaustive
def test_three_sides():
    table = table_of("three")
    for knots in [(0, 0, 0), (4, 2, 1), (25, 20, 30), (44, 44, 44), (35, 40, 38)]:
        needs = tuple(KNOTS_OF_THREE[knot] for knot in knots)
        expected = [chance_of(side, needs) for side in range(3)]
        assert table[knots][:3] == pytest.approx(expected, abs=1e-5)
