"""Positions that cribbage programs are known to get wrong, and actions that must be refused."""

import pytest

from crib.core.actions import Cut, Deal, Draw, Play, Show, Toss
from crib.core.cards import PACK, Card, without
from crib.core.errors import CribError, IllegalActionError, InvalidRulesError
from crib.core.events import DrawTied, Pegged, Played, SaidGo, Showed, Won, WonDeal
from crib.core.game import Game
from crib.core.rules import Rules
from crib.core.scoring import Kind
from crib.core.view import Phase
from tests.support import cards

PONE, DEALER = 0, 1


def after(game, *actions):
    steps = list(game.replay(actions))
    return steps[-1][0], [event for _, events in steps for event in events]


def opening(pone, dealer, starter):
    """The deal, tosses and cut that leave these cards."""
    kept = cards(pone), cards(dealer)
    spare = without(PACK, cards(f"{pone} {dealer} {starter}"))
    tosses = spare[:2], spare[-2:]
    deal = Deal((kept[PONE] + tosses[PONE], kept[DEALER] + tosses[DEALER]))
    return deal, Toss(PONE, tosses[PONE]), Toss(DEALER, tosses[DEALER]), Cut(Card(starter))


def position(pone, dealer, played="", *, starter="8D", scores=(0, 0)):
    game, events = after(Game.new(dealer=DEALER, scores=scores), *opening(pone, dealer, starter))
    for card in cards(played):
        game, more = game.apply(Play(PONE if card in cards(pone) else DEALER, card))
        events += more
    return game, events


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def pegs(events):
    return [(peg.seat, i.kind, i.points) for peg in only(Pegged, events) for i in peg.items]


def test_equal_cuts_are_made_again_and_then_the_ace_deals():
    game, events = after(Game.new(), Draw(0, Card("7H")), Draw(1, Card("7S")))
    assert (game.phase, events[-1]) == (Phase.DRAW, DrawTied())
    game, events = after(game, Draw(0, Card("AC")), Draw(1, Card("KD")))
    assert (game.phase, game.dealer, events[-1]) == (Phase.DEAL, 0, WonDeal(0))


def test_the_cut_goes_by_rank_and_not_by_value():
    assert after(Game.new(), Draw(0, Card("QH")), Draw(1, Card("JS")))[0].dealer == 1


def test_after_a_go_the_other_leads_and_pairs_nothing():
    game, events = position("KC 9C TC JC", "QD 9D TD KD", "KC QD 9C")
    assert pegs(events) == [(PONE, Kind.GO, 1)]
    assert (game.turn, game.pegging.total) == (DEALER, 0)
    assert game.apply(Play(DEALER, Card("9D")))[1] == [Played(DEALER, Card("9D"), 9)]


def test_go_is_said_once_while_the_other_plays_on():
    game, events = position("8C 4C KC QC", "7D 6D 2D 3D", "8C 6D 4C 7D 2D 3D")
    assert only(SaidGo, events) == [SaidGo(PONE)]
    assert [play.count for play in only(Played, events)][-3:] == [25, 27, 30]
    assert pegs(events) == [(DEALER, Kind.GO, 1)]
    assert game.turn == PONE


def test_an_empty_hand_says_no_go():
    game, events = position("KC AC 9C TC", "QD JD 4D 3D", "KC QD TC AC JD 9C")
    assert game.view(PONE).hand == ()
    game, events = after(game, Play(DEALER, Card("4D")), Play(DEALER, Card("3D")))
    assert only(SaidGo, events) == []
    assert pegs(events) == [(DEALER, Kind.LAST_CARD, 1)]
    assert game.phase is Phase.SHOW


def test_31_is_two_and_no_go():
    game, events = position("KC 5C 9C TC", "QD 6D 4D 3D", "KC QD 5C 6D")
    assert pegs(events) == [(DEALER, Kind.THIRTY_ONE, 2)]
    assert only(SaidGo, events) == []
    assert game.turn == PONE


def test_31_with_the_last_card_is_two_in_all():
    game, _ = position("KC 5C 9C TC", "QD 6D 4D 8H", "KC QD 5C 6D 9C 4D TC")
    assert pegs(game.apply(Play(DEALER, Card("8H")))[1]) == [(DEALER, Kind.THIRTY_ONE, 2)]


@pytest.mark.parametrize(
    ("played", "expected"),
    [
        ("4C 6D 5C", [(PONE, Kind.FIFTEEN, 2), (PONE, Kind.RUN, 3)]),
        ("KC 6D 7C 8H", [(DEALER, Kind.THIRTY_ONE, 2), (DEALER, Kind.RUN, 3)]),
    ],
)
def test_a_run_and_a_count_are_both_scored(played, expected):
    game, events = position("4C 5C KC 7C", "6D 8H QD JD", played)
    assert pegs(events) == expected
    assert sum(game.scores) == 5


def test_pone_counts_first_and_the_dealer_never_does():
    game, _ = position(
        "KC KH 9C 9H", "QD QS 7D 7S", "KC QD KH QS 9C 7D 9H 7S", starter="2D", scores=(117, 118)
    )
    assert (game.phase, game.scores) == (Phase.SHOW, (118, 120))
    game, events = game.apply(Show(PONE))
    assert [show.points for show in only(Showed, events)] == [4]
    assert events[-1] == Won(PONE, (121, 120), 0)
    with pytest.raises(IllegalActionError, match="the game is over"):
        game.apply(Show(DEALER))


