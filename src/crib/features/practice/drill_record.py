"""How a player did at a habit before they drilled it, in the drill, and in their games since."""

from typing import NamedTuple

from crib.features.habits.catalogue import Habit
from crib.features.habits.ledger import Tally, record_of, tally_of
from crib.features.habits.stored import studied_games
from crib.features.practice.puzzles import drill_prefix
from crib.features.practice.schedule import first_tries
from crib.storage.database import Database
from crib.storage.people import Person
from crib.storage.scope import scope_of

LATEST_ANSWERS = 10


class DrillRecord(NamedTuple):
    before: Tally
    """In the games that ended before the drill was first tried."""
    answers: list[bool]
    """Whether each of the latest was right."""
    since: Tally

    @property
    def line(self) -> str:
        lines = []
        if self.before.occasions:
            lines.append(f"Before practising, you got {_right(self.before)} right in your games.")
        if self.answers:
            lines.append(f"In practice you have got {sum(self.answers)} of {_last(self.answers)}.")
        if self.since.occasions:
            lines.append(f"In your games since, you have got {_right(self.since)} right.")
        return " ".join(lines) or "Your answers will be counted here."


def drill_record(db: Database, person: Person, habit: Habit) -> DrillRecord:
    tries = first_tries(db, person, drill_prefix(habit))
    games = studied_games(db, scope_of(db, person))
    earlier = sum(not tries or game.ended < tries[0].when for game in games)
    return DrillRecord(
        before=tally_of(record_of(habit, games[:earlier])),
        answers=[each.right for each in tries[-LATEST_ANSWERS:]],
        since=tally_of(record_of(habit, games[earlier:])),
    )


def _right(tally: Tally) -> str:
    return f"{tally.occasions - tally.lapses} of {tally.occasions}"


def _last(answers: list[bool]) -> str:
    last = "your last " if len(answers) == LATEST_ANSWERS else ""
    return f"{last}{len(answers)} right"
