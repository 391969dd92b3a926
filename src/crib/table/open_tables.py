"""The tables that are in memory, so that a move need not replay its whole game."""

import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from crib.table.table import Table

AnyTable = TypeVar("AnyTable", bound=Table)


class OpenTables(Generic[AnyTable]):
    """Keeps the tables used most lately. There are never two for one game."""

    def __init__(self, load: Callable[[int], AnyTable], most: int) -> None:
        self._load = load
        self._lock = threading.Lock()
        self._recent = lru_cache(most)(self._find_or_load)
        self._in_use = WeakValueDictionary[int, AnyTable]()
        """A table that is no longer recent may still be in some thread's hands."""

    def get(self, number: int) -> AnyTable:
        """Return the table of a game, reading it from the file if need be."""
        with self._lock:
            return self._recent(number)

    def loaded(self, number: int) -> AnyTable | None:
        """Return the table of a game only if it is in memory already."""
        return self._in_use.get(number)

    def all_loaded(self) -> list[AnyTable]:
        with self._lock:
            return list(self._in_use.values())

    def _find_or_load(self, number: int) -> AnyTable:
        table = self._in_use.get(number) or self._load(number)
        self._in_use[number] = table
        return table
