import pytest

from crib.coach.grades import Verdict, grade
from crib.coach.habits import Habit, habit_of
from crib.core.errors import IllegalActionError
from crib.core.facts import play_view, toss_view
from crib.engine.options import PlayOption
from crib.narration.errors import ADVICE
from tests.support import cards


def options(*rows):
    return [PlayOption(*cards(card), 0, points, win) for card, points, win in rows]


@pytest.mark.parametrize(
    ("best", "chosen", "verdict"),
    [
        (0.5, 0.5, Verdict.BEST),
        (0.5, 0.495, Verdict.GOOD),
        (0.5, 0.485, Verdict.SLIP),
        (0.5, 0.47, Verdict.MISTAKE),
        (0.5, 0.4, Verdict.BLUNDER),
        (1.0, 0.999, Verdict.DECIDED),
        (0.001, 0.0, Verdict.DECIDED),
        (1.0, 0.6, Verdict.BLUNDER),
        (None, None, Verdict.BLUNDER),
    ],
)
def test_verdicts(best, chosen, verdict):
    found = grade(options(("2H", 3, best), ("9S", 0, chosen)), cards("9S"))
    assert (found.verdict, found.points) == (verdict, 3)


def test_one_rank_is_no_decision():
    assert not grade(options(("2H", 1, 0.5), ("2S", 1, 0.5)), cards("2S")).is_decision


def test_a_card_that_is_no_option_is_refused():
    with pytest.raises(IllegalActionError, match="KD"):
        grade(options(("2H", 1, 0.5)), cards("KD"))


def test_habits(engine):
    def habit(view, chosen):
        return habit_of(view, grade(engine.options(view), cards(chosen)))

    toss = toss_view(dealer=True, scores=(0, 0), hand=cards("5H 5S 5D JC 2C 9D"))
    assert habit(toss, "5S JC") is Habit.WEAK_HAND
    known = {"scores": (0, 0), "hand": cards("5H 2S 8D QC"), "discards": cards("KS 9S")}
    known["starter"] = cards("7C")[0]
    assert habit(play_view(dealer=False, plays=(), **known), "5H") is Habit.FIVE_OR_21
    reply = play_view(dealer=True, plays=((1, *cards("5D")),), **known)
    assert habit(reply, "2S") is Habit.MISSED_POINTS
    assert set(ADVICE) == set(Habit)
