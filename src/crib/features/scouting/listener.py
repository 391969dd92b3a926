"""Notes each player's deals, and gives the expert a picture drawn from them."""

from __future__ import annotations

import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from crib.core.events import FinishedDeal
from crib.engine import loading
from crib.engine.options import covers
from crib.features.scouting.stored import DamagedDealError, Scouted
from crib.players.expert import Expert
from crib.storage.card_history import CardHistory
from crib.storage.database import StorageError
from crib.storage.games import StoredGame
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
        self._pictures: dict[str, tuple[Profile, int]] = {}
        """With the number of the last deal in each."""
        self._allowed: dict[str, bool] = {}

    def opened(self, stored: StoredGame) -> None:
        if covers(stored.rules) and stored.opponent == "expert":
            self._home.jobs.start(self._prepare(stored.player))

    def learn(self, history: CardHistory, stored: StoredGame, deal: FinishedDeal) -> None:
        if self._may_scout(stored.player):
            Scouted(history.db).add(stored.player, stored.uid, stored.seat, deal)

    def expert(self, history: CardHistory, player: str, seed: int | None = None) -> Expert | None:
        if not self._may_scout(player):
            return None
        scouted = Scouted(history.db)
        if player not in self._pictures and scouted.count(player) > MANY_DEALS:
            self._home.on_wait(f"The expert is going over the deals that {player} has played.")
        try:
            return self._knowing(scouted, player, seed)
        except DamagedDealError as error:
            raise UnreadableScoutingError(str(error)) from error

    def _prepare(self, player: str) -> Job:
        """Load the engine and draw a player's picture ahead of need.

        A fault will come again when the expert moves, and be told then.
        """
        loading.engine()
        yield
        if (history := self._home.computers.history) and self._may_scout(player):
            self._knowing(Scouted(history.db), player)

    def _may_scout(self, player: str) -> bool:
        # A fault here is the play history's, and must not be taken for the card history's.
        with suppress(StorageError):
            self._allowed[player] = Settings(self._home.db, player)[SCOUTING] == "on"
        return self._allowed.get(player, False)

    def _knowing(self, scouted: Scouted, player: str, seed: int | None = None) -> Expert:
        from crib.engine.profile import Profile  # The first frame does without it.

        with self._lock:
            profile, last = self._pictures.get(player, (None, 0))
            deals = scouted.deals(player, since=last)
            if profile and deals and deals[0].id == last:
                del deals[0]
            else:  # It is new, or what it was drawn from has been forgotten.
                profile, last = Profile(loading.engine()), 0
            for each in deals:
                profile.observe(each.deal, each.seat)
                last = each.id
            self._pictures[player] = profile, last
            return Expert(seed, engine=profile.engine(), scouted=profile.deals)


LISTENER = Scout
