from hashlib import sha256

import pytest

from crib.core.actions import Cut, Toss
from crib.core.cards import Card
from crib.core.errors import IllegalActionError
from crib.core.game import Game
from crib.core.shuffle import deck, routine_action
from tests.support import cards


def test_a_stored_seed_deals_the_same_cards_for_ever():
    # Worked out with sha256sum and sort.
    assert deck(42, 1)[:12] == cards("4C JD KC 2D AD 6S TD 8D 8H 5C 4D QC")


@pytest.mark.parametrize(("seed", "number"), [(0, 0), (42, -1), (2**128 - 1, 17)])
def test_the_deck_follows_its_published_definition(seed, number):
    codes = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    codes.sort(key=lambda code: sha256(f"{seed}:{number}:{code}".encode()).hexdigest())
    assert deck(seed, number) == tuple(map(Card, codes))


@pytest.mark.parametrize("dealer", [0, 1])
def test_cards_are_dealt_one_at_a_time_with_pone_first(dealer):
    hands = routine_action(Game.new(dealer=dealer), 42).hands
    assert (hands[1 - dealer], hands[dealer]) == (deck(42, 1)[0:12:2], deck(42, 1)[1:12:2])


def test_the_starter_is_cut_from_the_forty_that_are_left():
    game = Game.new(dealer=0)
    game, _ = game.apply(routine_action(game, 42))
    with pytest.raises(IllegalActionError, match="must choose"):
        routine_action(game, 42)
    for seat in (0, 1):
        game, _ = game.apply(Toss(seat, game.dealt[seat][:2]))
    cuts = [routine_action(game, 42, cut_at=place) for place in range(1, 41)]
    assert cuts == [Cut(card) for card in deck(42, 1)[12:]]
    for place in (0, 41):
        with pytest.raises(IllegalActionError, match="from 1 to 40"):
            routine_action(game, 42, cut_at=place)


def test_two_cuts_for_deal_at_one_place_give_two_cards():
    game = Game.new()
    first = routine_action(game, 42, cut_at=7)
    second = routine_action(game.apply(first)[0], 42, cut_at=7)
    assert (first.card, second.card) == deck(42, 0)[6:8]
