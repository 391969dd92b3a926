"""Where a build keeps what it has finished, and how it shares out work."""

import multiprocessing
import pickle
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from crib.engine.analysis import Engine
from crib.training.draft import DraftTables

T = TypeVar("T")
U = TypeVar("U")

Track = Callable[[Sequence[int], str], Iterable[int]]
"""Goes through some numbers, perhaps showing progress under a title."""

CHUNK = 50

_engine: Engine
"""In a worker, that of the one step which it serves."""


@dataclass(frozen=True, slots=True)
class Workshop:
    folder: Path
    jobs: int
    track: Track
    say: Callable[[str], None]

    def once(self, name: str, make: Callable[[], T]) -> T:
        """Return what `make` gives, and keep it as a checkpoint.

        It is read back if the build has been this far before.
        """
        path = self.folder / f"{name}.pickle"
        if not path.exists():
            path.with_suffix(".draft").write_bytes(pickle.dumps(make()))
            path.with_suffix(".draft").replace(path)
        made: T = pickle.loads(path.read_bytes())
        return made

    def each(
        self,
        work: Callable[[Engine, T], U],
        tasks: Sequence[T],
        draft: DraftTables,
        book: bytes | None,
        title: str,
    ) -> list[U]:
        """Do the work for each task, in worker processes.

        The results come in order, so the number of jobs changes nothing.
        """
        context = multiprocessing.get_context("spawn")
        with context.Pool(self.jobs, _start_worker, (draft, book)) as pool:
            results = pool.imap(partial(_with_engine, work), tasks, CHUNK)
            return [next(results) for _ in self.track(range(len(tasks)), title)]


def _start_worker(draft: DraftTables, book: bytes | None) -> None:
    global _engine
    _engine = Engine(draft.packed(), (lambda: book) if book else None)


def _with_engine(work: Callable[[Engine, T], U], task: T) -> U:
    return work(_engine, task)
