"""Progress on standard error, for a terminal only."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

_T = TypeVar("_T")


@contextmanager
def progress_bar(title: str, total: int | None) -> Iterator[Callable[[int, str], None]]:
    """Show a bar, and yield a function that takes how much is done and any words on that."""
    if not sys.stderr.isatty():
        yield lambda done, words: None
        return
    # Rich is slow to import, and a script has no use for it.
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}"
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, words: bar.update(task, completed=done, description=words)


def tracked(steps: Sequence[_T], title: str) -> Iterator[_T]:
    with progress_bar(title, len(steps)) as show:
        for done, step in enumerate(steps):
            show(done, "")
            yield step
