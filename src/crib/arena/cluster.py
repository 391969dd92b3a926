"""Plays a match on a Dask cluster. This is the only module that needs Dask."""

# mypy: allow-untyped-calls

import logging
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from uuid import uuid4

from distributed import Client, KilledWorker, Worker, WorkerPlugin, get_worker

from crib.arena.batches import Batch, MatchError, play_batch, share_out
from crib.arena.tally import MatchTally
from crib.arena.venue import Fixture, Venue

CONNECT_SECONDS = 10


class _Host(WorkerPlugin):
    """Takes the fixture to each worker once, and to any worker that joins later."""

    def __init__(self, fixture: Fixture) -> None:
        self._fixture = fixture

    def setup(self, worker: Worker) -> None:
        self.venue = Venue(self._fixture)

    def teardown(self, worker: Worker) -> None:
        self.venue.close()


def on_cluster(fixture: Fixture, pairs: int, address: str) -> Generator[MatchTally, None, None]:
    """Play the pairs on a cluster, and yield each batch's tally.

    Dask gives the batches of a lost worker to another, and each is counted once.
    """
    with _quiet(), _connect(address) as client:
        name = f"crib-match-{uuid4().hex}"
        try:
            _send(client, fixture, name)
            executor = client.get_executor(pure=False)
            submit = partial(executor.submit, _play, name)
            yield from share_out(pairs, submit, lambda: _threads(client))
        except KilledWorker as error:
            raise MatchError("one batch of games killed every worker that tried it") from error
        except (CancelledError, ConnectionError) as error:
            raise MatchError(f"lost the Dask scheduler at {address}") from error
        finally:
            # Whatever ended the match says more than a failure to tidy up after it.
            with suppress(Exception):
                client.unregister_worker_plugin(name)


def _connect(address: str) -> Client:
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError, AssertionError) as error:
        raise MatchError(f"cannot reach a Dask scheduler at {address!r}") from error


def _send(client: Client, fixture: Fixture, name: str) -> None:
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
    except TimeoutError as error:
        raise MatchError("the Dask scheduler has no workers; start one: dask worker") from error
    try:
        client.register_plugin(_Host(fixture), name=name)
    except (ImportError, AttributeError) as error:
        raise MatchError(f"every Dask worker needs this version of Crib: {error}") from error


def _threads(client: Client) -> int:
    if client.status != "running":
        raise ConnectionError
    try:
        return sum(client.nthreads().values())
    except (OSError, AttributeError) as error:
        # Dask drops its handle on the scheduler when the line goes dead.
        raise ConnectionError from error


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence Dask's logs within the block.

    Dask logs a traceback for faults that a match reports in one line.
    """
    loggers = map(logging.getLogger, ("distributed", "distributed.client", "tornado.application"))
    levels = {logger: logger.level for logger in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


def _play(name: str, pairs: range) -> Batch:
    host = get_worker().plugins[name]
    assert isinstance(host, _Host)
    return play_batch(host.venue, pairs)
