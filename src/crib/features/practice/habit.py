"""The habit that costs a player most, in plain words, and what to practise for it."""

from typing import NamedTuple

from crib.features.practice.puzzles import PuzzleKind
from crib.features.review.analysis import mistakes
from crib.features.review.error_rates import load_errors
from crib.features.review.habits import ADVICE, Habit
from crib.storage.scope import scope_of
from crib.table.session import Session
from crib.text.words import counted

_OF_THE_TOSS = {
    Habit.WEAK_HAND: "You keep the weaker hand",
    Habit.FED_THEIR_CRIB: "You give their crib too much",
    Habit.STARVED_OWN_CRIB: "You give your own crib too little",
    Habit.POOR_PEGGERS: "You keep cards that peg badly",
    Habit.TOSS_IGNORED_SCORE: "You toss without minding the score",
    Habit.LOWBALL_TOSS: "At lowball, you choose the wrong cards to keep",
}
_OF_THE_PLAY = {
    Habit.MISSED_POINTS: "You miss points in the pegging",
    Habit.TOOK_BAIT: "You take points that cost you more",
    Habit.FIVE_OR_21: "You make the count 5 or 21",
    Habit.POOR_LEAD: "You lead a risky card",
    Habit.OPENED_RUN: "You let them make a run",
    Habit.POOR_REPLY: "You play without looking ahead",
    Habit.PLAY_IGNORED_SCORE: "You peg without minding the score",
    Habit.LOWBALL_PLAY: "At lowball, you peg more than you need to",
}


class CostliestHabit(NamedTuple):
    name: Habit
    title: str
    advice: str
    cost: str
    """A sentence on how often it has happened."""
    button: str


def kind_of(habit: Habit) -> PuzzleKind:
    return PuzzleKind.TOSS if habit in _OF_THE_TOSS else PuzzleKind.PLAY


def costliest_habit(session: Session) -> CostliestHabit | None:
    """Return the habit that has lost most win chance in the latest games, if any has lost some."""
    errors = load_errors(session.db, scope_of(session.db, session.person, None, None))
    if not errors.habits:
        return None
    name, costs = next(iter(errors.habits.items()))
    habit = Habit(name)
    times = "once" if costs.decisions == 1 else counted(costs.decisions, "time")
    games = "game" if errors.habit_games == 1 else counted(errors.habit_games, "game")
    own = any(mistake.habit == habit for mistake in mistakes(session.db, session.person))
    return CostliestHabit(
        name=habit,
        title=(_OF_THE_TOSS | _OF_THE_PLAY)[habit],
        advice=ADVICE[habit].partition(". ")[2],
        cost=f"It happened {times} in your last {games}.",
        button="Practise these hands" if own else "Practise this",
    )
