"""What the coach says of positions in which a club player would know the answer."""

import json
import re
import shlex

import pytest

from crib.core.facts import play_view, toss_view
from crib.core.game import Game
from crib.core.rules import TABLES
from crib.core.scoring import points_of, score_play
from crib.core.view import Phase
from crib.engine.courses import Way
from crib.engine.par import par_holes
from crib.features.advice.appraisal import appraise
from crib.features.advice.grades import AtStake
from crib.features.advice.ideas import Points
from crib.features.advice.reasons import why_graded
from crib.features.advice.standing import to_play_for
from crib.players.loop import moves
from crib.players.novice import Novice
from tests.support import cards


@pytest.fixture
def ask(crib):
    return lambda line: json.loads(crib(*shlex.split(line), "--json").out)


@pytest.fixture(scope="module")
def errors():
    """A novice's errors in the second half of a game at each table, with their reasons."""
    found = []
    for rules in TABLES.values():
        before = Game.new(rules, dealer=0, scores=(rules.target - 35,) * rules.sides)
        for action, game, _ in moves([Novice(at) for at in range(rules.seats)], before, 3):
            if before.phase in (Phase.TOSS, Phase.PLAY):
                appraisal = appraise(before.view(action.seat))
                grade = appraisal.grade(getattr(action, "cards", None) or (action.card,))
                if grade.is_error:
                    found.append((appraisal, grade, why_graded(appraisal, grade)))
            before = game
    return found


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        (
            "peg 5 5 J Q --discards '2 9' --starter 3 --score 110-100",
            "peg-holes",
            "You have 10 in hand and need 11, so play to peg one hole",
        ),
        (
            "peg A A 4 Q --played 8 --dealer --discards '2 8' --starter 5 --score 45-49"
            " --why-not 4",
            "low-cards",
            "to score at the end of the count",
        ),
        (
            "peg 2 3 3 4 --played 9 --dealer --discards 'A 7' --starter 6 --why-not 4",
            "keep-run",
            "Keep your run together",
        ),
        (
            "peg 4 8 --played '2 2 10 3 3' --dealer --discards '5 Q' --starter 2 --why-not 4",
            "high-count",
            "makes 28, so fewer cards can follow",
        ),
        (
            "peg 2 5 10 K --table partners --dealt-by right --discards 7 --starter A --why-not 5",
            "five-or-21",
            "Do not lead a five",
        ),
        (
            "discard 3D 4H 4S 9H 10C KD --pone --score 105-116 --why-not '3D KD'",
            "count-out",
            "leaves few enough to peg",
        ),
        (
            "discard 4 4 7 8 J Q --dealer --score 105-78 --stakes game-points",
            "count-out",
            "You need 16 to go out this deal",
        ),
        ("peg 6 6 9 K --played 6", "pair-in-reserve", "you have the fourth for 12"),
        ("peg 5 5 9 K --played 10", "take-points", "makes fifteen for 2"),
        (
            "peg 3 3 9 K",
            "low-pair-lead",
            "cannot make fifteen on 3C, and if they pair it you peg 6",
        ),
        ("peg 4 7 J Q", "no-fifteen", "they cannot make fifteen on 4C"),
        ("discard 2S 5S 8S 10S 9D KC --pone", "flush", "Keep the flush"),
        (
            "discard 5 5 J Q 7 8 --pone --score 100-95",
            "position",
            "They need 26 with the crib, so hold them back: tossing 7D 8S puts",
        ),
        ("peg 7 8 2 K --played 8 --why-not 7", "safer", "Pass up the fifteen: 7C gives them more"),
        ("discard 5 5 10 J 7 8 --pone --score 81-115", "count-out", "need 10 to escape the skunk"),
        ("discard A 3 4 9 J K --dealer --score 120-119", "peg-holes", "You need 1 and they count"),
        ("peg 2 5 9 K --why-not 5", "five-or-21", "any ten-card makes fifteen for them"),
        ("peg 2 5 9 K --table partners --why-not 5", "five-or-21", "for the player on your left"),
        ("peg 5 9 9 K --played 10 --table lowball --why-not 5", "avoid-points", "2 against you"),
        ("discard 5 5 J Q 2 9 --pone --table lowball --why-not '2 9'", "poor-hand", "Break up"),
        ("peg 6 6 9 K --played 6 --why-not 6", "best", "is the best move"),
    ],
)
def test_the_real_reason_is_given(ask, line, kind, words):
    told = ask(line)
    assert told["reason"]["kind"] == kind
    assert words in told["reason"]["words"]
    assert told["why"].startswith(told["reason"]["words"])