def test_heels_can_win():
    game, events = position("KC KH 9C 9H", "QD QS 7D 7S", starter="JD", scores=(120, 119))
    assert pegs(events) == [(DEALER, Kind.HEELS, 2)]
    assert (game.phase, game.winner, game.scores) == (Phase.OVER, DEALER, (120, 121))


def test_nothing_is_pegged_after_the_winning_point():
    _, events = position("KC 9C TC JC", "QD 9D TD KD", "9C TD JC")
    assert pegs(events) == [(PONE, Kind.RUN, 3), (PONE, Kind.GO, 1)]
    game, events = position("KC 9C TC JC", "QD 9D TD KD", "9C TD JC", scores=(118, 0))
    assert pegs(events) == [(PONE, Kind.RUN, 3)]
    assert (game.scores, game.turn) == ((121, 0), None)


@pytest.mark.parametrize(
    ("loser", "skunk"), [(91, 0), (90, 1), (61, 1), (60, 2), (31, 2), (30, 3), (2, 3)]
)
def test_a_skunk_goes_by_the_losers_score_however_big_the_last_hand(loser, skunk):
    start = (116, loser - 2)
    game, _ = position(
        "KC KH 9C 9H", "QD QS 7D 7S", "KC QD KH QS 9C 7D 9H 7S", starter="6D", scores=start
    )
    game, events = game.apply(Show(PONE))
    assert only(Showed, events)[0].points == 8
    assert events[-1] == Won(PONE, (121, loser), skunk)


def test_a_loser_on_nothing_is_quadruple_skunked():
    _, events = position("KC KH 9C 9H", "QD QS 7D 7S", starter="JD", scores=(0, 119))
    assert events[-1] == Won(DEALER, (0, 121), 4)


def test_the_back_peg_marks_the_score_before():
    game, _ = position("2C 2H KC QC", "2D 2S KD QD", "2C 2D 2H 2S", scores=(0, 38))
    assert (game.scores[DEALER], game.back_pegs[DEALER]) == (52, 40)


def test_a_hand_cannot_be_counted_twice():
    game, _ = position("KC KH 9C 9H", "QD QS 7D 7S", "KC QD KH QS 9C 7D 9H 7S")
    with pytest.raises(IllegalActionError, match="out of turn"):
        after(game, Show(PONE), Show(PONE))


DEAL, PONE_TOSS, DEALER_TOSS, CUT = OPENING = opening("KC QC 5C 2H", "KD QD AD 9D", "8D")
TO_30 = (*OPENING, Play(PONE, Card("KC")), Play(DEALER, Card("KD")), Play(PONE, Card("QC")))


@pytest.mark.parametrize(
    ("before", "action", "cause"),
    [
        ((), Draw(0, Card("2C")), "the deal comes next"),
        ((), Deal((DEAL.hands[0], DEAL.hands[0])), "KC appears twice"),
        ((), Deal((DEAL.hands[0], DEAL.hands[1][:5])), "2 hands of 6"),
        ((), Deal(DEAL.hands, cards("7S")), "takes 0 from the pack"),
        ((DEAL,), DEAL, "cannot deal now"),
        ((DEAL,), Toss(PONE, cards("KC")), "not 1"),
        ((DEAL,), Toss(PONE, cards("KC KC")), "KC appears twice"),
        ((DEAL,), Toss(PONE, cards("KC KD")), "KD is not in the hand"),
        ((DEAL,), Toss(-1, cards("KD QD")), "out of turn"),
        ((DEAL, PONE_TOSS), Toss(PONE, cards("KC QC")), "out of turn"),
        ((DEAL, PONE_TOSS), CUT, "the crib is not yet made"),
        (OPENING[:3], Cut(Card("KC")), "KC was dealt"),
        (OPENING[:3], Cut(PONE_TOSS.cards[0]), "was dealt"),
        (OPENING[:3], Play(PONE, Card("KC")), "the cut for the starter comes next"),
        (OPENING, Play(DEALER, Card("KD")), "out of turn"),
        (OPENING, Play(PONE, Card("KD")), "KD is not in the hand"),
        (OPENING, Play(PONE, PONE_TOSS.cards[0]), "not in the hand"),
        (OPENING, Show(PONE), "the play is not over"),
        (TO_30, Play(DEALER, Card("9D")), "9D would take the count to 39"),
        (TO_30, Play(DEALER, Card("KD")), "KD is not in the hand"),
    ],
)
def test_an_illegal_action_is_refused(before, action, cause):
    game = Game.new(dealer=DEALER)
    for earlier in before:
        game, _ = game.apply(earlier)
    with pytest.raises(CribError, match=cause):
        game.apply(action)


def test_two_seats_cannot_cut_one_card():
    with pytest.raises(CribError, match="7H appears twice"):
        after(Game.new(), Draw(0, Card("7H")), Draw(1, Card("7H")))


@pytest.mark.parametrize(
    "start", [{"scores": (0,)}, {"scores": (121, 0)}, {"scores": (-1, 0)}, {"dealer": 2}]
)
def test_an_impossible_start_is_refused(start):
    with pytest.raises(IllegalActionError):
        Game.new(**start)


@pytest.mark.parametrize(
    "table",
    [{"seats": 5}, {"seats": 3}, {"seats": 4}, {"dealt": 7}, {"tossed": 0}, {"target": 61}],
)
def test_an_impossible_table_is_refused(table):
    with pytest.raises(InvalidRulesError):
        Rules(**table)
