"""Plays a match on this machine, in this process or in several."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection

from crib.arena.batches import Batch, MatchError, play_batch, share_out
from crib.arena.tally import MatchTally
from crib.arena.venue import Fixture, Venue

MOST_JOBS = 61 if sys.platform == "win32" else 256
"""Windows cannot wait on more processes than that."""

_venue: Venue
"""In a worker, the venue of the one match that it serves."""


def in_this_process(fixture: Fixture, pairs: int) -> Generator[MatchTally, None, None]:
    with closing(Venue(fixture)) as venue:
        for pair in range(pairs):
            yield venue.play(range(pair, pair + 1))


def in_processes(fixture: Fixture, pairs: int, jobs: int) -> Generator[MatchTally, None, None]:
    # A fork is unsafe beside threads, and spawning is the same on every platform.
    context = multiprocessing.get_context("spawn")
    far_end, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (fixture, far_end))

    def submit(batch: range) -> Future[Batch]:
        with _ctrl_c_held():
            return pool.submit(_play, batch)

    try:
        with far_end, pool, lifeline:
            yield from share_out(pairs, submit, lambda: jobs)
    except BrokenProcessPool as error:
        raise MatchError("a worker process died; if memory ran out, try fewer jobs") from error


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Hold back Ctrl-C within the block.

    A worker started in here inherits the hold, so Ctrl-C cannot catch it half started.
    """
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(fixture: Fixture, lifeline: Connection) -> None:
    global _venue
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _venue = Venue(fixture)
    threading.Thread(target=_close_with, args=(lifeline,)).start()


def _close_with(lifeline: Connection) -> None:
    """Send the players home when the match ends, even if its process was killed outright."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    try:
        _venue.close()
    finally:
        threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _play(pairs: range) -> Batch:
    return play_batch(_venue, pairs)
