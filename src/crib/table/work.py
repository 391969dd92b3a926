"""Slow work in steps, so that where there are no threads it can give way to a move."""

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import Protocol, TypeVar

Result = TypeVar("Result")
Work = Generator[None, None, Result]
"""It yields wherever it can be put aside, and so never inside a transaction or a lock."""


def finish(work: Work[Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: Result = end.value
            return result


def as_work(found: Result | Work[Result]) -> Work[Result]:
    """Return a result as `Work`, whether or not it comes in steps."""
    return (yield from found) if isinstance(found, Generator) else found


def gathered(items: Iterable[Result]) -> Work[list[Result]]:
    """Return the items as a list, taking a step for each."""
    found = []
    for item in items:
        found.append(item)
        yield
    return found


def paced(work: Work[Result], seconds: float = 0.01) -> Work[Result]:
    """Join the tiny steps of some work into steps of about so many seconds."""
    with closing(work):
        while True:
            deadline = time.monotonic() + seconds
            try:
                next(work)
                while time.monotonic() < deadline:
                    next(work)
            except StopIteration as end:
                result: Result = end.value
                return result
            yield


Job = Iterator[None]
"""Slow work that nobody waits for. It yields wherever it can be put aside or dropped."""


class JobRunner(Protocol):
    def start(self, job: Job, *, after: float = 0) -> None:
        """Begin a job in so many seconds. A `CribError` ends it without a word."""

    def close(self) -> None: ...


class NoJobs:
    """The runner for a command that does nothing unasked. It drops every job."""

    def start(self, job: Job, *, after: float = 0) -> None:
        pass

    def close(self) -> None:
        pass
