from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from crib.core.cards import PACK, without
from crib.core.scoring import points_of, score_hand
from crib.players.classic import Classic
from crib.players.hand_means import keeps
from tests.classic.positions import at_toss
from tests.support import cards


@given(st.lists(st.sampled_from(PACK), min_size=5, max_size=6, unique=True), st.integers(1, 2))
@example(cards("5C 5D 5H 5S JC 6C"), 2)
@example(cards("JC JD JH JS QC KC"), 2)
@example(cards("AH 2H 3H 4H JH 9H"), 2)
def test_hand_means_agree_with_counting_every_starter(dealt, tossed):
    dealt = tuple(dealt)
    tossed = max(tossed, len(dealt) - 4)
    starters = without(PACK, dealt)
    assert keeps(dealt, tossed) == [
        (toss, sum(points_of(score_hand(without(dealt, toss), cut)) for cut in starters))
        for toss in combinations(dealt, tossed)
    ]


@pytest.mark.parametrize(
    ("dealt", "own_crib", "toss"),
    [
        ("5C KD 2H 3D 4C 9S", True, "5C KD"),
        ("5C KD 2H 3D 4C 9S", False, "KD 9S"),
        ("2C 2D 7H 8D 9C QS", True, "2C 2D"),
        pytest.param("2C 2D 7H 8D 9C QS", False, "2C QS", id="tie to the first dealt"),
        pytest.param("2D 2C 7H 8D 9C QS", False, "2D QS", id="tie the other way"),
        pytest.param("5C KD 7H 8D 9C 9S", False, "5C KD", id="the hand is worth the gift"),
    ],
)
def test_a_pair_or_fifteen_counts_for_whoever_owns_the_crib(dealt, own_crib, toss):
    view = at_toss(dealt, dealer=own_crib)
    assert Classic().choose(view) == Classic().explain(view)[0] == cards(toss)
