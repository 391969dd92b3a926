"""How much one visitor may ask of a host. docs/hosting.md states each."""

import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from crib.features.friends.guests import LimitError

REQUESTS_A_MINUTE = 1500
NEW_GUESTS_AN_HOUR = 60
STREAMS_EACH, STREAMS = 8, 2000
REQUESTS_EACH, REQUESTS = 40, 2000
"""Under way at once. Moves and results are counted apart, and have no limit in all."""
SLOW_EACH, SLOW = 4, 400
FILES_EACH, FILE_BYTES_EACH = 4, 14_000_000
THREADS_A_LANE = 8
SLOW_AT_ONCE = 2
"""So that no one guest's long step holds up another's review."""
FILES_AT_ONCE = 2
"""Imports that have begun, each of which keeps its file in memory between steps."""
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

    def __init__(self, each: int, in_all: int | None, what: str) -> None:
        self._each, self._in_all, self._what = each, in_all, what
        self._taken: Counter[Hashable] = Counter()

    @contextmanager
    def take(self, who: Hashable) -> Iterator[None]:
        if self._taken[who] >= self._each:
            raise LimitError(
                f"you have {self._each} {self._what} already; try again when one has finished"
            )
        if self._in_all and self._taken.total() >= self._in_all:
            raise LimitError(f"this host has {self._in_all:,} {self._what}; try again shortly")
        self._taken[who] += 1
        try:
            yield
        finally:
            self._taken[who] -= 1
            if not self._taken[who]:
                del self._taken[who]
