import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from crib.core.cards import PACK, without
from crib.core.facts import toss_view
from crib.core.scoring import count_of, hand_total, points_of, score_hand, score_play
from crib.engine.analysis import Engine
from crib.training.draft import DraftTables
from tests.support import cards


@pytest.mark.parametrize("pack", [PACK, PACK[:24]], ids=["any cards", "low cards"])
def test_the_pile_tables_score_as_the_core_does(engine, pack):
    piles, chance = DraftTables.of(engine.tables).piles, random.Random(1)
    for _ in range(4000):
        pile, number = (), 0
        for card in chance.sample(pack, 8):
            if count_of(pile) + card.value <= 31:
                points = points_of(score_play(pile, card))
                assert piles["points"][number, card.rank - 1] == points
                pile, number = (*pile, card), piles["next"][number, card.rank - 1]
                assert piles["count"][number] == count_of(pile) % 31


def test_hand_means_are_exact(engine):
    chance = random.Random(2)
    hands = [cards("5C 5D 5S JH 2H 9H"), cards("2H 4H 6H JH KH JS"), cards("5C 5D 5H 5S JC JD")]
    for hand in hands + [tuple(chance.sample(PACK, 6)) for _ in range(15)]:
        options = engine.tosses(toss_view(dealer=True, scores=(0, 0), hand=hand))
        assert {o.toss for o in options} == set(combinations(sorted(hand), 2))
        for option in options:
            totals = [points_of(score_hand(option.keep, s)) for s in without(PACK, hand)]
            assert option.hand == pytest.approx(np.mean(totals), abs=1e-9)


@pytest.mark.parametrize("toss", ["5H 7H", "JD QD", "QS KD"])
def test_crib_means_match_enumeration_when_any_toss_is_as_likely(engine, toss):
    hand, toss = cards("5H 7H JD QD QS KD"), cards(toss)
    unseen = without(PACK, hand)
    totals = [
        hand_total(toss + theirs, starter, crib=True)
        for theirs in combinations(unseen, 2)
        for starter in without(unseen, theirs)
    ]
    uniform = Engine(replace(DraftTables.of(engine.tables), liking=1, tilt=1, favour=0).packed())
    options = uniform.tosses(toss_view(dealer=True, scores=(0, 0), hand=hand))
    (option,) = [option for option in options if option.toss == toss]
    assert option.crib == pytest.approx(np.mean(totals), abs=0.005)
