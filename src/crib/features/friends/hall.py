"""The host's own folder: its register of guests, and the tables at which they meet.

Each guest's career is a data folder of its own, so no query can reach another's. A game by link is
played in the hall, and copied into each guest's folder once it is over.
"""

from __future__ import annotations

import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from crib.features.friends.numbers import GameNumbers
from crib.features.friends.waits import Waits
from crib.storage import game_changes, games, guest_seats
from crib.storage.database import Database
from crib.storage.folder import PLAY_HISTORY
from crib.storage.game_changes import reserve_number
from crib.storage.guest_seats import SeatState
from crib.storage.migrations import HALL_SCHEMA
from crib.storage.stored_game import Status, now
from crib.table.by_link import TableByLink
from crib.table.home import Home
from crib.table.open_tables import OpenTables
from crib.table.seeds import Seeds

OWNER = 0
"""The guest who runs `crib serve`, and whose folder is the usual one."""
TABLES_KEPT = 500
IDLE_SECONDS = 600
"""A guest's folder is closed after this long without being used."""


class TableChange(NamedTuple):
    """All that a guest is told unasked. They ask for the table itself."""

    game: int
    version: int
    yours: bool
    """Whether it now waits for them."""


class Hall:
    """Holds the register, the tables by link, and each guest's folder while it is in use."""

    def __init__(
        self, folder: Path, open_home: Callable[..., Home], owner: Home | None = None
    ) -> None:
        self.folder, self.seeds = folder, Seeds()
        self.db = Database(folder / PLAY_HISTORY, HALL_SCHEMA)
        self.tables = OpenTables(partial(TableByLink, self.db, changed=self.changed), TABLES_KEPT)
        self._open_home, self.owner = open_home, owner
        self.tell: Callable[[int, TableChange], None] = lambda guest, change: None
        """Called on any thread, with the table's lock held."""
        self.give_way: Callable[[], None] = lambda: None
        """Called before each query of a guest's folder, on the thread that makes it."""
        self.waits = Waits(self.db)
        self._homes: dict[int, Home] = {}
        self._numbers: dict[int | None, GameNumbers] = {}
        self._opening, self._numbering = threading.Lock(), threading.Lock()
        self._streams: Counter[int] = Counter()
        self._seen: dict[int, float] = {}
        self._stream_changed: dict[int, float] = {}
        self.began = time.monotonic()
        self._file_version = self.db.query("PRAGMA data_version")
        if owner:
            with self.db.transaction():
                self.db.query(
                    "INSERT OR IGNORE INTO guests VALUES (?, ?)", OWNER, now().isoformat()
                )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for guest in list(self._homes):
            self.close_home(guest)
        self.db.close()

    def answers_at_once(self, number: int | None) -> bool:
        """Return whether a table is in memory and in play, is not in use, and seats no computer.

        Whoever is using it may be waiting for their own folder, behind an import. A game that
        is over may have to be filed there.
        """
        table = self.tables.loaded(number or 0)
        if table is None or not table.lock.acquire(blocking=False):
            return False
        table.lock.release()
        is_in_play = not table.stale and table.stored.status is Status.PLAYING
        return is_in_play and len(table.people) == len(table.stored.seats)

    def notice_other_programs(self) -> None:
        """Have the tables read again if another program has written, as `--remove-guest` does."""
        if (version := self.db.query("PRAGMA data_version")) != self._file_version:
            self.mark_tables_stale()
            self._file_version = version

    def mark_tables_stale(self) -> None:
        for table in self.tables.all_loaded():
            table.stale = True

    def folder_of(self, guest: int) -> Path:
        return self.folder / "guests" / str(guest)

    def home_of(self, guest: int | None) -> Home:
        """Return a guest's folder. A stranger's is empty and read-only: close it after use."""
        if guest is None:
            blank = self._open_home(self.folder / "nobody", create=False)
            blank.db.query("PRAGMA query_only = ON")
            return blank
        self._seen[guest] = time.monotonic()
        if guest == OWNER and self.owner:
            return self.owner
        if (home := self._homes.get(guest)) is None:
            with self._opening:
                if (home := self._homes.get(guest)) is None:
                    home = self._open_home(self.folder_of(guest))
                    numbers = self._numbers[guest] = GameNumbers(self.new_number)
                    home.db.numbering = numbers.next
                    home.db.before_query = partial(self._before_query, guest)
                    self._keep_numbers_apart(home.db)
                    self._homes[guest] = home
        return home

    def _before_query(self, guest: int) -> None:
        self._seen[guest] = time.monotonic()  # A folder is not idle while an import goes on.
        self.give_way()

    def _keep_numbers_apart(self, db: Database) -> None:
        """Renumber a guest's unfinished game if a table here has its number, or one day might.

        Migrating a folder makes games of what was queued, and numbers them by that folder alone.
        """
        for number in games.numbers_in_play(db):
            if number >= game_changes.next_number(self.db) or games.get_game(self.db, number):
                reserve_number(self.db, game_changes.next_number(db))
                game_changes.renumber(db, number, self.new_number())

    def close_home(self, guest: int) -> None:
        with self._opening:
            if home := self._homes.pop(guest, None):
                home.close()

    def close_idle_homes(self) -> None:
        for guest in list(self._homes):
            if time.monotonic() - self._seen[guest] > IDLE_SECONDS:
                self.close_home(guest)

    def new_number(self, count: int = 1) -> int:
        """Return a number that no game on this host has, so it can be kept in every folder.

        With a `count`, it is the first of so many.
        """
        with self._numbering:
            first = reserve_number(self.db)
            # The owner's own games are numbered by their folder alone, so it may be ahead.
            free = reserve_number(self.owner.db, first) if self.owner else first
            if (last := free + count - 1) > first:
                reserve_number(self.db, last)
            if self.owner and last > free:
                reserve_number(self.owner.db, last)
            return free

    def number_afresh(self, guest: int | None) -> None:
        """Have a guest's next game numbered after every other, as a new request needs."""
        if numbers := self._numbers.get(guest):
            numbers.start_afresh()

    def came_or_went(self, guest: int, streams: int) -> None:
        """Note how many of a guest's pages are listening. A page that is hidden does not."""
        was_there, self._streams[guest] = bool(self._streams[guest]), streams
        self._seen[guest] = self._stream_changed[guest] = time.monotonic()
        if was_there != bool(streams):
            for guest_seat in guest_seats.seats_in_play(self.db, guest):
                with (table := self.tables.get(guest_seat.game)).lock:
                    self.report(guest, _change_for(table, guest_seat.seat))

    @property
    def running_for(self) -> float:
        """The seconds since the host started."""
        return time.monotonic() - self.began

    def unwatched_for(self, guest: int) -> float:
        """Return the seconds since a guest last had a page in sight, or 0 while they have."""
        if self._streams[guest]:
            return 0
        return time.monotonic() - self._stream_changed.get(guest, self.began)

    def changed(self, table: TableByLink) -> None:
        for seat, guest_seat in table.guest_seats.items():
            if guest_seat.guest is not None:
                self.report(guest_seat.guest, _change_for(table, seat))

    def report(self, guest: int, change: TableChange) -> None:
        """Pass a change to a guest's open pages, and to whatever sends their notices."""
        self.tell(guest, change)
        self.waits.note(guest, change.game, awaited=change.yours)


def _change_for(table: TableByLink, seat: int) -> TableChange:
    return TableChange(table.number, table.stored.version, awaits(table, seat))


def awaits(table: TableByLink, seat: int) -> bool:
    """Return whether a seat has a choice to make, a count to read, or a rematch to answer."""
    state = table.guest_seats[seat].state
    if state is SeatState.REPLACED or table.stored.status is Status.ABANDONED:
        return False
    return (
        state is SeatState.OFFERED
        or seat in table.awaited
        or table.shown_to([seat]) < len(table.moves)
    )
