import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from crib.core.actions import Cut, Deal, Play, Toss
from crib.core.cards import PACK, Card, without
from crib.core.errors import IllegalActionError, InvalidRulesError
from crib.core.facts import ME, THEM, play_view, toss_view
from crib.core.game import Game
from crib.core.rules import STANDARD, Rules
from crib.core.view import Phase
from crib.features.why.reasons import reason_blocks
from crib.players.expert import Expert
from crib.players.loop import moves
from tests.support import AnyLegal, cards


def position(hand, plays="", *, scores=(0, 0), dealer=True, discards="2C 8C", starter="9S"):
    """In `plays`, a card of the opponent's has a star."""
    played = tuple((THEM if "*" in c else ME, Card(c.strip("*"))) for c in plays.split())
    facts = {"hand": cards(hand), "discards": cards(discards), "starter": Card(starter)}
    return play_view(dealer=dealer, scores=scores, plays=played, **facts)


def choices(seed):
    for _, game, _ in moves([AnyLegal(seed), AnyLegal(seed + 1)], Game.new(), seed):
        if game.phase in (Phase.TOSS, Phase.PLAY):
            yield game.view(game.turn)


def test_a_five_and_a_seven_go_to_its_own_crib(engine):
    view = toss_view(dealer=True, scores=(0, 0), hand=cards("5H 7H JD QD QS KD"))
    points = {option.toss: option.points for option in engine.tosses(view)}
    assert Expert().choose(view) == cards("5H 7H")
    assert points[cards("5H 7H")] - points[cards("7H QS")] == pytest.approx(2, abs=0.7)


def test_it_pegs_out_when_it_can(engine):
    best = engine.plays(position("TS 5H JH AH", "KH*", scores=(119, 118)))[0]
    assert (best.card, best.win) == (Card("5H"), pytest.approx(1))


def test_it_leads_a_card_that_cannot_be_made_fifteen_when_two_would_lose(engine):
    def lead(scores):
        return engine.plays(position("AC QD QH 5S", scores=scores, dealer=False, starter="3S"))[
            0
        ].card.rank

    assert (lead((60, 60)), lead((117, 119))) == (12, 1)


def test_it_knows_that_pone_counts_first(engine):
    hand = cards("5H 5D JC QS 2C 8D")
    as_pone, as_dealer = (
        engine.tosses(toss_view(dealer=dealer, scores=(112, 112), hand=hand))[0].win
        for dealer in (False, True)
    )
    assert as_pone > 0.9
    assert as_dealer < 0.6


def test_near_the_end_it_keeps_pegging_cards_over_points(engine):
    view = toss_view(dealer=True, scores=(118, 117), hand=cards("AC 4D 7H KS KD KC"))
    assert sum(card.rank == 13 for card in engine.tosses(view, board=False)[0].keep) >= 2
    assert sum(card.rank == 13 for card in engine.tosses(view)[0].keep) < 2


def test_unseen_cards_do_not_change_its_choice(engine):
    chance = random.Random(3)
    for _ in range(10):
        starter, lead, *mine = chance.sample(PACK, 8)
        answers = set()
        for _ in range(3):
            theirs = (lead, *chance.sample(without(PACK, (starter, lead, *mine)), 5))
            game, _ = Game.new(dealer=0).apply(Deal((tuple(mine), theirs)))
            game, _ = game.apply(Toss(1, theirs[-2:]))
            toss = Expert().choose(game.view(0))
            *_, (game, _) = game.replay([Toss(0, toss), Cut(starter), Play(1, lead)])
            answers.add((toss, *engine.plays(game.view(0))))
        assert len(answers) == 1


def test_any_legal_play_leaves_it_hands_to_consider(engine):
    for view in (view for seed in range(4) for view in choices(seed)):
        options = engine.options(view)
        assert all(0 <= option.win <= 1 and abs(option.points) < 40 for option in options)
        if view.phase is Phase.PLAY:
            assert sum(holding.chance for holding in engine.holdings(view)) == pytest.approx(1)


def test_it_trusts_a_stranger_more_than_a_sound_player_to_take_a_fifteen(engine):
    def holds_a_five(engine):
        view = position("AC 2D 3H", "QS 9H*", dealer=False)
        return sum(holding.chance for holding in engine.holdings(view) if 5 in holding.ranks)

    assert holds_a_five(Expert().evaluator_at(STANDARD)) < holds_a_five(engine)


def test_it_mixes_between_close_cards_and_says_so(engine):
    views = (view for seed in range(3) for view in choices(seed) if view.phase is Phase.PLAY)
    mixed = 0
    for view in views:
        best, *_ = options = engine.plays(view)
        chosen, reasons = Expert(1, engine=engine).explain(view)
        assert best.win - next(o.win for o in options if o.cards == chosen) < 0.002
        said = "hard to read" in reason_blocks(reasons, chosen)[-1].text
        assert said == (chosen != best.cards)
        mixed += said
    assert mixed


def test_a_go_rules_out_the_low_cards(engine):
    view = position("AC 2D", "QS KH* 4C", dealer=False)
    assert min(holding.ranks[0] for holding in engine.holdings(view)) == 8


def test_a_forecast_is_the_mean_of_those_that_follow_it(engine):
    before = engine.chances_before_deal(STANDARD, (70, 75), dealer=0)[0]
    chance = random.Random(4)
    views = (
        toss_view(dealer=True, scores=(70, 75), hand=tuple(chance.sample(PACK, 6)))
        for _ in range(600)
    )
    assert sum(engine.tosses(view)[0].win for view in views) / 600 == pytest.approx(
        before, abs=0.04
    )


def test_a_shorter_game_is_the_end_of_the_long_one(engine):
    view = toss_view(dealer=False, scores=(100, 95), hand=cards("5H 7H JD QD QS KD"))
    short = view._replace(rules=Rules(target=61, skunk_lines=(30,)), scores=(40, 35))
    assert engine.tosses(short) == engine.tosses(view)


def test_threads_get_the_same_answers(engine):
    views = list(choices(9))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(engine.options, views)) == [engine.options(view) for view in views]


def test_it_refuses_what_it_cannot_value(engine):
    view = toss_view(dealer=True, scores=(0, 0), hand=cards("5H 7H JD QD QS KD"))
    with pytest.raises(IllegalActionError):
        engine.plays(view)
    with pytest.raises(InvalidRulesError):
        engine.tosses(view._replace(rules=Rules(dealt=5)))
