"""The evaluator of five-card, three-handed, partners and lowball."""

from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest

from crib.core.actions import Cut, Deal, Play, Toss
from crib.core.cards import PACK, Card, ranks_of, without
from crib.core.errors import IllegalActionError
from crib.core.events import Pegged
from crib.core.game import Game
from crib.core.rules import TABLES
from crib.core.scoring import hand_total
from crib.core.view import Phase
from crib.engine.knowledge import SAMPLED_TABLES
from crib.engine.loading import evaluator
from crib.engine.options import point_stakes
from crib.players.loop import moves
from tests.support import AnyLegal, cards

every_table = pytest.mark.parametrize("table", SAMPLED_TABLES)


@cache
def choices(table, deals=40):
    """The game at each choice in some first deals, played at random."""
    rules, found = TABLES[table], []
    for seed in range(deals):
        players = [AnyLegal(seed)] * rules.seats
        for _, game, _ in moves(players, Game.new(rules, dealer=seed % rules.seats), seed):
            if game.phase is Phase.SHOW:
                break
            if game.phase in (Phase.TOSS, Phase.PLAY):
                found.append(game)
    return found


def to_toss(table, hand, scores, dealer):
    """Seat 0's view."""
    view = choices(table)[0].view(0)
    hand = cards(hand)
    return view._replace(dealt=hand, hand=hand, tossed=(), scores=scores, dealer=dealer)


def best(view):
    return evaluator(view.rules).options(view)[0]


def test_at_five_card_it_keeps_a_sure_win():
    toss = best(to_toss("five-card", "6D TH 9C 5C 6S", (57, 50), dealer=1))
    assert hand_total(toss.keep, Card("KH")) >= 4
    assert toss.win > 0.99


@pytest.mark.parametrize(
    ("table", "late", "dealer"), [("partners", (119, 119), 3), ("three", (119, 119, 119), 2)]
)
def test_in_the_last_holes_it_keeps_cards_to_peg_with(table, late, dealer):
    early = to_toss(table, "AC 5D TH JS QC", (10,) * len(late), dealer)
    assert best(early).toss == cards("AC")
    assert best(early._replace(scores=late)).toss != cards("AC")


def test_at_lowball_it_keeps_a_poor_hand_and_feeds_the_other_crib():
    assert ranks_of(best(to_toss("lowball", "5C 5D 2H 8S 9C KD", (10, 10), 1)).toss) == (5, 5)


def test_it_feeds_a_partners_crib_and_not_a_rivals():
    hand = "5C 8D 8H 9S TC"
    assert best(to_toss("partners", hand, (10, 10), dealer=2)).toss == cards("5C")
    ours, theirs = (
        {o.toss: o.points for o in evaluator(view.rules).tosses(view)}
        for view in (to_toss("partners", hand, (10, 10), dealer) for dealer in (2, 1))
    )
    assert ours[cards("5C")] - ours[cards("TC")] > theirs[cards("5C")] - theirs[cards("TC")] + 3


@every_table
def test_the_mean_hand_is_exact(table):
    view = choices(table)[0].view(0)
    for option in evaluator(view.rules).tosses(view):
        totals = [hand_total(option.keep, starter) for starter in without(PACK, view.dealt)]
        assert option.hand == pytest.approx(fmean(totals))


@every_table
def test_the_answer_depends_on_nothing_but_what_the_seat_sees(table):
    rules = TABLES[table]
    for game in choices(table)[:8]:
        view = game.view(game.turn)
        first = evaluator(rules).options(view)
        evaluator(TABLES["three"]).options(choices("three")[0].view(0))
        shuffled = view._replace(dealt=view.dealt[::-1], hand=view.hand[::-1], deal_number=9)
        assert evaluator(rules).options(shuffled) == first


@every_table
def test_however_oddly_they_play_their_real_cards_stay_possible(table):
    rules = TABLES[table]
    for game in [each for each in choices(table) if each.phase is Phase.PLAY][:120]:
        holdings = evaluator(rules).against_a_stranger().holdings(game.view(game.turn))
        real = ranks_of(game.pegging.hands[rules.left_of(game.turn)])
        assert real in [holding.ranks for holding in holdings]
        assert sum(holding.chance for holding in holdings) == pytest.approx(1, abs=1e-4)


