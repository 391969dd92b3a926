"""The card history: how cards have turned out, by situation, in a file or in memory.

A situation is only a number here. `crib.players.classic.situations` gives it a meaning.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from crib.storage.database import Database
from crib.storage.folder import CARD_HISTORY
from crib.storage.migrations import CARD_SCHEMA
from crib.storage.stored_game import new_uid, now
from crib.storage.ticks import ticks

EVERY_SITUATION = ""
"""The subject of a forgetting that was a reset. Any other is a person."""

_SUMMED = """ON CONFLICT DO UPDATE SET
    seen = seen + excluded.seen,
    missed = missed + excluded.missed,
    favoured = favoured + excluded.favoured"""
_ADD = f"INSERT INTO situations VALUES (?, ?, ?, ?) {_SUMMED}"
_ADD_TO_RUN = f"INSERT INTO trained VALUES (?, ?, ?, ?, ?) {_SUMMED}"


class Record(NamedTuple):
    """Sums over the cards seen in a situation. Whole numbers add up the same in any order."""

    seen: int
    missed: int
    """What the rules missed, in hundredths of their points."""
    favoured: int
    """How far the rules put the card above the mean of its choice, in the same unit."""


Records = Mapping[int, Record]


def merge(into: dict[int, Record], situation: int, more: Record) -> None:
    if known := into.get(situation):
        more = Record(
            known.seen + more.seen, known.missed + more.missed, known.favoured + more.favoured
        )
    into[situation] = more


def note_forgetting(cards: Database, subject: str) -> None:
    """Note that something is forgotten now, so that older deals from a backup do not reteach it."""
    cards.query("REPLACE INTO forgettings VALUES (?, ?)", subject, ticks(now()))


def forgotten_since(cards: Database, subject: str, moment: datetime) -> bool:
    query = "SELECT 1 FROM forgettings WHERE subject = ? AND forgotten > ?"
    return bool(cards.query(query, subject, ticks(moment)))


def add_records(cards: Database, records: Records) -> None:
    """Add to the records of a card history, all or nothing."""
    try:
        with cards.transaction():
            cards.many(_ADD, [(key, *records[key]) for key in sorted(records)])
    except sqlite3.IntegrityError as error:
        # Sound records added to sound rows break no constraint.
        raise cards.damaged(error) from error


def add_to_run(cards: Database, run: str, records: Records) -> None:
    """Add to the records, and to the share that a run of training has in them."""
    with cards.transaction():
        add_records(cards, records)
        cards.many(_ADD_TO_RUN, [(run, key, *records[key]) for key in sorted(records)])


class History(Protocol):
    """What a player needs of the file, or of its stand-in in memory."""

    def look_up(self, situations: Sequence[int]) -> Records:
        """The records of those of the situations that have been seen."""

    def add(self, records: Records) -> None:
        """Add to the records, all or nothing."""


class CardHistory:
    """The file. It is read as needed and lessons add to it, so processes can share it."""

    def __init__(self, folder: Path, *, create: bool = True) -> None:
        self.db = Database(folder / CARD_HISTORY, CARD_SCHEMA, create=create)

    def close(self) -> None:
        self.db.close()

    def look_up(self, situations: Sequence[int]) -> Records:
        marks = ", ".join("?" * len(situations))
        query = f"SELECT * FROM situations WHERE situation IN ({marks})"
        return self._checked(self.db.query(query, *situations))

    def records(self) -> Records:
        return self._checked(self.db.query("SELECT * FROM situations"))

    def add(self, records: Records) -> None:
        add_records(self.db, records)

    @contextmanager
    def lesson(self, game_uid: str, deal_number: int) -> Iterator[bool]:
        """Mark a deal as learned, along with all that is added inside the block or not at all.

        Yields whether the deal is new.
        """
        with self.db.transaction():
            self.db.query("INSERT OR IGNORE INTO lessons VALUES (?, ?)", game_uid, deal_number)
            yield self.db.query("SELECT changes()") == [(1,)]

    def _checked(self, rows: list[Any]) -> Records:
        # SQLite keeps no checksums, and enforces types only as it writes.
        for row in rows:
            if not all(isinstance(value, int) for value in row) or row[1] < 1:
                raise self.db.damaged("it holds a record that makes no sense")
        return {row[0]: Record(*row[1:]) for row in rows}


class TrainingRun:
    """One run of `crib train`, as a history to save to.

    The file also keeps the run's share apart, so that joining two files adds it only once.
    """

    def __init__(self, history: CardHistory) -> None:
        self._history = history
        self._uid = new_uid()

    def look_up(self, situations: Sequence[int]) -> Records:
        return self._history.look_up(situations)

    def add(self, records: Records) -> None:
        db = self._history.db
        with db.transaction():
            add_to_run(db, self._uid, records)
            db.query(
                "INSERT INTO training_runs VALUES (?, ?, 1)"
                " ON CONFLICT DO UPDATE SET saves = saves + 1",
                *(self._uid, ticks(now())),
            )


class MemoryHistory:
    """A history for training and matches. It touches a file only in `load` and `save_to`."""

    def __init__(self, records: Records | None = None) -> None:
        self._records = dict(records or {})
        self._unsaved: dict[int, Record] = {}

    @classmethod
    def load(cls, folder: Path) -> MemoryHistory:
        """A copy of a folder's card history. Where there is none, none is made."""
        if not (folder / CARD_HISTORY).exists():
            return cls()
        with closing(CardHistory(folder)) as stored:
            return cls(stored.records())

    def save_to(self, history: History) -> None:
        """Add to another history what this one has learned since it was loaded or last saved."""
        history.add(self._unsaved)
        self._unsaved = {}

    def look_up(self, situations: Sequence[int]) -> Records:
        return {key: record for key in situations if (record := self._records.get(key))}

    def records(self) -> Records:
        return dict(self._records)

    def add(self, records: Records) -> None:
        for situation, record in records.items():
            merge(self._records, situation, record)
            merge(self._unsaved, situation, record)
