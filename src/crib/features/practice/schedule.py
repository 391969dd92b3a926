"""Which puzzles a player is still learning, and when each comes back."""

import json
from typing import NamedTuple

from crib.storage.database import Database
from crib.storage.games import numbered_game
from crib.storage.people import Person, add_person, numbers_of
from crib.storage.ticks import ticks_now

FROM_A_GAME = "GAME-"
"""A mistake's ID has its game's number, and then its move. It is stored under the game's uid."""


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


def schedule(db: Database, person: Person) -> dict[str, Repetition]:
    """Return each puzzle's repetition by its ID, the earliest due first.

    Where two people were merged, the later answer stands.
    """
    rows = db.query(
        """SELECT iif(game = '', puzzle, ? || games.id || '-' || puzzle) AS name,
            streak, due, max(changed)
        FROM practice LEFT JOIN games ON games.uid = game
        WHERE person IN (SELECT value FROM json_each(?)) AND name IS NOT NULL
        GROUP BY game, puzzle ORDER BY due, name""",
        *(FROM_A_GAME, json.dumps(numbers_of(db, person))),
    )
    return {puzzle: Repetition(streak, due) for puzzle, streak, due, _ in rows}


class FirstTry(NamedTuple):
    when: int
    """In ticks. A puzzle that was missed moves to the time when it was last answered."""
    right: bool


def first_tries(db: Database, person: Person, prefix: str) -> list[FirstTry]:
    """Return how each puzzle whose ID begins so went at first sight, oldest first."""
    rows = db.query(
        """SELECT changed, streak, due FROM practice
        WHERE person IN (SELECT value FROM json_each(?)) AND game = '' AND puzzle GLOB ?
        ORDER BY changed""",
        *(json.dumps(numbers_of(db, person)), f"{prefix}*"),
    )
    return [FirstTry(when, not Repetition(streak, due).was_missed) for when, streak, due in rows]


def save_repetition(db: Database, person: Person, puzzle: str, repetition: Repetition) -> None:
    game = ""
    if puzzle.startswith(FROM_A_GAME):
        number, puzzle = puzzle.removeprefix(FROM_A_GAME).split("-")
        game = numbered_game(db, number).uid
    db.query(
        """INSERT INTO practice VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        streak = excluded.streak, due = excluded.due,
        changed = max(excluded.changed, changed + 1)""",
        *(add_person(db, person), game, puzzle, *repetition, ticks_now()),
    )
