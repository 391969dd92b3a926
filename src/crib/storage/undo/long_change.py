"""One change in the log, written in many short transactions, so that a move goes between them."""

import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress

from crib.core.errors import CribError
from crib.storage.database import Database, StorageError
from crib.storage.undo.log import HalfDoneError
from crib.storage.undo.recording import OpenChange, Recording
from crib.storage.undo.undoing import undo_parts

BRIEFLY = 0.05
"""Seconds of writing in one transaction, where other requests wait for the same thread."""
IN_A_COMMAND = 0.2
"""The same, where only another window can be waiting."""

_DONE = object()


def half_added(source: str) -> str:
    return f"Only part of {source} was added; add it again to get the rest"


class LongChange:
    """A change that takes as many transactions as it needs. After a kill, those made remain."""

    def __init__(
        self, db: Database, kind: str, label: str, seconds: float, *, with_cards: bool = False
    ) -> None:
        """No transaction goes on writing for much more than `seconds`."""
        self._db, self._seconds, self._with_cards = db, seconds, with_cards
        self._recording = Recording(db, kind)
        self.label = label
        """It may be changed at any step, to say what has been done so far."""

    @property
    def number(self) -> int | None:
        """Its number in the log. It is None while nothing has changed."""
        return self._recording.number

    def write(self, steps: Iterator[None]) -> Generator[None, None, None]:
        """Take all the steps, which yield wherever a transaction may end."""
        while self._write_some(steps):
            yield
            self._db.give_way()
        self._recording.end()

    def _write_some(self, steps: Iterator[None]) -> bool:
        """Write one transaction, and return whether there may be more steps."""
        with self._recording.part(self.label, with_cards=self._with_cards) as change:
            if self._with_cards and change.cards is None:
                raise StorageError(
                    "the card history is damaged, so nothing was added; crib train --reset"
                    " moves it aside"
                )
            deadline = time.monotonic() + self._seconds
            while has_more := next(steps, _DONE) is not _DONE:
                if time.monotonic() >= deadline:
                    break
            change.label = self.label
            if has_more:  # That is how it stays after a kill.
                change.label = f"{self.label.removesuffix('.')}, but did not finish."
        return has_more

    @contextmanager
    def last_part(self) -> Iterator[OpenChange]:
        """Run the block as one more transaction, on both data files."""
        with self._recording.part(self.label, with_cards=True) as change:
            yield change
        self._recording.end()

    def take_back(self, fault: CribError, otherwise: str) -> Generator[None, None, None]:
        """Undo what was written before a fault, or else add to the fault what to do `otherwise`."""
        self._recording.end()
        if self.number is None:
            return
        with suppress(CribError):
            yield from undo_parts(self._db, self.number)
            return
        raise HalfDoneError(f"{fault.sentence} {otherwise}") from fault
