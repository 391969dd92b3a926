"""Hands out the pairs of a match in batches, a few at a time."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from crib.arena.tally import MatchTally
from crib.arena.venue import Venue
from crib.core.errors import CribError

BATCH_SECONDS = 0.25
"""Long beside the cost of sending a batch, and short beside a person's patience."""

BATCHES_A_WORKER = 2
"""One to play and one waiting, so that no worker idles."""

Batch = tuple[MatchTally, float]
"""A batch's result, and the seconds that it took."""


class MatchError(CribError):
    """A match that cannot be played as it was asked for."""


def play_batch(venue: Venue, pairs: range) -> Batch:
    started = time.perf_counter()
    return venue.play(pairs), time.perf_counter() - started


def share_out(
    pairs: int, submit: Callable[[range], Future[Batch]], workers: Callable[[], int]
) -> Iterator[MatchTally]:
    """Yield each batch's tally as it comes in. The size of a batch follows the players' pace."""
    pending: set[Future[Batch]] = set()
    sent, size = 0, 1
    try:
        while pending or sent < pairs:
            room = BATCHES_A_WORKER * max(1, workers())
            while sent < pairs and len(pending) < room:
                # Batches shrink near the end, so that the workers finish together.
                count = max(1, min(size, (pairs - sent) // room))
                pending.add(submit(range(sent, sent + count)))
                sent += count
            # On Windows, Ctrl-C does not break a wait that has no time limit.
            for future in wait(pending, BATCH_SECONDS, FIRST_COMPLETED).done:
                pending.remove(future)
                tally, seconds = future.result()
                size = int(tally.wins.pairs * BATCH_SECONDS / max(seconds, BATCH_SECONDS / 4))
                yield tally
    finally:
        for future in pending:
            future.cancel()
