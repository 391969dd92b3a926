"""The choices that put a habit to the test, found from options that are already valued."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib.core.cards import Cards
from crib.core.view import View
from crib.engine.options import Option
from crib.features.advice.grades import at_stake, option_of
from crib.features.habits.catalogue import HABITS, Habit

CLEARLY = 0.004
"""The least win chance by which one kind of move is clearly better: a sixth of a point or so."""


class Occasion(NamedTuple):
    """A choice in which a habit's move was there to be made, and was clearly wrong."""

    move: int
    """Counted from 0, so the position is the game after this many moves."""
    habit: str
    lapsed: bool = False
    """Whether the player made it."""
    points: float = 0.0
    win: float = 0.0
    """What the lapse gave up."""
    exact: bool = False
    """Whether every card of a lapse was noted, so that it can be shown as an example."""


def harm(habit: Habit, view: View, options: Sequence[Option]) -> float | None:
    """Return the win chance by which a habit's best move falls short of the best of the others.

    It is below zero where the habit's move is right, and None where there is no such choice.
    """
    if not habit.belongs_to(view):
        return None
    best, *others = options
    shown = habit.shown_by(view, best.cards)
    unlike = next((each for each in others if habit.shown_by(view, each.cards) != shown), None)
    if unlike is None or (stake := at_stake(view.rules, options)) is None:
        return None
    gap = stake.worth(best) - stake.worth(unlike)
    return -gap if shown else gap


def is_wrong(habit: Habit, view: View, options: Sequence[Option]) -> bool:
    """Return whether a habit's move could be made here, and would be clearly wrong."""
    return (harm(habit, view, options) or 0) >= CLEARLY


def occasions_at(
    move: int, view: View, options: Sequence[Option], cards: Cards, *, exact: bool = True
) -> Iterator[Occasion]:
    """Yield an occasion for each habit that a choice put to the test. The best option is first."""
    best, chosen = options[0], option_of(options, cards)
    points = round(max(best.points - chosen.points, 0), 2)
    win = round(max((best.win or 0) - (chosen.win or 0), 0), 4)
    for habit in HABITS.values():
        if not is_wrong(habit, view, options):
            continue
        if habit.shown_by(view, cards):
            yield Occasion(move, habit.name, True, points, win, exact)
        else:
            yield Occasion(move, habit.name)
