"""Reviews and practice where people share a game, take a move back or play on from a position."""

import json

import pytest

from crib.api.play import open_home
from crib.features.advice.analyser import TypedHand
from crib.features.advice.tutor import NoHintsError
from crib.features.play_on.start import FromMove, FromPosition, FromScore
from crib.features.practice.practice import Practice
from crib.features.review.analysis import mistakes
from crib.features.review.finding import NothingToReviewError, games_waiting, last_game, story
from crib.notation.cards import show_cards
from crib.notation.position import position_id
from crib.storage.people import Person
from crib.table.prompts import Answer, Ask
from crib.table.session import sign_in
from tests.support import run_crib
from tests.windows import sit, step, until, view_of


@pytest.fixture
def opened(home, engine):
    with open_home(home, seed=3) as opened:
        yield opened


def test_each_person_reviews_and_practises_from_their_own_seat(opened, crib):
    until(sit(opened, company=("Bob",)), Ask.OVER)
    ada, bob = sign_in(opened, "Ada"), sign_in(opened, "Bob")
    hers = story(ada, 1)
    assert (hers.players, games_waiting(ada), len(games_waiting(bob))) == (["Ada", "Bob"], [], 1)
    his = json.loads(crib("review", 1, "--player", "bob", "--json").out)
    assert (his["player"], his["opponent"]) == ("Bob", "Ada")
    assert his["errors"]["player"] == hers.as_json()["errors"]["opponent"]
    for session, seat in ((ada, 0), (bob, 1)):
        own = [step for step in story(session).steps if step.is_own_mistake]
        assert [error.move for error in mistakes(opened.db, session.person)] == [
            s.move for s in own
        ]
        puzzle = next(Practice(session).puzzles())
        assert (puzzle.view.seat, puzzle.position) == (seat, own[0].position)


def test_a_shared_deal_in_play_is_not_reviewed(opened):
    window = sit(opened, company=("Bob",))
    until(window, Ask.PLAY)
    with pytest.raises(NothingToReviewError):
        story(sign_in(opened, "Bob"))
    until(window, lambda update: update.frames[-1].deal == 2 and update.prompt.ask is Ask.PLAY)
    assert {step.deal for step in story(sign_in(opened, "Bob")).steps} == {0, 1}


def test_a_game_is_reviewed_as_it_stands_after_a_take_back(opened):
    window = sit(opened, opponent="novice")
    until(window, Ask.TOSS)
    hand = view_of(window).hand
    step(window)
    window.take_back()
    window.look()
    window.answer(Answer(hand[-2:]))
    until(window, lambda update: update.frames[-1].deal == 2)
    toss = next(step for step in story(sign_in(opened, "Ada")).steps if step.mine)
    assert set(toss.grade.chosen.cards) == set(hand[-2:])


def test_every_move_that_a_review_offers_can_be_played_on_from(opened, crib):
    until(sit(opened, opponent="novice"), Ask.OVER)
    steps = story(sign_in(opened, "Ada")).steps
    assert steps[0].move is None
    for each in (s for s in steps if s.deal in (1, steps[-1].deal) and s.move is not None):
        window = sit(opened, start=FromMove(1, each.move))
        if each.mine:
            assert position_id(window.table.game.view(0)) == each.position
    mistake = next(each for each in steps if each.is_own_mistake)
    assert f"crib play --from {mistake.position}" in crib("review", 1).out


@pytest.mark.parametrize(
    ("command", "typed"),
    [("review --step", "\nplay\nquit\n"), ("practice --kind toss", "auto\nplay\nquit\n")],
)
def test_the_commands_play_on_in_the_same_process(opened, command, typed):
    until(sit(opened, opponent="novice"), Ask.OVER)
    done = run_crib(*command.split(), input=typed)
    assert (done.returncode, done.stderr) == (0, "")
    assert sign_in(opened, "Ada").game(2).setup.from_position


def test_a_game_from_a_position_is_reviewed_but_not_kept(opened):
    window = sit(opened, opponent="novice", start=FromPosition("PPX7-JEGV-Q02F-7"))
    given = len(window.table.stored.setup.opening)
    until(window, Ask.OVER)
    ada = sign_in(opened, "Ada")
    found = story(ada)
    assert min(step.move for step in found.steps if step.grade) == given
    assert found.summary.parts[1].label == "The position"
    assert (games_waiting(ada), list(mistakes(opened.db, Person("Ada")))) == ([], [])


def test_the_last_game_is_the_one_just_finished(opened):
    first = sit(opened, opponent="novice")
    until(sit(opened, start=FromScore("115-115", dealer=True)), Ask.OVER)
    assert last_game(sign_in(opened, "Ada")) == 2
    until(first, Ask.OVER)
    assert last_game(sign_in(opened, "Ada")) == 1


@pytest.mark.parametrize("hints", [False, True])
def test_the_analyser_looks_only_at_the_hand_on_screen(opened, hints):
    window = sit(opened, company=("Bob",), hints=hints)
    until(window, Ask.HAND_OVER)
    own = show_cards(view_of(window).hand)
    other = show_cards(window.table.game.dealt[1 - view_of(window).seat])
    assert not TypedHand(window, own).would_mark
    until(window, Ask.TOSS)
    assert len(TypedHand(window, other).answer().ranking.options) == 15
    assert not window.look().assisted
    for text in (own, position_id(view_of(window))):
        if hints:
            TypedHand(window, text).answer()
        else:
            with pytest.raises(NoHintsError):
                TypedHand(window, text)
    assert window.look().assisted == hints
