"""The processes behind `cores.map_on_cores`.

Each has a pipe of its own, and a thread here waits on it. A `ProcessPoolExecutor` shares one pipe,
and hangs if a process is ended halfway through an answer, so it cannot be stopped at once.
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from crib.core.errors import CribError

Item = TypeVar("Item")
Result = TypeVar("Result")

# A fork is unsafe beside threads, and spawning is the same on every platform.
SPAWNING = multiprocessing.get_context("spawn")


class WorkerLostError(CribError):
    """A process died before it answered."""


def map_in_workers(
    function: Callable[[Item], Result], items: Iterable[Item], count: int
) -> Iterator[Result]:
    """Yield the results in order, from at most `count` processes."""
    workers: list[_Worker[Item, Result]] = []
    idle: SimpleQueue[_Worker[Item, Result]] = SimpleQueue()
    threads = ThreadPoolExecutor(count)
    in_flight: deque[Future[Result]] = deque()

    def ask_a_worker(item: Item) -> Result:
        worker = idle.get()
        try:
            return worker.ask(function, item)
        finally:
            idle.put(worker)

    unread = iter(items)
    unreadable: Exception | None = None
    try:
        while True:
            try:
                item = next(unread)
            except StopIteration:
                break
            except Exception as error:
                unreadable = error
                break
            if len(workers) < count:
                with ctrl_c_held():
                    workers.append(_Worker())
                    idle.put(workers[-1])
            in_flight.append(threads.submit(ask_a_worker, item))
            if len(in_flight) == 2 * count:
                yield _result(in_flight.popleft())
        while in_flight:
            yield _result(in_flight.popleft())
        if unreadable:
            raise unreadable
    finally:
        for worker in workers:
            worker.process.kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.process.join()
            worker.pipe.close()


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Hold back Ctrl-C within the block.

    A process started in here inherits the hold, so Ctrl-C cannot catch it half started.
    """
    with _raised_afterwards(), _blocked():
        yield


@contextmanager
def _raised_afterwards() -> Iterator[None]:
    """Put off Python's handler, which runs in the main thread whichever thread the signal finds."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = threading.Event()
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.set())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed.is_set():
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _blocked() -> Iterator[None]:
    """Block the signal in this thread, and so in any process that it starts."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # The first process would start it, which ends the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def exit_with_parent() -> None:
    """Have this process end when its parent does, even if that is killed outright."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _result(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], timeout=0.1)  # Windows hears Ctrl-C only between waits.
    return future.result()


class _Worker(Generic[Item, Result]):
    def __init__(self) -> None:
        self.pipe, far_end = SPAWNING.Pipe()
        self.process = SPAWNING.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end:
            self.process.start()

    def ask(self, function: Callable[[Item], Result], item: Item) -> Result:
        result: Result
        try:
            self.pipe.send((function, item))
            result, error = self.pipe.recv()
        except (EOFError, OSError) as lost:
            raise WorkerLostError(
                "part of the work was stopped from outside, perhaps because memory ran out"
            ) from lost
        if error is not None:
            raise error
        return result


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(*pipe.recv()))


def _answer(function: Callable[[Any], object], item: object) -> tuple[object, Exception | None]:
    try:
        return function(item), None
    except Exception as error:
        if not isinstance(error, CribError):
            error.add_note(traceback.format_exc())  # A traceback does not pickle.
        return None, error
