"""What Learn shows first. It does not wait for the engine."""

from typing import NamedTuple

from crib.api.routing import Routes
from crib.features.habits import words as habit_words
from crib.features.habits.ledger import HabitList
from crib.features.habits.report import players_habits
from crib.features.practice import words
from crib.features.practice.practice import Practice
from crib.features.review.finding import NothingToReviewError, any_game_waits, last_game
from crib.storage.database import DamagedFileError
from crib.table.session import Session

ROUTES = Routes()


class LastReview(NamedTuple):
    game: int
    line: str


class CostliestHabit(NamedTuple):
    name: str
    title: str
    cost: str
    advice: str


class Learning(NamedTuple):
    habit: CostliestHabit | None
    """The costliest of those that are not cured."""
    habits: str | None
    """A line on the whole list, if anything is on it."""
    unstudied: bool
    """Whether there are games, but habits have yet to be looked for in any, as after an upgrade."""
    review: LastReview | None
    solved_today: bool | None
    """None until today's puzzle has been tried."""
    daily: str
    """A line on today's puzzle."""
    practice: str


@ROUTES.add("GET", "/api/learn")
def learn(session: Session) -> Learning:
    practice = Practice(session)
    progress, solved = practice.progress(), practice.solved_today()
    found = players_habits(session)
    return Learning(
        habit=_costliest(found),
        habits=habit_words.headcount(found) if found.habits else None,
        unstudied=not found.games and any_game_waits(session),
        review=_last_review(session),
        solved_today=solved,
        daily=words.daily_line(solved, progress.daily_streak),
        practice=words.due_line(progress.due),
    )


def _costliest(found: HabitList) -> CostliestHabit | None:
    if (worst := found.costliest) is None:
        return None
    habit = worst.habit
    return CostliestHabit(habit.name, habit.title, habit_words.in_brief(worst), habit.advice)


def _last_review(session: Session) -> LastReview | None:
    try:
        game = session.game(last_game(session))
    except (NothingToReviewError, DamagedFileError):
        return None
    return LastReview(game.id, f"Look back at game {game.id}.")
