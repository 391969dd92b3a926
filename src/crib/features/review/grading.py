"""Grades a player's own choices in a game, which is all that the career and practice need.

A review also grades the other seats and weighs the luck, and so takes twice as long.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib.core.actions import Deal, Play, Toss
from crib.core.events import DealEnded
from crib.core.game import Game
from crib.core.view import Phase
from crib.features.advice.expecting import Expecting, analysis_version, expected_in
from crib.features.habits.occasions import Occasion, occasions_at
from crib.features.review.analysis import Costs, Error
from crib.features.review.review import GradedChoice, costs_of, judge
from crib.storage.database import Database
from crib.storage.moves import Move, load_moves
from crib.storage.stored_game import StoredGame
from crib.table.work import Work


class OwnChoice(NamedTuple):
    number: int
    """Of the move, counted from 0."""
    before: Game
    action: Toss | Play
    deal: Deal


class GameToGrade(NamedTuple):
    """All that grading a game reads, so that another process can do it."""

    stored: StoredGame
    version: str
    expecting: Expecting
    deals: Sequence[Sequence[OwnChoice]]


class Findings(NamedTuple):
    """What `save_analysis` takes."""

    game: StoredGame
    version: str
    toss: Costs
    play: Costs
    errors: Sequence[Error]
    occasions: Sequence[Occasion]


def game_to_grade(db: Database, stored: StoredGame) -> GameToGrade:
    """Read a game. Raise `DamagedFileError` if it does not replay."""
    version, expecting = analysis_version(db, stored.person), expected_in(db, stored)
    deals = _own_choices(stored, load_moves(db, stored))
    return GameToGrade(stored, version, expecting, list(deals))


def grade_game(game: GameToGrade) -> Work[Findings]:
    """Grade the player's choices, a deal at each step."""
    evaluator = game.expecting.evaluator(game.stored.rules)
    graded = []
    for choices in game.deals:
        for number, before, action, deal in choices:
            if choice := judge(evaluator, before, action, deal):
                graded.append((number, choice))
        yield
    return findings_in(game.stored, game.version, graded)


def findings_in(
    game: StoredGame, version: str, graded: Sequence[tuple[int, GradedChoice]]
) -> Findings:
    """Return the costs, errors and habits in the player's choices, each with its move's number."""
    errors = []
    occasions: list[Occasion] = []
    for move, choice in graded:
        grade, options = choice.grade, choice.appraisal.options
        if not grade.is_decision or grade.win is None:
            continue
        found = list(
            occasions_at(move, choice.view, options, grade.chosen.cards, exact=choice.exact)
        )
        occasions += found
        if grade.is_error:
            habit = next((each.habit for each in found if each.lapsed), "")
            errors.append(
                Error(game.id, move, grade.cost, grade.points, grade.verdict, habit, choice.exact)
            )
    choices = [choice for _, choice in graded]
    toss, play = costs_of(choices, Phase.TOSS), costs_of(choices, Phase.PLAY)
    return Findings(game, version, toss, play, errors, occasions)


def _own_choices(stored: StoredGame, moves: Sequence[Move]) -> Iterator[list[OwnChoice]]:
    """Yield the player's tosses and plays in each finished deal, but none that set it up."""
    given = len(stored.setup.opening)
    choices: list[OwnChoice] = []
    for number, (action, _, events, *_) in enumerate(moves):
        if isinstance(action, Deal):
            deal, choices = action, []
            continue
        if isinstance(action, Toss | Play) and action.seat == stored.seat and number >= given:
            choices.append(OwnChoice(number, moves[number - 1].game, action, deal))
        if any(isinstance(event, DealEnded) for event in events):
            yield choices
