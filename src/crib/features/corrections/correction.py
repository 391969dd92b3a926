"""What every correction shares: it asks first, keeps a backup, and happens whole or not at all."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from crib.features.scouting.stored import Scouted
from crib.storage.backup import backed_up, both_files
from crib.storage.database import Database


class Question(NamedTuple):
    title: str
    lines: list[str]
    button: str


class Correction(NamedTuple):
    """A change that has been checked, and not yet made."""

    question: Question | None
    """None if nothing would be lost."""
    done: str
    change: Callable[[], None]
    rescout: Callable[[Scouted], object] = lambda scouted: None


class Done(NamedTuple):
    what: str
    backup: Path | None

    @property
    def lines(self) -> list[str]:
        if self.backup is None:
            return [self.what]
        return [self.what, f"A backup of everything as it was is in {self.backup}"]


def put_right(db: Database, check: Callable[[], Correction], *, agreed: bool) -> Question | Done:
    """Make a correction.

    Unless `agreed`, a correction that would lose something only gives its question.
    """
    if (question := check().question) and not agreed:
        return question
    with both_files(db) as cards:
        correction = check()  # Another window may have changed things before they were locked.
        if correction.question and not agreed:
            return correction.question
        with backed_up(db.path.parent) if correction.question else nullcontext() as backup:
            correction.change()
            if cards:
                correction.rescout(Scouted(cards))
    return Done(correction.done, backup)