@pytest.mark.parametrize(
    "line",
    [
        "peg 3 3 K --played '3 3' --why-not K",
        "peg 3 9 K --played '3 3 3' --why-not K",
        "peg 2 2 K --played '2 2' --table lowball --why-not 2",
    ],
)
def test_no_reason_counts_on_a_fifth_card_of_a_rank(ask, line):
    assert ask(line)["reason"]["kind"] in ("take-points", "avoid-points")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        pytest.param(
            "discard 2S 3S 4D 5C 7H 8D --dealer --score 31-58 --why-not '5C 7H'",
            "it gives your crib a fifteen, and keeps better cards for pegging",
            id="the sum of a toss is in players' words",
        ),
        pytest.param(
            "peg 5 6 J --played '4 9 6' --discards '3 8' --starter 6 --score 56-58 --why-not 6",
            "Pass up the pair: after 6",
            id="points passed up are explained",
        ),
        pytest.param(
            "discard 3C 3D 4S 8S 9S QS --dealer --score 36-31 --table short --why-not '3C 3D'",
            "Hand and crib about cancel, so pegging decides",
            id="the hand is not credited when pegging decides",
        ),
        pytest.param(
            "peg 2 3 Q Q --played K --discards '6 7' --starter 5 --score 108-113 --why-not 2",
            "With them 8 from home, playing Q",
            id="the score is given with no motive that does not fit",
        ),
        pytest.param(
            "discard 2C 6C 8H 9H KH KS --pone --score 106-96 --why-not '2C 8H'",
            "They need 25 with the crib, so hold them back",
            id="par is told in holes",
        ),
        pytest.param(
            "peg 5 J --played 'A K 9 Q 2' --discards '7 9' --starter K --score 59-51 --why-not J",
            "than an 8 on 5",
            id="a danger to both cards is told of both",
        ),
    ],
)
def test_a_reason_is_in_the_terms_that_decide(ask, line, words):
    assert words in ask(line)["reason"]["words"]


def test_position_is_not_mentioned_when_the_move_is_best_on_points(ask):
    told = ask("peg 5 6 Q --played 'Q 5' --discards '8 K' --starter 10 --score 100-93")
    assert told["reason"]["kind"] == "take-points"
    assert not re.search(r"\bpar\b|hold them|play off", told["why"])


def test_the_only_chances_shown_near_the_end_are_those_of_the_table(ask):
    told = ask("discard 5 5 J Q 2 9 --pone --score 115-118")
    assert "they need 3" in told["reason"]["words"].lower()
    wins = {f"{option['win']:.1%}" for option in told["options"]}
    shown = re.findall(r"[\d.]+%", told["why"])
    assert len(shown) == 2 and set(shown) <= wins


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("peg 7 8 2 K --why-not 9", "do not hold"),
        ("peg 7 8 2 K --why-not '7 8'", "name one card"),
        ("peg 2 8 K --played 'Q J 5' --why-not K", "past 31"),
        ("discard 5 5 J Q 2 9 --pone --why-not 5", "name two cards"),
    ],
)
def test_why_not_is_refused_for_what_is_no_move(crib, line, cause):
    assert cause in crib(*shlex.split(line)).err


