"""Slow work on a computer: a thread for each job or, on a host, one for them all."""

import threading
import time
import traceback
from contextlib import suppress
from queue import SimpleQueue

from crib.core.errors import CribError
from crib.table.work import Job

REST_SECONDS = 0.05
"""Between steps, so that a backlog leaves the processor to the game in play."""
LAST_STEP_SECONDS = 0.3
"""The longest that quitting waits for a step in hand."""
SHARED_REST = 4
"""On a host, the rest after a step is this many times as long, since moves come first."""


class Threads:
    def __init__(self) -> None:
        self._closing = threading.Event()
        self._stepping = threading.Lock()

    def start(self, job: Job, *, after: float = 0) -> None:
        threading.Thread(target=self._run, args=(job, after), daemon=True).start()

    def close(self) -> None:
        self._closing.set()
        if self._stepping.acquire(timeout=LAST_STEP_SECONDS):
            self._stepping.release()

    def _run(self, job: Job, rest: float) -> None:
        # Nobody asked for this work, so a fault is not news.
        with suppress(CribError, StopIteration):
            while not self._closing.wait(rest):
                with self._stepping:
                    next(job)
                rest = REST_SECONDS


class OneThread:
    """Runs the jobs of many folders. They take a step each in turn, and end as they are closed."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Job] = SimpleQueue()
        threading.Thread(target=self._run, daemon=True).start()

    def start(self, job: Job, *, after: float = 0) -> None:
        self._jobs.put(job)

    def close(self) -> None:
        """Do nothing: one folder's closing is nothing to the others."""

    def _run(self) -> None:
        while job := self._jobs.get():
            began = time.monotonic()
            try:
                next(job)
                self._jobs.put(job)
            except (CribError, StopIteration):
                pass
            except Exception:  # One guest's job must not stop everyone's.
                traceback.print_exc()
            time.sleep(SHARED_REST * (time.monotonic() - began))
