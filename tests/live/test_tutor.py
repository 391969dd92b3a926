import io

import pytest

from crib.core.facts import THEM, play_view, toss_view
from crib.engine.options import PlayOption, TossOption
from crib.live.analyser import Question
from crib.live.game import Prompt
from crib.live.session import Session
from crib.live.settings import TUTOR
from crib.live.tutor import hint_for
from crib.narration.advice import why_better
from crib.notation.cards import show_cards
from tests.support import cards, run_crib, without_numba

SIX = toss_view(dealer=False, scores=(0, 0), hand=cards("2C 4D 5H 9S JD KC"))


@pytest.fixture
def game(home, engine):
    with Session(home, player="Ada", opponent="classic", seed=11) as session:
        session.settings[TUTOR] = "on"
        game = session.open_game()
        while game.prompt is not Prompt.TOSS:
            game.auto()
        yield game


def test_the_tutor_marks_a_game_only_when_it_objects_and_saves_no_move(game, engine):
    best, *_, worst = engine.tosses(game.view)
    moves = game.moves
    assert game.objection(best.cards) is None
    assert not game.assisted
    assert game.objection(worst.cards).better == best.cards
    game.refresh()
    assert (game.assisted, game.moves) == (True, moves)


def test_plain_mode_offers_another_try_or_the_move_anyway(game, engine, crib, monkeypatch):
    worst = engine.tosses(game.view)[-1].cards
    toss = show_cards(worst)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{toss}\n\n{toss}\nyes\n"))
    assert crib("play", "--plain").out.count("The tutor stops you.") == 2
    game.refresh()
    assert sorted(game.view.tossed) == sorted(worst)


def test_auto_plays_a_whole_game_with_the_tutor_on(game, crib, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("auto\n" * 500))
    assert "tutor" not in crib("play", "--plain", "--games", 1).out
    game.refresh()
    assert game.prompt is Prompt.OVER


def test_without_numba_hints_are_classics_and_the_tutor_stands_down(game, tmp_path):
    typed = f"hint\n{show_cards(game.view.hand[:2])}\n"
    out = run_crib("play", "--plain", input=typed, env=without_numba(tmp_path)).stdout
    assert "what classic would do" in out
    assert "The tutor needs" in out
    game.refresh()
    assert game.view.tossed


def test_the_analyser_marks_a_game_only_for_the_hand_in_play(game):
    assert not Question(game, "5 5 5 5 J J theirs at 9-4").answer().ranking.position.dealer
    assert not game.assisted
    ranks = " ".join(card.code[0] for card in game.view.hand)
    assert Question(game, ranks).answer().ranking.position.dealer == game.view.owns_crib
    assert game.assisted


def tossing(toss, hand=6.0, crib=4.0, pegging=0.0, win=None):
    keep = tuple(card for card in SIX.hand if card not in cards(toss))
    return TossOption(keep, cards(toss), hand, crib, pegging, hand - crib + pegging, win)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"hand": 8}, "the hand that you keep is worth 2.0 more"),
        ({"crib": 3, "hand": 5.5}, "1.0 less to their crib, which outweighs 0.5 lost in the hand"),
        ({"pegging": 0.7}, "peg 0.7 better"),
        ({"hand": 6.05}, "next to nothing"),
        ({"hand": 5, "crib": 3.5, "win": 0.6}, "(60% against 50%): it gives 0.5 less"),
    ],
)
def test_the_reason_for_a_toss_names_the_part_that_decides(values, words):
    other = tossing("2C 4D", win=values.get("win") and 0.5)
    assert words in why_better(SIX, tossing("9S KC", **values), other)


def playing(plays=(), scores=(0, 0)):
    hand, (starter,) = cards("4D 5H 9S JD"), cards("7H")
    facts = {"hand": hand, "discards": cards("2C KC"), "starter": starter, "plays": plays}
    return play_view(dealer=bool(plays), scores=scores, **facts)


def test_the_reason_for_a_play_counts_the_replies_that_it_invites():
    four, five = (PlayOption(card, 0, -card.rank, None) for card in cards("4D 5H"))
    why = why_better(playing(), four, five)
    assert "any 5 or ten-card (17 unseen cards, against 3)" in why


def test_a_hint_sees_the_card_that_pegs_out(engine):
    hint = hint_for(engine, playing(((THEM, *cards("TC")),), scores=(119, 119)))
    assert hint.cards == cards("5H")
    assert "pegs out" in hint.lines[1]
