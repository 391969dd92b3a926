"""Plays a match on this machine, in this process or in several."""

import signal
import threading
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from crib.arena.batches import Batch, MatchError, play_batch, share_out
from crib.arena.tally import MatchTally
from crib.arena.venue import Fixture, Venue
from crib.table.workers import SPAWNING, ctrl_c_held, exit_with_parent

_venue: Venue
"""In a worker, the venue of the one match that it serves."""


def in_this_process(fixture: Fixture, pairs: int) -> Generator[MatchTally, None, None]:
    with closing(Venue(fixture)) as venue:
        for pair in range(pairs):
            yield venue.play(range(pair, pair + 1))


def in_processes(fixture: Fixture, pairs: int, jobs: int) -> Generator[MatchTally, None, None]:
    far_end, lifeline = SPAWNING.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, SPAWNING, _start_worker, (fixture, far_end))

    def submit(batch: range) -> Future[Batch]:
        with ctrl_c_held():
            return pool.submit(_play, batch)

    try:
        with far_end, pool, lifeline:
            yield from share_out(pairs, submit, lambda: jobs)
    except BrokenProcessPool as error:
        raise MatchError("a worker process died; if memory ran out, try fewer jobs") from error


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
        exit_with_parent()


def _play(pairs: range) -> Batch:
    return play_batch(_venue, pairs)
