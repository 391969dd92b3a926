"""The expert's picture of each player, kept in step with the card history."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from crib.storage.scouted import Scouted

if TYPE_CHECKING:
    from crib.engine.analysis import Engine
    from crib.engine.profile import Profile

MANY_DEALS = 1000
"""Drawing a picture from more than these is a wait that the player would notice."""


class Scout:
    """A picture is drawn from the stored deals once a sitting, and then added to."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pictures: dict[str, tuple[Profile, int]] = {}
        """With the number of the last deal in each."""

    def will_be_slow(self, scouted: Scouted, player: str) -> bool:
        return player not in self._pictures and scouted.count(player) > MANY_DEALS

    def picture(self, scouted: Scouted, player: str, sound: Engine) -> tuple[Engine, int]:
        """An engine that expects this player, and how many deals it goes by."""
        from crib.engine.profile import Profile

        with self._lock:
            profile, last = self._pictures.get(player, (None, 0))
            deals = scouted.deals(player, since=last)
            if profile and deals and deals[0].id == last:
                del deals[0]
            else:  # It is new, or what it was drawn from has been forgotten.
                profile, last = Profile(sound), 0
            for each in deals:
                profile.observe(each.deal, each.seat)
                last = each.id
            self._pictures[player] = profile, last
            return profile.engine(), profile.deals
