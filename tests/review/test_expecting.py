"""Hints, the tutor, the review and puzzles all expect the opponent that was really there."""

import pytest

from crib.api import play
from crib.core.setup import Setup
from crib.features.advice.expecting import Expecting, expected_in
from crib.features.practice.practice import Practice
from crib.features.practice.puzzles import ChoicePuzzle
from crib.features.review import analysis, finding
from crib.storage.stored_game import Seat, SeatKind, StoredGame
from crib.table.session import sign_in
from crib.table.settings import COACH
from crib.table.work import finish
from tests import windows
from tests.review.games import careless

EXPERT, CLUB = (Seat(name, SeatKind.COMPUTER) for name in ("expert", "club"))
BOB = Seat("Bob", SeatKind.VISITOR)


@pytest.fixture
def ada(tmp_path):
    with play.open_home(tmp_path) as home:
        yield sign_in(home, "Ada")


@pytest.mark.parametrize(
    ("table", "others", "expected"),
    [
        ("standard", [EXPERT], Expecting.SOUND),
        ("standard", [CLUB], Expecting.PLAIN),
        ("standard", [BOB], Expecting.STRANGER),
        ("three", [BOB, CLUB], Expecting.STRANGER),
        ("partners", [CLUB, EXPERT, CLUB], Expecting.PLAIN),
    ],
)
def test_the_coach_expects_the_rivals_at_the_table(ada, table, others, expected):
    game = StoredGame(setup=Setup(table=table), seats=(Seat.of(ada.person), *others))
    assert expected_in(ada.db, game) is expected
    ada.settings[COACH] = "strict"
    assert expected_in(ada.db, game) is Expecting.SOUND


def test_a_strict_coach_grades_again_as_against_the_expert(ada):
    club, expert = (
        windows.store(ada.db, careless(1), opponent=name, seed=1) for name in ("club", "expert")
    )

    def costs(game):
        return [
            error.win for error in analysis.mistakes(ada.db, ada.person) if error.game == game.id
        ]

    finish(finding.analyse(ada, finding.games_waiting(ada)))
    assert costs(club) != costs(expert)
    assert not finding.any_game_waits(ada)
    ada.settings[COACH] = "strict"
    finish(finding.analyse(ada, finding.games_waiting(ada)))
    assert costs(club) == costs(expert)
    assert not finding.any_game_waits(ada)


def test_a_puzzle_from_a_game_costs_what_its_review_said(ada):
    game = windows.store(ada.db, careless(1), opponent="club", seed=1)
    steps = {step.move: step for step in finding.story(ada, game.id).steps}
    for error in analysis.mistakes(ada.db, ada.person):
        puzzle = Practice(ada).find(f"GAME-{game.id}-{error.move}")
        assert isinstance(puzzle, ChoicePuzzle)
        graded = puzzle.appraisal().grade(steps[error.move].grade.chosen.cards)
        assert graded.cost == pytest.approx(error.win)
