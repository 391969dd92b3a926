"""What Learn shows first. It does not wait for the engine."""

from typing import NamedTuple

from crib.api.routing import Routes
from crib.features.practice import words
from crib.features.practice.habit import CostliestHabit, costliest_habit
from crib.features.practice.practice import Practice
from crib.features.review.finding import NothingToReviewError, last_game
from crib.storage.database import DamagedFileError
from crib.table.session import Session

ROUTES = Routes()


class LastReview(NamedTuple):
    game: int
    line: str


class Learning(NamedTuple):
    habit: CostliestHabit | None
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
    return Learning(
        habit=costliest_habit(session),
        review=_last_review(session),
        solved_today=solved,
        daily=words.daily_line(solved, progress.daily_streak),
        practice=words.due_line(progress.due),
    )


def _last_review(session: Session) -> LastReview | None:
    try:
        game = session.game(last_game(session))
    except (NothingToReviewError, DamagedFileError):
        return None
    return LastReview(game.id, f"Look back at game {game.id}.")
