"""How much one visitor may ask of a host. docs/hosting.md states each."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from crib.features.friends.guests import LimitError

REQUESTS_A_MINUTE = 1500
NEW_GUESTS_AN_HOUR = 60
STREAMS_EACH, STREAMS = 8, 2000
SLOW_EACH, SLOW = 4, 40
SLOW_AT_ONCE = 1
LARGEST_IMPORT, LARGEST_BACKUP = 1_000_000, 10_000_000


class RateLimit:
    """Allows each visitor so many in a period. Forgetting everyone at its end keeps it small."""

    def __init__(self, most: int, seconds: int, refusal: str) -> None:
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._counts: Counter[Hashable] = Counter()
        self._ends = 0.0

    def count(self, who: Hashable) -> None:
        if (now := time.monotonic()) > self._ends:
            self._counts, self._ends = Counter(), now + self._seconds
        self._counts[who] += 1
        if self._counts[who] > self._most:
            raise LimitError(self._refusal.format(self._most))


class ConcurrencyLimit:
    """Allows so many at once, for each visitor and in all. Use it on the event loop only."""

    def __init__(self, each: int, in_all: int, what: str) -> None:
        self._each, self._in_all, self._what = each, in_all, what
        self._taken: list[Hashable] = []

    def holds(self, who: Hashable) -> bool:
        return who in self._taken

    @contextmanager
    def take(self, who: Hashable) -> Iterator[None]:
        if self._taken.count(who) >= self._each:
            raise LimitError(f"you have {self._each} {self._what} already, which is the most")
        if len(self._taken) >= self._in_all:
            raise LimitError(f"this host has {self._in_all:,} {self._what}; try again shortly")
        self._taken.append(who)
        try:
            yield
        finally:
            self._taken.remove(who)
