import io

import pytest

from crib.api import play
from crib.core.facts import play_view
from crib.features.advice import tutor
from crib.features.advice.analyser import TypedHand
from crib.features.play_on.start import FromPosition
from crib.notation.cards import show_cards
from crib.notation.position import position_id
from crib.table.prompts import Answer, Ask
from crib.table.session import sign_in
from crib.table.settings import TUTOR
from tests.support import cards
from tests.windows import sit, until, view_of


@pytest.fixture
def window(home, engine):
    with play.open_home(home, seed=11) as here:
        sign_in(here, "Ada").settings[TUTOR] = "on"
        window = sit(here, opponent="classic")
        until(window, Ask.TOSS)
        yield window


def test_only_a_hint_marks_a_game_as_assisted(window):
    update = window.look()
    assert not update.assisted
    assert set(play.hint(window).answer.cards) < set(update.frames[-1].hand)
    assert window.look().assisted


def test_the_tutor_marks_a_game_when_it_objects_and_saves_no_move(window, engine):
    best, *_, worst = engine.tosses(view_of(window))
    play.answer(window, Answer(worst.cards))
    update = window.look()
    assert update.prompt.objection.better == best.cards
    assert (update.assisted, update.moved) == (True, False)


def test_the_tutor_lets_a_good_move_pass(window, engine):
    play.answer(window, Answer(engine.tosses(view_of(window))[0].cards))
    update = window.look()
    assert update.prompt.objection is None
    assert (update.assisted, update.moved) == (False, True)


def test_plain_mode_offers_another_try_or_the_move_anyway(window, engine, crib, monkeypatch):
    worst = engine.tosses(view_of(window))[-1].cards
    toss = show_cards(worst)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{toss}\n\n{toss}\nyes\n"))
    assert crib("play", "--plain").out.count("The tutor stops you.") == 2
    assert sorted(window.look().frames[-1].tossed) == sorted(worst)


def test_auto_plays_a_whole_game_with_the_tutor_on(window, crib, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("auto\n" * 500))
    assert "tutor" not in crib("play", "--plain", "--games", 1).out
    assert window.look().prompt.ask is Ask.OVER


def test_the_analyser_marks_a_game_only_for_the_hand_in_play(window):
    view = view_of(window)
    assert not TypedHand(window, "5 5 5 5 J J theirs at 9-4").answer().ranking.position.owns_crib
    assert not window.look().assisted
    ranks = " ".join(card.code[0] for card in view.hand)
    assert TypedHand(window, ranks).answer().ranking.position.owns_crib == view.owns_crib
    assert window.look().assisted


def playing(plays=(), scores=(0, 0)):
    hand, (starter,) = cards("4D 5H 9S JD"), cards("7H")
    facts = {"hand": hand, "discards": cards("2C KC"), "starter": starter, "plays": plays}
    return play_view(dealer=bool(plays), scores=scores, **facts)


def test_a_hint_sees_the_card_that_pegs_out(home):
    view = playing(((1, *cards("TC")),), scores=(119, 119))
    with play.open_home(home) as here:
        hint = play.hint(sit(here, start=FromPosition(position_id(view))))
    assert hint.answer.cards == cards("5H")
    assert "pegs out" in hint.reason


def test_asking_why_not_makes_no_move(window):
    before = window.table.game
    others = tutor.other_moves(window)
    typed = " ".join(map(str, others[-1].cards))
    assert tutor.why_not_typed(window, typed) == others[-1].words
    assert (len(others), window.table.game, window.table.stored.assisted) == (14, before, True)
