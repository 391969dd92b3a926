"""Shares a long job among the processor's cores."""

import os
import sys
from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_PROCESSES = 61 if sys.platform == "win32" else 256
"""Windows cannot wait on more processes than that."""


def usable_cores() -> int:
    """Count the cores that this process may use. In a browser there is one."""
    if sys.platform == "emscripten":
        return 1
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), MOST_PROCESSES)
    return min(os.cpu_count() or 1, MOST_PROCESSES)


def map_on_cores(
    function: Callable[[Item], Result], items: Iterable[Item], *, inline: bool = False
) -> Generator[Result, None, None]:
    """Yield `function(item)` for each item, in order, from a process on each core.

    As with `map`, an error from `function` or from `items` comes after the results before it.
    Only two items a core are read ahead. The function, items and results must pickle. A process
    takes tenths of a second to start and an item some milliseconds to send, so send batches, and
    ask for a small job `inline`, in this process. Closing the generator ends the processes at
    once: use it in `contextlib.closing`.
    """
    cores = 1 if inline else usable_cores()
    if cores == 1:
        yield from map(function, items)
        return
    from crib.table.workers import map_in_workers  # A browser has no `multiprocessing`.

    yield from map_in_workers(function, items, cores)
