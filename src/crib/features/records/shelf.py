"""Keeping the checked games of a big file out of memory until they are stored."""

import pickle
from typing import Any, cast

from crib.features.records.storing import ReadyGame
from crib.table.spool import Spool


class Shelf:
    """Checked games in a temporary file. Only the one that was last used is in memory."""

    def __init__(self) -> None:
        self._spool = Spool()
        self._last: tuple[int, ReadyGame] | None = None

    def put(self, ready: ReadyGame) -> ReadyGame:
        """Put a game away, and return a small stand-in that answers for it."""
        packed = pickle.dumps(ready)
        start = self._spool.add(packed)
        self._last = start, ready
        return cast(ReadyGame, _ShelvedGame(self, start, len(packed), ready.line))

    def fetch(self, start: int, size: int) -> ReadyGame:
        if self._last is None or self._last[0] != start:
            self._last = start, pickle.loads(self._spool.read(start, size))
        return self._last[1]


class _ShelvedGame:
    """Knows a game's line, and fetches the game for anything else."""

    __slots__ = ("_shelf", "_size", "_start", "line")

    def __init__(self, shelf: Shelf, start: int, size: int, line: int) -> None:
        self._shelf, self._start, self._size, self.line = shelf, start, size, line

    def __getattr__(self, name: str) -> Any:
        return getattr(self._shelf.fetch(self._start, self._size), name)
