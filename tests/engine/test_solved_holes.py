"""The last holes, which are solved, and the chances stated on the way to them."""

import random
from collections import Counter

import pytest

from crib.core.cards import PACK, Card
from crib.core.facts import ME, THEM, play_view, toss_view
from crib.players.expert import Expert
from tests.support import cards

SIX = cards("AC 4D 7H 9S KD 3C")


def reply_to_a_four(scores):
    facts = {"hand": SIX[:4], "discards": SIX[4:], "starter": Card("QS")}
    return play_view(dealer=True, scores=scores, plays=((THEM, Card("4S")),), **facts)


def test_a_toss_is_solved_only_with_both_players_within_five_holes(engine):
    def total(scores):
        return sum(engine.solved_odds(toss_view(dealer=True, scores=scores, hand=SIX)).values())

    assert [total(each) for each in ((116, 116), (115, 120), (120, 115))] == pytest.approx(
        [1, 0, 0]
    )


def test_the_solved_play_pegs_out(engine):
    assert engine.solved_odds(reply_to_a_four((119, 118))) == {(4,): 1}


def test_a_play_that_began_farther_back_is_not_solved(engine):
    plays = ((THEM, Card("4S")), (ME, Card("4D")), (THEM, Card("KS")))
    facts = {"hand": cards("AC 7H 9S"), "discards": SIX[4:], "starter": Card("QS")}
    assert engine.solved_odds(play_view(dealer=True, scores=(117, 118), plays=plays, **facts)) == {}


def test_a_plain_player_is_not_expected_to_know_the_solution(engine):
    assert engine.against_a_plain_player().solved_odds(reply_to_a_four((119, 118))) == {}


def test_the_expert_mixes_its_tosses_as_solved(engine):
    luck, drawn, expected = random.Random(2), Counter(), Counter()
    for _ in range(12):
        view = toss_view(dealer=True, scores=(119, 119), hand=tuple(luck.sample(PACK, 6)))
        options, odds = engine.tosses(view), engine.solved_odds(view)
        for seed in range(40):
            toss = Expert(seed, engine=engine, leeway=1).pick(view, options).cards
            drawn[view, tuple(sorted(card.rank for card in toss))] += 1 / 40
        expected.update({(view, ranks): chance for ranks, chance in odds.items()})
    assert len(drawn) > 12
    assert all(drawn[key] == pytest.approx(chance, abs=0.25) for key, chance in expected.items())


def test_the_expert_keeps_a_flush_that_the_solution_cannot_see(engine):
    view = toss_view(dealer=False, scores=(117, 116), hand=cards("2H 4H 8H QH 6C KD"))
    assert {Expert(seed).choose(view) for seed in range(5)} == {cards("6C KD")}
