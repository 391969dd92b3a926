"""Which puzzles a player is still learning, and when each comes back."""

from typing import NamedTuple

from crib.storage.database import Database
from crib.storage.people import player_id


class Repetition(NamedTuple):
    streak: int
    """Right answers in a row."""
    due: int | None
    """Seconds since 1970, or None once the puzzle is learned."""

    @property
    def was_missed(self) -> bool:
        return self != AT_FIRST_SIGHT


AT_FIRST_SIGHT = Repetition(1, None)
"""A fresh puzzle that was solved unaided."""


class Progress(NamedTuple):
    solved: int
    """Puzzles whose last answer was right, and unaided."""
    due: int
    mistakes: int
    """From games and from puzzles, mastered or not."""
    mastered: int
    daily_streak: int
    daily_done: bool
    """Whether today's puzzle has been answered."""


def schedule(db: Database, player: str) -> dict[str, Repetition]:
    """Return each puzzle's repetition by its ID, the earliest due first."""
    rows = db.query(
        "SELECT puzzle, streak, due FROM practice WHERE player = ? ORDER BY due, puzzle",
        player_id(db, player),
    )
    return {puzzle: Repetition(streak, due) for puzzle, streak, due in rows}


def save_repetition(db: Database, player: str, puzzle: str, repetition: Repetition) -> None:
    row = player_id(db, player), puzzle, *repetition
    db.query("INSERT OR REPLACE INTO practice VALUES (?, ?, ?, ?)", *row)
