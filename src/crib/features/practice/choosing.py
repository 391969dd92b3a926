"""New puzzles for one player: at their table and their level, or like one that they missed."""

from collections.abc import Container
from dataclasses import replace
from functools import cached_property
from random import Random

from crib.core.rules import STANDARD, TABLES, Rules
from crib.features.habits.catalogue import HABITS, Habit
from crib.features.habits.occasions import is_wrong
from crib.features.practice.drill import new_position, table_for
from crib.features.practice.puzzles import (
    CountPuzzle,
    Puzzle,
    PuzzleKind,
    fresh_choice,
    fresh_count,
)
from crib.features.review.error_rates import current_level
from crib.storage.scope import scope_of
from crib.table.session import Session
from crib.table.settings import TABLE

FAIR, STRONG = 4, 7
"""Levels. A fair player is set fewer hands to count, and a strong one none unless they ask."""


class NewPuzzles:
    def __init__(self, session: Session, seed: int | None) -> None:
        self._session, self._luck = session, Random(seed)

    def mixture(self) -> list[PuzzleKind]:
        """Return the kinds of puzzle to set in turn."""
        kinds = list(PuzzleKind)
        if self._level >= STRONG:
            kinds.remove(PuzzleKind.COUNT)
        elif self._level >= FAIR:
            kinds += [PuzzleKind.TOSS, PuzzleKind.PLAY] * 2
        self._luck.shuffle(kinds)
        return kinds

    def of_kind(self, kind: PuzzleKind) -> Puzzle:
        if kind is PuzzleKind.COUNT:
            return fresh_count(self._luck)
        return fresh_choice(self._usual_table, kind, self._luck)

    def on_habit(self, habit: Habit, seen: Container[str]) -> Puzzle:
        rules = table_for(habit, self._usual_table)
        return new_position(habit, rules, self._level, self._luck, seen)

    def like(self, missed: Puzzle, habit_name: str = "") -> Puzzle:
        """Return other cards that teach the same thing, to stand in for a puzzle that is due.

        `habit_name` is that of the mistake which was made, if it is known.
        """
        if isinstance(missed, CountPuzzle):
            count = replace(fresh_count(self._luck), crib=missed.crib)
            return replace(count, stands_for=missed.id)
        view, rules = missed.view, _with_puzzles(missed.view.rules)
        habit = missed.habit or HABITS.get(habit_name)
        if habit is None or not habit.can_arise(view):
            options = missed.appraisal().options
            habit = next((each for each in HABITS.values() if is_wrong(each, view, options)), None)
        if habit:
            new = new_position(habit, rules, self._level, self._luck, [missed.id])
        else:
            new = fresh_choice(rules, missed.kind, self._luck)
        return replace(new, stands_for=missed.id)

    @cached_property
    def _level(self) -> float:
        db = self._session.db
        level = current_level(db, scope_of(db, self._session.person))
        return level.level if level else 0.0

    @cached_property
    def _usual_table(self) -> Rules:
        return _with_puzzles(TABLES[self._session.settings[TABLE]])


def _with_puzzles(rules: Rules) -> Rules:
    """Return the table whose puzzles suit another. The short game has none of its own."""
    return STANDARD if rules.is_six_card_for_two else rules.bare
