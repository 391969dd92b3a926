"""Whether the computer speaks after a move, and what it says to the one person playing it."""

import random
from collections.abc import Sequence

from crib.core.events import Event, Won, seen_by
from crib.core.view import View
from crib.features.career.career import current_streak
from crib.features.remarks.book import Frequency, Remark, RemarkBook
from crib.features.remarks.catalogue import Weight, catalogue
from crib.features.remarks.occasions import LOWBALL, occasions_of
from crib.storage.database import Database
from crib.storage.moves import Move
from crib.storage.people import Person
from crib.storage.stored_game import StoredGame
from crib.table.home import Home
from crib.table.listener import Listener

REST = 300
"""How many other remarks are made before one may come again."""
SHORT_REST = 30
"""The same after a long silence, which would otherwise last for good once all were resting."""

_LONG_SILENCE = 3
_MARK_MADE = "REPLACE INTO made_remarks SELECT ?, coalesce(max(turn), 0) + 1 FROM made_remarks"
_A_DEAL = {Frequency.RARE: 0.08, Frequency.NORMAL: 0.5, Frequency.OFTEN: 1.0}


def _chance(weight: Weight, owed: float) -> float:
    """Return the chance that an occasion earns a remark.

    The further a game falls behind its share of remarks, the less it takes to earn one.
    """
    return {Weight.GREAT: 1.0, Weight.NOTABLE: owed + 0.1, Weight.SLIGHT: (owed - 0.5) / 2}[weight]


class Heckler:
    def __init__(
        self, db: Database, person: Person | None, rng: random.Random | None = None
    ) -> None:
        self._db = db
        self._book = RemarkBook(db, person)
        self._random = rng or random.Random()

    def remark(
        self,
        view: View,
        events: Sequence[Event],
        earlier: Sequence[Event],
        streak: int = 0,
        *,
        made: int = 0,
    ) -> str | None:
        """Make a remark on a move, if it earned one. The remark is remembered, so that it can rest.

        `view` is the person's after the move, `events` the move's as that seat saw them, and
        `earlier` the game's before it. `streak` is the person's run with this game: wins above
        zero, losses below. `made` is how many remarks this game has had.
        """
        occasions = occasions_of(view, events, earlier, streak)
        if not occasions or (frequency := self._book.frequency()) is Frequency.OFF:
            return None
        # One roll for the move: several occasions at once are no reason to speak more often.
        roll, owed = self._random.random(), _A_DEAL[frequency] * view.deal_number - made
        rest = SHORT_REST if owed >= _LONG_SILENCE else REST
        for name in occasions:
            if roll >= _chance(catalogue()[name].weight, owed):
                continue
            if found := self._pick(name, rest, lowball=view.rules.lowball):
                with self._db.transaction():
                    self._db.query(_MARK_MADE, found.id)
                return found.text
        return None

    def _pick(self, occasion: str, rest: int, *, lowball: bool) -> Remark | None:
        """Return the remark that has waited longest, unless even that one was made lately."""
        remarks = self._book.list(occasion)
        made = dict(self._db.query("SELECT id, turn FROM made_remarks"))
        if unheard := [remark for remark in remarks if remark.id not in made]:
            return self._random.choice(unheard)
        if not remarks:
            return None
        oldest = min(remarks, key=lambda remark: made[remark.id])
        # Lowball has few remarks, and so may a player who has removed many.
        in_use = sum(each.occasion.startswith(LOWBALL) == lowball for each in self._book.list())
        rest = min(rest, in_use * 2 // 3)
        return oldest if max(made.values()) - made[oldest.id] >= rest else None


class Onlooker(Listener):
    def __init__(self, home: Home) -> None:
        self._db = home.db
        self._spoke_after: tuple[str, int] | None = None
        """A game and its version. Moves are saved several at once, so that remark is not stored."""

    def remark(self, stored: StoredGame, move: Move, earlier: Sequence[Event]) -> str | None:
        if not stored.against_computer or not move.events:
            return None
        db, view, streak = self._db, move.game.view(stored.seat), 0
        if isinstance(won := move.events[-1], Won) and not stored.setup.from_position:
            before = current_streak(db, stored.person, stored.table)
            streak = max(before, 0) + 1 if won.side == view.side else min(before, 0) - 1
        seen = [seen_by(event, view.seat) for event in move.events]
        ((made,),) = db.query("SELECT count(remark) FROM moves WHERE game = ?", stored.id)
        if self._spoke_after == (stored.uid, stored.version):
            made += 1
        if text := Heckler(db, stored.person).remark(view, seen, earlier, streak, made=made):
            self._spoke_after = stored.uid, stored.version
        return text


LISTENER = Onlooker
