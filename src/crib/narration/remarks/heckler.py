"""Whether the computer speaks after a move, and what it says."""

import random
from collections.abc import Sequence

from crib.core.events import Event
from crib.core.view import View
from crib.narration.remarks.book import Frequency, Remark, RemarkBook
from crib.narration.remarks.catalogue import Weight, catalogue
from crib.narration.remarks.occasions import occasions_of
from crib.storage import remarks as stored
from crib.storage.database import Database

REST = 30
"""How many other remarks are made before one may come again."""

_CHANCE = {
    Frequency.RARE: {Weight.SLIGHT: 0.02, Weight.NOTABLE: 0.1, Weight.GREAT: 0.9},
    Frequency.NORMAL: {Weight.SLIGHT: 0.11, Weight.NOTABLE: 0.5, Weight.GREAT: 1.0},
    Frequency.OFTEN: {Weight.SLIGHT: 0.3, Weight.NOTABLE: 0.85, Weight.GREAT: 1.0},
}


class Heckler:
    def __init__(self, db: Database, rng: random.Random | None = None) -> None:
        self._db = db
        self._book = RemarkBook(db)
        self._random = rng or random.Random()

    def remark(
        self, view: View, events: Sequence[Event], earlier: Sequence[Event], streak: int = 0
    ) -> str | None:
        """A remark on a move, if it earned one. The remark is remembered, so that it can rest.

        `view` is the person's after the move, `events` the move's as that seat saw them, and
        `earlier` the game's before it. `streak` is the person's run with this game: wins above
        zero, losses below.
        """
        occasions = occasions_of(view, events, earlier, streak)
        if not occasions or (frequency := self._book.frequency()) is Frequency.OFF:
            return None
        # One roll for the move: several occasions at once are no reason to speak more often.
        roll = self._random.random()
        for name in occasions:
            if roll < _CHANCE[frequency][catalogue()[name].weight] and (found := self._pick(name)):
                with self._db.transaction():
                    stored.mark_made(self._db, found.id)
                return found.text
        return None

    def _pick(self, occasion: str) -> Remark | None:
        """The remark that has waited longest, unless even that one was made lately."""
        remarks, made = self._book.list(occasion), stored.last_made(self._db)
        if unheard := [remark for remark in remarks if remark.id not in made]:
            return self._random.choice(unheard)
        if not remarks:
            return None
        oldest = min(remarks, key=lambda remark: made[remark.id])
        # A player who keeps only a few remarks would otherwise silence them for good.
        rest = min(REST, len(self._book.list()) // 4)
        return oldest if max(made.values()) - made[oldest.id] >= rest else None
