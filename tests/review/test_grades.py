import pytest

from crib.core.errors import IllegalActionError
from crib.core.rules import STANDARD, rules_for
from crib.engine.options import PlayOption
from crib.features.advice import grades
from crib.features.advice.grades import AtStake, Verdict
from tests.support import cards


def options(*rows):
    return [PlayOption(*cards(card), 0, points, win) for card, points, win in rows]


def grade(ranked, chosen, rules=STANDARD):
    return grades.grade(rules, ranked, chosen)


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


def test_the_cost_is_the_whole_gap_to_the_best():
    found = grade(options(("2H", 3, 0.548), ("9S", 0, 0.477)), cards("9S"))
    assert (found.verdict, found.cost) == (Verdict.BLUNDER, pytest.approx(0.071))


@pytest.mark.parametrize(
    ("stakes", "win", "at_stake", "verdict"),
    [
        ("win", 0.3, AtStake.GAME, Verdict.BEST),
        ("game-points", 0.3, AtStake.GAME_POINTS, Verdict.MISTAKE),
        ("win", 0.0, AtStake.SKUNK, Verdict.MISTAKE),
    ],
)
def test_skunks_are_graded_where_they_are_at_stake(stakes, win, at_stake, verdict):
    both = [
        PlayOption(card, 0, 0, win, skunked=chance)
        for card, chance in zip(cards("2H 9S"), (0.1, 0.2), strict=True)
    ]
    found = grade(both, cards("9S"), rules=rules_for("standard", stakes=stakes))
    assert (found.at_stake, found.verdict) == (at_stake, verdict)


def test_one_rank_is_no_decision():
    assert not grade(options(("2H", 1, 0.5), ("2S", 1, 0.5)), cards("2S")).is_decision


def test_a_card_that_is_no_option_is_refused():
    with pytest.raises(IllegalActionError, match="KD"):
        grade(options(("2H", 1, 0.5)), cards("KD"))
