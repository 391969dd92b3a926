"""Which waits have yet to be told to a guest who asked for notices. Each is told at most once."""

import threading
import time
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from crib.storage import games, guest_seats, push
from crib.storage.database import Database
from crib.storage.guest_seats import SeatState
from crib.storage.push import Wait

SAME_OFFER_SECONDS = 3600
"""An offer that is withdrawn and made again within this time is the same wait."""


class _ToldOffer(NamedTuple):
    game: int
    when: float


class Waits:
    """A wait lasts from when a table begins to await a guest until it stops.

    A move calls only `note`, which never touches the disk.
    """

    def __init__(self, db: Database) -> None:
        self._db, self._lock = db, threading.Lock()
        self.subscribers = push.subscribers(db)
        """The guests who may have a subscription."""
        self._told = push.told_waits(db)
        self._untold: dict[Wait, None] = {}
        """Oldest first."""
        self._ended: set[Wait] = set()
        """Those that the file still has as told."""
        self._offers: dict[tuple[int, frozenset[int | None]], _ToldOffer] = {}
        """The recent offers of a rematch, by who was told and who asked. Only `take` uses it."""

    def note(self, guest: int, game: int, *, awaited: bool) -> None:
        """Note whether a table awaits a guest now."""
        wait = Wait(guest, game)
        with self._lock:
            if awaited:
                if guest in self.subscribers and wait not in self._told:
                    self._untold[wait] = None
            elif wait in self._told:
                self._told.remove(wait)
                self._ended.add(wait)
            else:
                self._untold.pop(wait, None)

    def take(self, is_away: Callable[[int], bool], most: int) -> list[Wait]:
        """Return the untold waits of guests who are away, and store them as told.

        They are stored before anything is sent, so a crash may lose a notice but repeats none.
        """
        with self._lock:
            due = list(islice((wait for wait in self._untold if is_away(wait.guest)), most))
            for wait in due:
                del self._untold[wait]
            self._told.update(due)
            ended, self._ended = self._ended, set()
        if due or ended:
            push.update_told(self._db, ended, due)
        return [wait for wait in due if not self._repeats_an_offer(wait)]

    def _repeats_an_offer(self, wait: Wait) -> bool:
        """Return whether a wait is for an offer that was told and withdrawn. Note any other."""
        seats = guest_seats.seats_at(self._db, wait.game).values()
        if not any(s.guest == wait.guest and s.state is SeatState.OFFERED for s in seats):
            return False
        since = (now := time.monotonic()) - SAME_OFFER_SECONDS
        self._offers = {who: offer for who, offer in self._offers.items() if offer.when > since}
        who = wait.guest, frozenset(s.guest for s in seats if s.state is SeatState.SEATED)
        if who in self._offers and games.get_game(self._db, self._offers[who].game) is None:
            return True
        self._offers[who] = _ToldOffer(wait.game, now)
        return False
