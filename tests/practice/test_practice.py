import io
import json
from itertools import islice
from random import Random

import pytest

from crib.api.play import open_home
from crib.core.errors import CribError
from crib.core.facts import toss_view
from crib.core.rules import STANDARD
from crib.features.advice.appraisal import Appraisal
from crib.features.practice import choosing
from crib.features.practice.practice import Practice, read_answer
from crib.features.practice.puzzles import PuzzleKind, accepted, fresh_choice, fresh_count
from crib.features.practice.words import DAY
from crib.features.review.analysis import Costs, Error, save_analysis
from crib.notation.position import position_id
from crib.storage.people import Person
from crib.table.prompts import Ask
from crib.table.session import Session, sign_in
from tests import windows
from tests.support import cards
from tests.tui.seat import run_async, sit

TWELVE = "HAND-7C7D8HKS9S"


class Clock:
    now = 1_000_000

    def __call__(self):
        return self.now


@pytest.fixture
def ann(home, engine):
    with open_home(home, seed=5) as opened:
        yield sign_in(opened, "Ann")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def practice(ann, clock):
    return Practice(ann, clock)


@pytest.fixture
def dealt(ann):
    """Ann's first toss is stored as a mistake. These are the cards that she had."""
    window = windows.sit(ann.home, "Ann", opponent="novice")
    windows.until(window, Ask.TOSS)
    hand, stored = windows.view_of(window).hand, ann.game(1)
    window.abandon()
    assert windows.sit(ann.home, "Ann").number == 2
    error = Error(1, stored.version, 0.1, 4, "blunder", "")
    save_analysis(ann.db, stored, "1", Costs(), Costs(), [error])
    return hand


@pytest.fixture
def typed(crib, monkeypatch, engine):
    def run(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines))
        status, out, err = crib(*arguments)
        assert (status, err) == (0, "")
        assert out.isascii()
        assert max(map(len, out.splitlines())) < 80
        return " ".join(out.split())

    return run


def first(practice):
    return next(practice.puzzles(seed=1))


def test_a_mistake_comes_first_and_others_like_it_until_it_is_learned(practice, dealt, clock):
    puzzle = mistake = first(practice)
    assert (puzzle.game, puzzle.view.hand) == (1, dealt)
    for right, gap in [(True, DAY), (False, 600), (True, DAY), (True, 4 * DAY)]:
        answer = puzzle.appraisal().options[0 if right else -1].cards
        assert practice.answer(practice.find(puzzle.id), answer).right is right
        clock.now += gap - 1
        assert not first(practice).stands_for
        clock.now += 1
        puzzle = first(practice)
        assert (puzzle.stands_for, puzzle.kind) == (mistake.id, PuzzleKind.TOSS)
        assert puzzle.hand != mistake.hand
    assert "learned" in practice.answer(puzzle, practice.hint(puzzle)[0]).lines[-1]
    clock.now += 1000 * DAY
    assert not first(practice).stands_for


def test_a_hinted_or_repeated_answer_earns_nothing(practice, dealt, clock):
    puzzle = first(practice)
    best, _ = practice.hint(puzzle)
    assert "soon" in practice.answer(puzzle, best, helped=True).lines[-1]
    for _ in range(3):
        practice.answer(puzzle, best)
    clock.now += 600
    assert first(practice).stands_for == puzzle.id


def test_a_skipped_mistake_makes_way_for_fresh_puzzles_of_each_kind(practice, dealt):
    mistake, *fresh = islice(practice.puzzles(seed=1), 4)
    assert {puzzle.kind for puzzle in fresh} == set(PuzzleKind)
    assert all(practice.find(puzzle.id.lower()) == puzzle for puzzle in (mistake, *fresh))


def test_an_id_opens_only_the_players_own_mistakes(ann, practice, dealt):
    with pytest.raises(CribError):
        Practice(Session(ann.home, Person("Bob"))).find(first(practice).id)
    with pytest.raises(CribError):
        practice.find("GAME-2-3")


def test_a_missed_fresh_puzzle_comes_back_with_new_cards(practice, clock):
    puzzle = practice.find(TWELVE)
    assert practice.answer(puzzle, 10).lines[:2] == (
        "It is 12, not 10.",
        "Fifteen two, fifteen four, a pair is six, a run of three is nine,"
        " and a run of three is twelve.",
    )
    clock.now += 600
    like_it = first(practice)
    assert (like_it.stands_for, like_it.kind) == (TWELVE, PuzzleKind.COUNT)
    assert like_it.hand != puzzle.hand
    assert not next(practice.puzzles(skip=[like_it.id])).stands_for


@pytest.mark.parametrize("text", ["12", " Twelve ", "12 points.", "１２"])
def test_a_count_can_be_typed_in_words(practice, text):
    assert read_answer(practice.find(TWELVE), text) == 12


def test_a_near_equal_answer_is_right(practice):
    view = toss_view(dealer=True, scores=(0, 0), hand=cards("4C 5H 6S 6D KC KH"))
    assert practice.answer(practice.find(position_id(view)), cards("KH KC")).right
    view = toss_view(dealer=False, scores=(0, 0), hand=cards("5C 5H 5S KD KC 9H"))
    for toss in ("9H KD", "9H KC"):
        assert practice.answer(practice.find(position_id(view)), cards(toss)).right


