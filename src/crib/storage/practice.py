"""Which puzzles a player is still learning, and when each comes back."""

from dataclasses import dataclass

from crib.storage.database import Database
from crib.storage.games import player_id

TABLES = (
    """CREATE TABLE practice (
        player INTEGER NOT NULL REFERENCES players,
        puzzle TEXT NOT NULL,
        streak INTEGER NOT NULL,
        due INTEGER,
        PRIMARY KEY (player, puzzle)
    ) STRICT, WITHOUT ROWID""",
)


@dataclass(frozen=True, slots=True)
class Progress:
    streak: int
    """Right answers in a row."""
    due: int | None
    """Seconds since 1970, or None once the puzzle is learned."""


def schedule(db: Database, player: str) -> dict[str, Progress]:
    """By puzzle, the earliest due first."""
    rows = db.query(
        "SELECT puzzle, streak, due FROM practice WHERE player = ? ORDER BY due, puzzle",
        player_id(db, player),
    )
    return {puzzle: Progress(streak, due) for puzzle, streak, due in rows}


def save_progress(db: Database, player: str, puzzle: str, progress: Progress) -> None:
    with db.transaction():
        db.query(
            "INSERT OR REPLACE INTO practice VALUES (?, ?, ?, ?)",
            *(player_id(db, player), puzzle, progress.streak, progress.due),
        )
