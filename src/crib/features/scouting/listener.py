"""Notes each player's deals, and gives the expert a picture drawn from them."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from crib.core.events import FinishedDeal
from crib.engine import loading
from crib.features.scouting.stored import DamagedDealError, Scouted, ScoutingKeys, scouting_keys
from crib.players.expert import Expert
from crib.storage.card_history import CardHistory
from crib.storage.database import StorageError
from crib.storage.moves import was_helped
from crib.storage.people import Person
from crib.storage.stored_game import StoredGame
from crib.table.home import Home
from crib.table.listener import Listener, UnreadableScoutingError
from crib.table.settings import SCOUTING, Settings
from crib.table.work import Job

if TYPE_CHECKING:
    from crib.engine.profile import Profile

MANY_DEALS = 1000
"""Drawing a picture from more than these is a wait that the player would notice."""


class Scout(Listener):
    """Keeps a picture of each player, drawn from the stored deals once and then added to."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._lock = threading.Lock()
        self._pictures: dict[tuple[str, ...], tuple[Profile, list[int]]] = {}
        """With the numbers of the deals in each."""
        self._allowed: dict[str, ScoutingKeys | None] = {}

    def opened(self, stored: StoredGame) -> None:
        if stored.rules.is_six_card_for_two and stored.opponent == "expert":
            self._home.jobs.start(self._prepare(stored.person))

    def learn(self, history: CardHistory, stored: StoredGame, deal: FinishedDeal) -> None:
        if (who := self._to_scout(stored.person)) and self._was_unaided(stored, deal):
            Scouted(history.db).add(who, stored.uid, stored.seat, deal)

    def expert(
        self, history: CardHistory, person: Person, seed: int | None = None
    ) -> Expert | None:
        if (who := self._to_scout(person)) is None:
            return None
        scouted = Scouted(history.db)
        if who.keys not in self._pictures and scouted.count(who) > MANY_DEALS:
            self._home.on_wait(f"The expert is going over the deals that {who.name} has played.")
        try:
            return self._knowing(scouted, who, seed)
        except DamagedDealError as error:
            raise UnreadableScoutingError(str(error)) from error

    def _prepare(self, person: Person) -> Job:
        """Load the engine and draw a player's picture ahead of need.

        A fault will come again when the expert moves, and be told then.
        """
        loading.engine()
        yield
        if (history := self._home.computers.history) and (who := self._to_scout(person)):
            self._knowing(Scouted(history.db), who)

    def _was_unaided(self, stored: StoredGame, deal: FinishedDeal) -> bool:
        """Return whether a deal shows the player's own choices, and not the coach's."""
        with suppress(StorageError):  # As below, it would be taken for the card history's.
            return not was_helped(self._home.db, stored, deal.number)
        return not stored.assisted

    def _to_scout(self, person: Person) -> ScoutingKeys | None:
        """Return what a person's deals are kept under, unless they are not to be scouted."""
        db = self._home.db
        # A fault here is the play history's, and must not be taken for the card history's.
        with suppress(StorageError):
            who = scouting_keys(db, person)
            allowed = who.keys and Settings(db, person)[SCOUTING] == "on"
            self._allowed[person.uid] = who if allowed else None
        return self._allowed.get(person.uid)

    def _knowing(self, scouted: Scouted, who: ScoutingKeys, seed: int | None = None) -> Expert:
        from crib.engine.profile import Profile  # The first frame does without it.

        with self._lock:
            profile, read = self._pictures.get(who.keys, (None, []))
            if not (profile and read and scouted.has_only_grown(who, read)):
                profile, read = Profile(loading.engine()), []
            for each in scouted.deals(who, since=read[-1] + 1 if read else 0):
                profile.observe(each.deal, each.seat)
                read.append(each.id)
            self._pictures[who.keys] = profile, read
            return Expert(seed, engine=profile.engine(), scouted=profile.deals)


LISTENER = Scout