@pytest.mark.parametrize("kind", [PuzzleKind.TOSS, PuzzleKind.PLAY])
def test_a_fresh_choice_has_one_answer_that_is_not_the_greedy_one(engine, kind):
    luck = Random(2)
    for _ in range(4):
        appraisal = Appraisal(engine, fresh_choice(STANDARD, kind, luck).view)
        options = appraisal.options
        right = {tuple(card.rank for card in option.cards) for option in accepted(appraisal)}
        assert len(right) == 1
        assert appraisal.grade(options[-1].cards).is_error
        if kind is PuzzleKind.PLAY:
            assert options[0].now == 0 or options[0].now < max(option.now for option in options)


def test_a_fresh_count_has_several_things_to_find():
    luck = Random(1)
    assert all(len(fresh_count(luck).items) >= 3 for _ in range(50))


def test_plain_practice_takes_the_words_of_a_game(typed):
    out = typed("help\n30\nfive\n", "practice", TWELVE)
    for words in ("skip", "from 0 to 29", "It is 12, not 5.", "0 of 1 right"):
        assert words in out
    out = typed("hint\nauto\n" * 3 + "quit\n", "practice", "--seed", 1)
    assert (out.count("Hint: "), out.count("Right: ")) == (3, 3)
    assert "Puzzle 2" not in typed("", "practice")
    assert "Puzzle 10 of 10" in typed("auto\n" * 99, "practice", "--kind", "count")


def test_why_not_in_plain_practice_gives_no_answer_and_counts_as_a_hint(typed, engine):
    puzzle = fresh_choice(STANDARD, PuzzleKind.TOSS, Random(1))
    best = " ".join(map(str, puzzle.appraisal().options[0].cards))
    out = typed(f"why not\nWhy not {best}?\n{best}\n", "practice", puzzle.id)
    for words in ("name two cards", "is the best move here.", "0 of 1 right"):
        assert words in out
    assert "only one answer" in typed("why not 5\n", "practice", TWELVE)


def test_practice_in_a_plain_game_goes_back_to_it(ann, typed):
    assert "Back to the game. Cut for" in typed("practice\nback\n", "play", "--opponent", "club")


def test_puzzles_and_answers_as_json(crib, engine):
    puzzles = json.loads(crib("practice", "--json", "--puzzles", 3, "--seed", 1).out)["puzzles"]
    assert len(puzzles) == 3
    for puzzle in puzzles:
        best = puzzle["answers"][0]
        text = best if puzzle["kind"] == "count" else " ".join(best)
        outcome = json.loads(crib("practice", puzzle["id"], "--answer", text, "--json").out)
        assert (outcome["right"], outcome["best"]) == (True, best)
    assert "5H appears twice" in crib("practice", "HAND-5H5H6C7C8C").err
    assert "ID" in crib("practice", "--answer", "5").err


@pytest.mark.exhaustive
@run_async
async def test_the_full_screen_takes_clicks_and_keys(ann, practice, dealt, engine, monkeypatch):
    practice.answer(practice.find(TWELVE), 3)
    monkeypatch.setattr(choosing, "fresh_count", lambda _: practice.find(TWELVE))
    best = engine.options(first(practice).view)[0].cards
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("p")
        await seat.see("cost you in game 1")
        await seat.press(*(str(sorted(dealt).index(card) + 1) for card in best), "enter")
        await seat.see("come back tomorrow")
        await seat.press("h")
        await seat.see("Back to the puzzle")
        await seat.press("enter")
        await seat.see("Next puzzle")
        await seat.click("Next puzzle")
        await seat.click("[12]")
        await seat.see("2 of 2 right")
        await seat.see("   fifteen four   ")
        await seat.press("right", "right", "right")
        await seat.see("   and a run of three is twelve   ")
        await seat.press("escape")
        await seat.see("Cut for the deal")


def test_progress_lasts_and_counts_each_puzzle_once(ann, practice, clock, dealt, typed):
    assert practice.progress()[:4] == (0, 1, 1, 0)
    count, mistake = practice.find(TWELVE), next(practice.puzzles())
    practice.answer(count, 12, helped=True)
    assert practice.progress().solved == 0
    for _ in range(2):
        practice.answer(count, 12)
    assert practice.title(count) == "A new hand to count"
    practice.answer(practice.find("HAND-5H5S5DJC5C"), 28)
    assert practice.progress()[:4] == (1, 1, 2, 0)
    for _ in range(3):
        practice.answer(mistake, practice.hint(mistake)[0])
        clock.now += 5 * DAY
    assert Practice(ann, clock).progress()[:4] == (2, 1, 2, 1)
    assert Practice(Session(ann.home, Person("Bob"))).progress()[:4] == (0, 0, 0, 0)
    out = typed("back\n", "practice", "--kind", "count")
    assert "So far: 2 puzzles solved, 1 due now, 1 of 2 mistakes mastered." in out
