"""A data folder that is open."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Self

from crib.storage.database import Database
from crib.storage.folder import PLAY_HISTORY
from crib.storage.migrations import PLAY_SCHEMA
from crib.table.computers import LearningComputers
from crib.table.listener import Listener
from crib.table.open_tables import OpenTables
from crib.table.seeds import Seeds
from crib.table.table import Table
from crib.table.work import JobRunner, NoJobs

TABLES_KEPT = 64


class Home:
    """Holds the parts of an open folder, and closes them. Get one from `api.play.open_home`."""

    def __init__(
        self,
        folder: Path,
        make_listeners: Callable[["Home"], Sequence[Listener]],
        *,
        jobs: JobRunner | None = None,
        seed: int | None = None,
        create: bool = True,
    ) -> None:
        """Open a folder. `seed` fixes the cards of new games.

        Without `jobs`, nothing is done unasked. Without `create`, no missing file is made.
        """
        self.folder = folder
        self.db = Database(folder / PLAY_HISTORY, PLAY_SCHEMA, create=create)
        self.jobs = jobs or NoJobs()
        self.seeds = Seeds(seed)
        self.on_wait: Callable[[str], None] = lambda reason: None
        """Called, on the waiting thread, with the reason for any long wait."""
        self._make_listeners, self._create = make_listeners, create
        self._start_afresh()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.jobs.close()
        self.computers.close()
        self.db.close()

    def forget(self) -> None:
        """Drop all that was read from the files, because they have been replaced."""
        stale = self.computers
        self._start_afresh()
        stale.close()

    def _start_afresh(self) -> None:
        # The listeners are made at the first move, to keep their imports out of the first frame.
        self.listeners = cache(partial(self._make_listeners, self))
        self.computers = LearningComputers(self.folder, self.listeners, create=self._create)
        load = partial(Table, self.db, computers=self.computers, listeners=self.listeners)
        self.tables = OpenTables(load, TABLES_KEPT)
