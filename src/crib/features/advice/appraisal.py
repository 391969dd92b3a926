"""One choice as the coach sees it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from statistics import fmean

from crib.core.cards import Card, Cards
from crib.core.view import View
from crib.engine.courses import Course, mean_course, mean_of
from crib.engine.evaluator import Evaluator
from crib.engine.options import Option, PlayOption, TossOption, own_stake
from crib.features.advice.expecting import Expecting
from crib.features.advice.grades import Grade, grade

FOR_REASONS = 4
"""Of several views, one in this many is enough to explain a choice by."""


class Appraisal:
    """The options at one choice, with their grades.

    Where some cards are not known there are several views, and each figure is their mean.
    """

    def __init__(self, evaluator: Evaluator, *views: View, board: bool = True) -> None:
        self.evaluator, self.view, self.board = evaluator, views[0], board
        self._views, self._few = views, views[::FOR_REASONS]

    @cached_property
    def options(self) -> Sequence[Option]:
        """Every option, best first."""
        first, *others = (self.evaluator.options(view, board=self.board) for view in self._views)
        if not others:
            return first
        points = [{option.cards: option.points for option in each} for each in (first, *others)]
        means = [replace(o, points=fmean(each[o.cards] for each in points)) for o in first]
        return sorted(means, key=lambda option: (-option.points, option.cards))

    @cached_property
    def holdings(self) -> dict[tuple[int, ...], float]:
        """The chance of each set of ranks that the player on the left may still hold."""
        each = (self.evaluator.holdings(view) for view in self._views)
        return mean_of([{holding.ranks: holding.chance for holding in one} for one in each])

    def grade(self, cards: Sequence[Card]) -> Grade:
        return grade(self.view.rules, self.options, cards)

    def in_sight(self, option: Option) -> float:
        """Return what a move pegs at once or keeps in the hand. At lowball that is a loss."""
        assert isinstance(option, PlayOption | TossOption)
        points = option.now if isinstance(option, PlayOption) else option.hand
        return own_stake(self.view) * points

    def course(self, cards: Cards) -> Course:
        return mean_course([course_of(cards) for course_of in self._courses])

    @cached_property
    def _courses(self) -> list[Callable[[Cards], Course]]:
        return [self.evaluator.courses(view, board=self.board) for view in self._few]


def appraise(*views: View, board: bool = True, expecting: Expecting = Expecting.SOUND) -> Appraisal:
    """Return the appraisal of a choice, by the evaluator of its table."""
    return Appraisal(expecting.evaluator(views[0].rules), *views, board=board)
