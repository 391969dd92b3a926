"""The day's puzzle, which the date alone decides, and each player's run of them."""

from __future__ import annotations

import json
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from random import Random

from crib.core.rules import STANDARD
from crib.core.shuffle import derive_seed
from crib.features.practice.puzzles import ChoicePuzzle, PuzzleKind, fresh_choice
from crib.storage.database import Database
from crib.storage.people import Person, add_person, numbers_of
from crib.storage.ticks import ticks_now

DAILY = "DAILY-"
ONE_DAY = timedelta(days=1)


@lru_cache(maxsize=4)
def daily_puzzle(day: date) -> ChoicePuzzle:
    """Return a day's puzzle: a toss one day, and a play the next."""
    kind = PuzzleKind.TOSS if day.toordinal() % 2 == 0 else PuzzleKind.PLAY
    found = fresh_choice(STANDARD, kind, Random(derive_seed(day.toordinal(), "daily")))
    return replace(found, own_id=f"{DAILY}{day}", day=day)


def results(db: Database, person: Person) -> dict[date, bool]:
    """Return whether each day's puzzle was solved, at the first try and without help."""
    rows = db.query(
        """SELECT day, solved FROM daily WHERE person IN (SELECT value FROM json_each(?))
        ORDER BY changed DESC, solved""",
        json.dumps(numbers_of(db, person)),
    )
    return {date.fromordinal(day): bool(solved) for day, solved in rows}


def save_result(db: Database, person: Person, day: date, *, solved: bool) -> None:
    """Save the result of a day's puzzle, unless it has one already."""
    row = add_person(db, person), day.toordinal(), solved, ticks_now()
    db.query("INSERT OR IGNORE INTO daily VALUES (?, ?, ?, ?)", *row)


def streak(solved: dict[date, bool], today: date) -> int:
    """Return the days solved in a row. It holds until today's has been missed, or today is over."""
    day, days = today if today in solved else today - ONE_DAY, 0
    while solved.get(day):
        day, days = day - ONE_DAY, days + 1
    return days
