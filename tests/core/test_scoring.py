import pickle
import random
from collections import Counter
from itertools import combinations

import pytest

from crib.core.cards import PACK, Card, without
from crib.core.errors import IllegalActionError, InvalidCardsError
from crib.core.scoring import Kind, hand_total, points_of, score_hand, score_play
from tests.support import cards

# The number of hands that make each total from 0 to 29. Those for the hand were published by
# Steven Lumetta, and those for the crib come from a separate enumeration.
AS_HAND = (
    *(1009008, 99792, 2813796, 505008, 2855676, 697508, 1800268, 751324, 1137236, 361224),
    *(388740, 51680, 317340, 19656, 90100, 9168, 58248, 11196, 2708, 0),
    *(8068, 2496, 444, 356, 3680, 0, 0, 0, 76, 4),
)
AS_CRIB = (
    *(1022208, 99792, 2839800, 508908, 2868960, 703496, 1787176, 755320, 1118336, 358368),
    *(378240, 43880, 310956, 16548, 88132, 9072, 57288, 11196, 2264, 0),
    *(7828, 2472, 444, 356, 3680, 0, 0, 0, 76, 4),
)


@pytest.mark.parametrize(
    ("hand", "starter", "crib", "total"),
    [
        pytest.param("2C 4D 6S 8H", "JH", False, 0, id="no nobs for the starter itself"),
        pytest.param("2H 4H 6H 8C", "QH", False, 0, id="three of a suit and the starter"),
        pytest.param("AC 2D 7S 9H", "KC", False, 0, id="king, ace, two"),
        pytest.param("2H 4H 6H 8H", "QS", False, 4, id="hand with four of a suit"),
        pytest.param("2H 4H 6H 8H", "QH", False, 5, id="hand with five of a suit"),
        pytest.param("2H 4H 6H 8H", "QS", True, 0, id="crib with four of a suit"),
        pytest.param("2H 4H 6H 8H", "QH", True, 5, id="crib with five of a suit"),
        pytest.param("AC 2D 2S 3H", "7C", False, 10, id="double run"),
        pytest.param("9C TD JS QH", "KC", False, 5, id="a run of five counts once"),
        pytest.param("4C 4D 5H 5S", "6C", False, 24, id="double double run"),
        pytest.param("5C 5D 5S JH", "5H", False, 29, id="twenty-nine"),
        pytest.param("2H 4H 6H", "QS", False, 3, id="flush in a hand of three"),
    ],
)
def test_hand(hand, starter, crib, total):
    assert points_of(score_hand(cards(hand), Card(starter), crib=crib)) == total
    assert hand_total(cards(hand), Card(starter), crib=crib) == total


def test_items_name_their_cards_in_the_order_of_counting():
    assert score_hand(cards("JH 5H 4H 3H"), Card("2H")) == (
        (Kind.FIFTEEN, cards("5H JH"), 2),
        (Kind.FIFTEEN, cards("2H 3H JH"), 2),
        (Kind.RUN, cards("2H 3H 4H 5H"), 4),
        (Kind.FLUSH, cards("2H 3H 4H 5H JH"), 5),
        (Kind.NOBS, cards("JH"), 1),
    )


@pytest.mark.parametrize(
    ("hand", "starter", "cause"),
    [
        ("JC JC 2D 3D", "4D", "JC appears twice"),
        ("TC JC 2D 3D", "TC", "10C appears twice"),
        ("2D 3D", "4D", "not 2"),
        ("2D 3D 5D 6D 7D", "4D", "not 5"),
    ],
)
def test_what_is_no_hand_is_refused(hand, starter, cause):
    with pytest.raises(InvalidCardsError, match=cause):
        score_hand(cards(hand), Card(starter))


@pytest.mark.parametrize(
    ("played", "points"),
    [
        pytest.param("6C 5C 6D 5D", [0, 0, 0, 0], id="pairs with a card between"),
        pytest.param("KC QD TH", [0, 0, 0], id="thirty"),
        pytest.param("KC 6D 7H 8S", [0, 0, 0, 5], id="run at 31"),
        pytest.param("4C 6D 5H", [0, 0, 5], id="run at 15"),
        pytest.param("3C 5D 4H", [0, 0, 3], id="run from the lead"),
        pytest.param("4C 2D 6H 5S 3C", [0, 0, 0, 0, 5], id="run out of order"),
        pytest.param("6C 7D 7H 8S", [0, 0, 2, 0], id="pair inside a run"),
        pytest.param("5C 5D 5H 5S", [0, 2, 8, 12], id="two, three and four alike"),
        pytest.param("QC KD AH 2S", [0, 0, 0, 0], id="the ace is low"),
        pytest.param("2H 4H 6H 8H", [0, 0, 0, 0], id="no flush in the play"),
        pytest.param("AC 2C 3C 4C 5C 6C 7C", [0, 0, 3, 4, 7, 6, 7], id="longest run"),
    ],
)
def test_play(played, points):
    pile = cards(played)
    assert [points_of(score_play(pile[:at], card)) for at, card in enumerate(pile)] == points


def test_a_card_past_31_is_refused():
    with pytest.raises(IllegalActionError, match="2S would take the count to 32"):
        score_play(cards("KC QD TH"), Card("2S"))


def test_a_card_is_one_object_that_cannot_change():
    assert pickle.loads(pickle.dumps(Card("TH"))) is Card.of(10, "H")
    with pytest.raises(AttributeError):
        Card("TH").rank = 5


def assert_scorers_agree(samples):
    choose = random.Random(samples)
    # Flushes and nobs are rare in a whole pack, so some hands come from two suits or high ranks.
    packs = (PACK, [card for card in PACK if card.suit in "HS"], PACK[32:])
    for _ in range(samples):
        *hand, starter = choose.sample(choose.choice(packs), 5)
        for crib in (False, True):
            items = score_hand(hand, starter, crib=crib)
            assert hand_total(hand, starter, crib=crib) == points_of(items), (hand, starter, crib)


def test_the_itemised_scorer_agrees_with_the_total():
    assert_scorers_agree(2_000)


@pytest.mark.exhaustive
def test_the_itemised_scorer_agrees_with_the_total_at_length():
    assert_scorers_agree(100_000)


@pytest.mark.exhaustive
@pytest.mark.timeout(900)
@pytest.mark.parametrize(("crib", "expected"), [(False, AS_HAND), (True, AS_CRIB)])
def test_every_hand(crib, expected):
    totals = Counter()
    for starter in PACK:
        hands = combinations(without(PACK, [starter]), 4)
        totals.update(hand_total(hand, starter, crib=crib) for hand in hands)
    assert totals.total() == 12_994_800
    assert totals == Counter(dict(enumerate(expected)))
