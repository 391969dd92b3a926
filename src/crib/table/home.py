"""A data folder that is open, and who is asking of it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count
from pathlib import Path
from typing import Protocol, Self

from crib.core.shuffle import derive_seed, new_seed
from crib.notation.text import clean_name
from crib.storage.database import Database
from crib.storage.folder import PLAY_HISTORY
from crib.storage.games import StoredGame, numbered_game
from crib.storage.migrations import PLAY_SCHEMA
from crib.storage.people import add_player, player_names
from crib.storage.settings import store_setting, stored_settings
from crib.table.computers import Computers
from crib.table.listener import Listener
from crib.table.settings import Settings
from crib.table.table import Table
from crib.table.window import Window
from crib.text.words import capital

DEFAULT_NAME = "Player"

Job = Iterator[None]
"""Slow work that nobody waits for. It yields wherever it can be put aside or dropped."""


class JobRunner(Protocol):
    def start(self, job: Job, *, after: float = 0) -> None:
        """Begin a job in so many seconds. A `CribError` ends it without a word."""

    def close(self) -> None: ...


class Home:
    """Get one from `api.open_home`, which has the features listen to its tables."""

    schema = PLAY_SCHEMA
    tables_kept = 64

    def __init__(
        self,
        folder: Path,
        listeners: Callable[[Home], Sequence[Listener]],
        *,
        jobs: JobRunner | None = None,
        seed: int | None = None,
        create: bool = True,
    ) -> None:
        """`seed` fixes the cards of new games. Without `jobs`, nothing is done unasked."""
        self.folder, self.seed = folder, seed
        self._listeners, self._jobs = listeners, jobs
        self._games_dealt = count(1)
        self.seed_is_unused = seed is not None
        self._notices: list[str] = []
        self._told: set[str] = set()
        self.on_wait: Callable[[str], None] = lambda reason: None
        """Called, on the waiting thread, with the reason for any long wait."""
        self.db = Database(folder / PLAY_HISTORY, self.schema, create=create)
        self.computers = Computers(self)
        self._tables = lru_cache(self.tables_kept)(self._new_table)
        self._setting_out = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._jobs:
            self._jobs.close()
        self.computers.close()
        self.db.close()

    def forget(self) -> None:
        """Drop all that was read from the files, which have been replaced."""
        with self._setting_out:
            self._tables.cache_clear()
        vars(self).pop("listeners", None)
        stale, self.computers = self.computers, Computers(self)
        stale.close()

    @cached_property
    def listeners(self) -> Sequence[Listener]:
        """They are made at the first move, which keeps their imports out of the first frame."""
        return self._listeners(self)

    def table(self, number: int) -> Table:
        with self._setting_out:  # Or two threads could each get a table of their own.
            return self._tables(number)

    def _new_table(self, number: int) -> Table:
        return Table(self, number)

    @property
    def last_player(self) -> str | None:
        """Who last sat down, for a front end that is not told whom to seat."""
        return stored_settings(self.db).get("player")

    @property
    def likely_player(self) -> str | None:
        """Who last sat down or, if nobody has, someone whose games were imported."""
        return self.last_player or next(iter(self.players()), None)

    def session(self) -> Session:
        """For a page, which does not say who is asking."""
        return Session(self, self.likely_player or DEFAULT_NAME)

    def spelt(self, name: str) -> str:
        """A known player's name as they have it, or a new one as it will be kept."""
        known = (each for each in self.players() if each.casefold() == name.casefold())
        return next(known, capital(name))

    def namesake(self, typed: str) -> str:
        """A warning, if a name is taken for a player's who spells it otherwise."""
        known = self.spelt(name := clean_name(typed))
        if known == name or known not in self.players():
            return ""
        return f'"{name}" is taken for {known}, who already plays here. Two people need two names.'

    def players(self) -> list[str]:
        """Everyone who has sat down here."""
        return player_names(self.db)

    def seat(self, name: str) -> Session:
        """Add a player if new, and remember them as the last to sit down."""
        with self.db.transaction():
            warning, name = self.namesake(name), add_player(self.db, self.spelt(clean_name(name)))
            if warning and name != self.last_player:
                self.notify(warning)
            store_setting(self.db, None, "player", name)
        return Session(self, name)

    def next_seed(self) -> int:
        if self.seed is None:
            return new_seed()
        number, self.seed_is_unused = next(self._games_dealt), False
        return self.seed if number == 1 else derive_seed(self.seed, str(number))

    def start_job(self, job: Job, *, after: float = 0) -> None:
        if self._jobs:
            self._jobs.start(job, after=after)

    def notify(self, notice: str, *, once: bool = False) -> None:
        """Have the player told something apart from the game."""
        if not (once and notice in self._told):
            self._told.add(notice)
            self._notices.append(notice)

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices


@dataclass(frozen=True)
class Session:
    """Who is asking. They need not have played yet."""

    home: Home
    player: str = DEFAULT_NAME

    @property
    def db(self) -> Database:
        return self.home.db

    @property
    def settings(self) -> Settings:
        """As they stand now."""
        return Settings(self.db, self.player)

    def game(self, number: int | str) -> StoredGame:
        """A game by its number as typed, from this player's side if they have a seat in it."""
        return self.side_of(numbered_game(self.db, number))

    def side_of(self, game: StoredGame) -> StoredGame:
        return game.for_player(self.player)

    def has_seat(self, game: StoredGame) -> bool:
        return game.seat_of(self.player) is not None

    def at(self, number: int) -> Session:
        """The same person, in the folder where that game is being played."""
        return self

    def window(self, number: int, version: int | None = None, holder: int | None = None) -> Window:
        return Window(self.home.table(number), version, holder)
