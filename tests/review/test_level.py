import random

import pytest

from crib.features.review.analysis import Costs
from crib.features.review.level import NOVICE_RATES, SCALE, as_if_standard, level_from


def games(rate, count, luck):
    """A few errors make up each game's cost, as in real play."""
    return [
        Costs(30, sum(luck.expovariate(1 / (6 * rate)) for _ in range(30) if luck.random() < 1 / 6))
        for _ in range(count)
    ]


@pytest.mark.parametrize(("name", "level", "rate"), SCALE)
def test_each_built_in_player_has_its_own_level(name, level, rate):
    found = level_from([Costs(30, 30 * rate)] * 50)
    assert found.level == pytest.approx(level)
    assert f"nearest to the {name} player" in found.headline


@pytest.mark.parametrize(("table", "rate"), NOVICE_RATES.items())
def test_the_novice_has_the_same_level_at_every_table(table, rate):
    assert level_from([as_if_standard(table, Costs(30, 30 * rate))]).level == pytest.approx(3)


@pytest.mark.parametrize("count", [1, 5, 50])
def test_the_interval_holds_the_true_level(count):
    (_, level, rate), luck = SCALE[2], random.Random(count)
    found = [level_from(games(rate, count, luck)) for _ in range(200)]
    assert sum(each.low <= level <= each.high for each in found) >= 180


def test_more_games_narrow_it_and_none_give_no_level():
    few, many = (level_from(games(0.005, count, random.Random(1))) for count in (2, 80))
    assert many.high - many.low < (few.high - few.low) / 3
    assert level_from([]) is None
