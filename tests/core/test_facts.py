from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crib.core.cards import Card
from crib.core.errors import CribError
from crib.core.events import DealEnded
from crib.core.facts import ME, THEM, finished_deal, play_view, toss_view
from crib.core.game import Game
from crib.core.view import Phase
from crib.players.loop import moves
from tests.support import AnyLegal, cards

SEEDS = st.integers(0, 2**64)


def story(seed):
    return moves([AnyLegal(seed), AnyLegal(seed + 1)], Game.new(), seed)


def from_seat(seat, row):
    return (row[seat], row[1 - seat])


def turned(view):
    """The same view with its seat called ME, and without what facts cannot tell."""
    seat = view.seat
    return view._replace(
        seat=ME,
        turn=view.turn ^ seat,
        dealer=view.dealer ^ seat,
        scores=from_seat(seat, view.scores),
        held=from_seat(seat, view.held),
        plays=tuple((player ^ seat, card) for player, card in view.plays),
        gone=tuple(player ^ seat for player in view.gone),
        back_pegs=(),
        deal_number=0,
        dealt=view.dealt if view.phase is Phase.TOSS else frozenset(view.dealt),
    )


@given(SEEDS)
def test_the_view_from_facts_is_the_real_view(seed):
    phases = set()
    for _, game, _ in story(seed):
        if game.phase not in (Phase.TOSS, Phase.PLAY):
            continue
        real = turned(game.view(game.turn))
        facts = {"dealer": real.owns_crib, "scores": real.scores, "hand": real.hand}
        if game.phase is Phase.TOSS:
            view = toss_view(**facts)
        else:
            view = play_view(**facts, discards=real.tossed, starter=real.starter, plays=real.plays)
        assert turned(view) == real
        phases.add(game.phase)
    assert phases == {Phase.TOSS, Phase.PLAY}


@given(SEEDS, st.sampled_from([0, 1]))
def test_the_deal_from_facts_is_the_real_deal(seed, seat):
    ended = [e.deal for _, _, events in story(seed) for e in events if isinstance(e, DealEnded)]
    assert len(ended) > 1
    for real in ended[:-1]:
        plays = tuple((player ^ seat, card) for player, card in real.plays)
        deal = finished_deal(
            dealer=real.dealer == seat,
            scores=from_seat(seat, real.scores),
            discards=real.tosses[seat],
            their_discards=real.tosses[1 - seat],
            starter=real.starter,
            plays=plays,
        )
        assert tuple(map(set, deal.dealt)) == from_seat(seat, tuple(map(set, real.dealt)))
        assert deal == replace(
            real,
            number=1,
            dealer=real.dealer ^ seat,
            scores=from_seat(seat, real.scores),
            dealt=deal.dealt,
            tosses=from_seat(seat, real.tosses),
            plays=plays,
        )


def plays(text):
    """`plays("tKS m5H")`: they play the king of spades, and I the five of hearts."""
    return tuple((ME if word[0] == "m" else THEM, Card(word[1:])) for word in text.split())


def position(hand, played, *, dealer=True, scores=(0, 0), discards="2C 9D"):
    return play_view(
        dealer=dealer,
        scores=scores,
        hand=cards(hand),
        discards=cards(discards),
        starter=Card("3H"),
        plays=plays(played),
    )


def test_a_go_follows_from_my_being_asked_twice():
    view = position("2H AH", "mKS tQS m5S", dealer=False)
    assert (view.total, view.gone, view.held) == (25, (THEM,), (2, 3))


def test_a_new_count_follows_from_a_card_that_cannot_fit():
    view = position("9H 8H 7H", "tKS mQS tJS")
    assert (view.total, view.pile, view.gone) == (0, (), ())


@pytest.mark.parametrize(
    ("hand", "played", "more", "cause"),
    [
        ("5C 5C JH KS", "tTC", {}, "5C appears twice"),
        ("5C 5D JH KS", "t9D", {}, "9D appears twice"),
        ("5C 5D JH 3H", "tTC", {}, "3H appears twice"),
        ("5C 5D JH", "tTC", {}, "my hand and my plays together are 4 cards, not 3"),
        ("5C 5D JH KS", "tTC", {"discards": "2C"}, "the discards are 2 cards, not 1"),
        ("5C 5D JH KS", "tAC tAD tAH tAS t2H", {}, "they can play 4 cards, not 5"),
        ("5C 5D JH", "mKS", {}, "I played KS out of turn: the lead is theirs"),
        ("5C 5D JH KS", "tTC", {"dealer": False}, "they played 10C out of turn: the lead is mine"),
        ("5C 5D JH KS", "tTC t4C", {}, "they played 4C out of turn: I could play 5C at 10"),
        ("5C 5D", "tTC mKS mAS", {}, "they cannot say go at 20, where any card fits"),
        ("KH", "mKS tQS m5S mAS t4C", {"dealer": False}, "cannot say go at 25 while holding 4C"),
        ("AH 2H", "tKS mQS t5S mJS", {}, "JS takes the count to 35, past 31"),
        ("AH 2H 4H", "tKS mQS t5S tJS", {}, "past 31, and the count goes on: I could play AH"),
        ("5C 5D JH KS", "", {}, "not my turn: the lead is theirs"),
        ("5C 5D JH", "tTC mKS", {}, "not my turn: they cannot say go at 20"),
        ("", "tAC mAD tAH mAS t2H m2S t2D m4H", {}, "not my turn: I have no card left"),
        ("5C 5D JH KS", "tTC", {"scores": (121, 0)}, "scores from 0 to 120"),
        ("5C 5D JH KS", "tTC", {"scores": (0, -1)}, "scores from 0 to 120"),
    ],
)
def test_an_impossible_position_is_refused_by_name(hand, played, more, cause):
    with pytest.raises(CribError, match=cause):
        position(hand, played, **more)


@pytest.mark.parametrize(
    ("hand", "cause"), [("AC 2C 3C 4C 5C", "6 cards, not 5"), ("AC 2C 3C 4C 5C 2C", "2C appears")]
)
def test_an_impossible_hand_is_refused_by_name(hand, cause):
    with pytest.raises(CribError, match=cause):
        toss_view(dealer=True, scores=(0, 0), hand=cards(hand))


@pytest.mark.parametrize(
    ("played", "cause"),
    [
        ("tAC mAD tAH mAS t2H m2S t2D", "my plays in a whole deal are 4 cards, not 3"),
        ("tAC mAD tAH mAS t2H m2S m4H t2D", "I played 4H out of turn"),
        ("tAC mAD tAH mAS t2H m2S t2D mKS", "KS appears twice"),
    ],
)
def test_an_impossible_deal_is_refused_by_name(played, cause):
    with pytest.raises(CribError, match=cause):
        finished_deal(
            dealer=True,
            scores=(0, 0),
            discards=cards("KS KH"),
            their_discards=cards("QS QH"),
            starter=Card("3H"),
            plays=plays(played),
        )
