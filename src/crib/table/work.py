"""Slow work in steps, so that where there are no threads it can give way to a move."""

from collections.abc import Generator, Iterator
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
