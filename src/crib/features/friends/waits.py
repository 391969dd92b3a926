"""Which waits have yet to be told to a guest who asked for notices. Each is told at most once."""

import threading
from collections.abc import Callable
from itertools import islice

from crib.storage import push
from crib.storage.database import Database
from crib.storage.push import Wait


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
        return due
