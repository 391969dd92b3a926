"""Adds each game to its players' careers as it ends."""

from collections.abc import Sequence

from crib.core.events import Event
from crib.storage.stored_game import StoredGame
from crib.storage.summaries import record_game
from crib.table.home import Home
from crib.table.listener import Listener


class Scorekeeper(Listener):
    def __init__(self, home: Home) -> None:
        self._db = home.db

    def ending(self, stored: StoredGame, events: Sequence[Event]) -> None:
        record_game(self._db, stored, events)


LISTENER = Scorekeeper