@every_table
def test_a_go_rules_out_the_cards_that_would_have_fitted(table):
    rules = TABLES[table]
    after_a_go = [g for g in choices(table) if rules.left_of(g.turn) in g.pegging.gone]
    assert after_a_go
    for game in after_a_go:
        for holding in evaluator(rules).holdings(game.view(game.turn)):
            assert min(*holding.ranks, 10) + game.pegging.total > 31


def played_out(game, card, their_ranks):
    """The worth of the rest of the play by the core's rules, where nobody has a choice left."""
    rules, me, hands = game.rules, game.turn, list(game.pegging.hands)
    hands[rules.left_of(me)] = tuple(Card.of(rank, "C") for rank in their_ranks)
    pegging, worth = game.pegging._replace(hands=tuple(hands)), 0
    while True:
        pegging, events = pegging.play(card)
        for event in events:
            if isinstance(event, Pegged):
                worth += point_stakes(rules, rules.side(me))[rules.side(event.seat)] * event.points
        if pegging.turn is None or (rules.one_count and not pegging.pile):
            return worth
        (card,) = pegging.playable()


@every_table
def test_the_last_cards_peg_as_the_core_has_them(table):
    rules, compared = TABLES[table], 0
    patient = replace(evaluator(rules), fewest=6000)
    for game in choices(table):
        view = game.view(game.turn)
        mine, next_seat, *others = view.held[view.seat :] + view.held[: view.seat]
        if game.phase is not Phase.PLAY or mine > 2 or next_seat > 1 or any(others):
            continue
        holdings = patient.holdings(view)
        for option in patient.plays(view, board=False):
            exact = sum(h.chance * played_out(game, option.card, h.ranks) for h in holdings)
            assert option.points == pytest.approx(exact, abs=0.1)
            compared += 1
    assert compared >= 20


@every_table
def test_a_course_adds_up_to_its_options_points(table):
    rules = TABLES[table]
    game = next(each for each in choices(table) if each.phase is Phase.PLAY)
    view = game.view(game.turn)
    course_of, stakes = evaluator(rules).courses(view), point_stakes(rules, view.side)
    for option in evaluator(rules).plays(view):
        course = course_of(option.cards)
        worth = sum(stakes[rules.side(view.seat + p.after)] * n for p, n in course.points.items())
        assert worth == pytest.approx(option.points, abs=0.35)
        assert sum(course.totals.values()) == pytest.approx(1)


@every_table
def test_the_chances_before_a_deal_follow_the_score(table):
    rules = TABLES[table]
    chances = evaluator(rules).chances_before_deal
    level = (30,) * rules.sides
    assert sum(chances(rules, level, 0)) == pytest.approx(1, abs=1e-3)
    assert chances(rules, level, 1)[1] == pytest.approx(chances(rules, level, 0)[0], abs=1e-3)
    is_better_ahead = chances(rules, (40, *level[1:]), 0)[0] > chances(rules, level, 0)[0]
    assert is_better_ahead != rules.lowball
    assert chances(rules, (rules.target, *level[1:]), 0)[0] == (0 if rules.lowball else 1)


@every_table
def test_a_seat_with_no_choice_is_refused(table):
    game = next(each for each in choices(table) if each.phase is Phase.PLAY)
    with pytest.raises(IllegalActionError, match="no such choice"):
        evaluator(game.rules).options(game.view(game.rules.left_of(game.turn)))


def test_a_count_of_many_small_cards_is_followed():
    hands = ("TH 3H 3D AD 2C", "QC 8H AC 4D 2H", "9H 6S AS TD 6H", "7H KD AH 9S 2S")
    dealt = Game.new(TABLES["partners"], dealer=3).apply(Deal(tuple(map(cards, hands))))[0]
    tosses = [Toss(seat, (card,)) for seat, card in enumerate(cards("3H 2H 6H 2S"))]
    plays = cards("3D QC 9H 7H 2C 8H 6S KD AD AC AS AH")
    actions = [*tosses, Cut(Card("4S")), *(Play(at % 4, card) for at, card in enumerate(plays))]
    *_, (game, _) = dealt.replay(actions)
    holdings = evaluator(game.rules).holdings(game.view(0))
    assert min(holding.ranks for holding in holdings) == (4,)
