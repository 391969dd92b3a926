"""The intervals."""

from random import Random
from statistics import stdev

import pytest

from crib.arena.tally import PairedMean


def rate(amounts, units=2):
    return sum((PairedMean.of_pair(amount, units) for amount in amounts), PairedMean())


@pytest.mark.parametrize("pairs", [1, 2, 10, 1000])
@pytest.mark.parametrize("wins", [0, 1, 2])
def test_pairs_that_all_end_alike_leave_some_doubt(pairs, wins):
    low, high = rate([wins] * pairs).share_interval()
    assert 0 <= low <= wins / 2 <= high <= 1
    assert 0.5 / pairs < high - low < 4 / pairs


def test_a_mean_has_students_interval():
    amounts = [3, -8, 12, 5, 0, 7]
    low, high = rate(amounts, 1).interval()
    assert (low + high) / 2 == pytest.approx(19 / 6)
    assert (high - low) / 2 == pytest.approx(2.5706 * stdev(amounts) / 6**0.5, rel=0.002)
    assert rate(amounts[:4]).interval() is None


@pytest.mark.parametrize("pairs", [5, 100])
@pytest.mark.parametrize("chances", [(0.12, 0.76, 0.12), (0.05, 0.6, 0.35), (0, 0.02, 0.98)])
def test_the_interval_holds_the_true_win_rate(pairs, chances):
    random, truth = Random(1), chances[1] / 2 + chances[2]
    matches = [rate(random.choices(range(3), chances, k=pairs)) for _ in range(400)]
    held = [low <= truth <= high for low, high in map(PairedMean.share_interval, matches)]
    assert sum(held) / len(held) > 0.92