def test_a_dealer_who_needs_one_hole_keeps_pegging_cards(ask):
    lead = "peg 2 3 4 K --discards JQ --starter 8 --score"
    early, late = (ask(f"{lead} {score}")["ranks"] for score in ("10-10", "119-120"))
    assert late["A"] > early["A"] + 0.05
    assert late["5"] != pytest.approx(early["5"], abs=0.02)


def test_a_toss_is_graded_and_explained_on_the_double_skunk():
    appraisal = appraise(toss_view(dealer=False, scores=(57, 104), hand=cards("5C 5D JH 2S 8D KC")))
    grade = appraisal.grade(cards("5C 5D"))
    assert (grade.at_stake, grade.is_error) == (AtStake.DOUBLE, True)
    assert "You need 4 to escape the double skunk" in why_graded(appraisal, grade).words


@pytest.mark.parametrize("played", ["9S", "9D"])
def test_the_card_that_was_played_is_the_one_named(played):
    (starter, lead), hand = cards("2S 6S"), cards("9S 9D KC QH")
    facts = {"hand": hand, "discards": cards("3C 4D"), "starter": starter}
    appraisal = appraise(play_view(dealer=True, scores=(0, 0), plays=((1, lead),), **facts))
    assert played in why_graded(appraisal, appraisal.grade(cards(played))).words


def test_a_reason_is_one_short_sentence_and_nearly_always_names_an_idea(errors):
    reasons = [reason for *_, reason in errors]
    assert len(reasons) > 20
    assert all(len(r.words.split()) <= 25 and ". " not in r.words for r in reasons)
    assert sum(reason.share >= 0.5 for reason in reasons) > 0.75 * len(reasons)


def test_the_parts_shown_add_up(errors):
    pattern = r"is ([\d.]+) points? better than .* on average: (.*)"
    sums = [re.search(pattern, r.figures) for a, _, r in errors if a.view.rules.sides == 2]
    for whole, parts in (found.groups() for found in sums if found):
        gained, _, lost = (re.findall(r"\d+\.\d", each) for each in parts.partition(", but "))
        assert sum(map(float, gained)) - sum(map(float, lost)) == pytest.approx(float(whole))
    assert sum(map(bool, sums)) > 5


def test_the_course_of_a_play_agrees_with_its_points_and_the_rules(errors):
    plays = [
        (appraisal, grade.chosen)
        for appraisal, grade, _ in errors
        if appraisal.view.phase is Phase.PLAY and appraisal.view.rules.is_six_card_for_two
    ]
    for appraisal, option in plays:
        course, view = appraisal.course(option.cards), appraisal.view
        net = sum(chance * (mine - theirs) for (mine, theirs), chance in course.totals.items())
        if view.rules.target - max(view.scores) > 15:  # A course stops at the last hole.
            assert net == pytest.approx(option.points, abs=0.15)
        for peg, times in course.times.items():
            if peg.theirs and not peg.later and peg.way not in (Way.NOTHING, Way.GO):
                reply = option.card.of(peg.rank, "C")
                pegs = points_of(score_play((*view.pile, option.card), reply))
                assert course.points[peg] == pytest.approx(pegs * times, rel=1e-4)
    assert plays


def test_par_is_near_the_published_holes():
    for published in (18, 44, 70, 96):
        assert par_holes(121, published - 12, published + 2)[1] == pytest.approx(published, abs=2)


def test_par_stays_that_of_the_start_of_the_deal():
    (starter, lead, reply), hand = cards("JS 7S 8D"), cards("KC 3D 2H")
    facts = {"hand": hand, "discards": cards("6C 6D"), "starter": starter}
    view = play_view(dealer=False, scores=(74, 73), plays=((0, lead), (1, reply)), **facts)
    assert to_play_for(view, Points.THEIRS) == "Every hole matters to them now, so hold them back"
