"""Saving what can still be read of a damaged play history."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from crib.core.errors import CribError
from crib.storage.checking import at_version, unprintable_text
from crib.storage.database import DamagedFileError, Database
from crib.storage.games import numbered_game
from crib.storage.migrations import PLAY_SCHEMA
from crib.storage.summaries import summarise_game
from crib.storage.undo.tables import SAME_PERSON, DataTable, DataTables

_PLAY = {"games": "id", "seats": "game", "moves": "game"}
"""The tables without which there is no game, each with its column of game numbers."""
_HIGHEST_NUMBER = 1_000_000
"""A higher one is itself damage."""


def salvage(damaged: Path, new: Path) -> list[int]:
    """Make a sound play history from a damaged one, and return the numbers of the games lost."""
    with closing(sqlite3.connect(damaged)) as source:
        try:
            source.execute(
                "PRAGMA writable_schema = ON"
            )  # It lets a file that is cut short be read.
            (version,) = source.execute("PRAGMA user_version").fetchone()
            source.execute("SELECT 1 FROM games LIMIT 0")
        except sqlite3.Error as error:
            raise DamagedFileError(
                "the play history is so badly damaged that no game in it can be read; restore an"
                " earlier backup"
            ) from error
        with closing(Database(new, at_version(PLAY_SCHEMA, version))) as db:
            db.query("PRAGMA foreign_keys = OFF")
            with db.transaction():
                lost = _Salvage(source, db).run()
    with closing(Database(new, PLAY_SCHEMA, keep_old=False)) as db:
        _summarise_again(db)
    return lost


def _summarise_again(db: Database) -> None:
    """Make afresh the summaries that were lost, or their games would be missing from careers."""
    query = """SELECT DISTINCT game FROM seats WHERE person NOTNULL AND NOT EXISTS
        (SELECT 1 FROM summaries WHERE (game, seat) = (seats.game, seats.seat))"""
    with db.transaction():
        for (number,) in db.query(query):
            with suppress(CribError):
                summarise_game(db, numbered_game(db, number))


class _Salvage:
    def __init__(self, source: sqlite3.Connection, db: Database) -> None:
        self._source, self._db, self._tables = source, db, DataTables(db)
        self._broken: set[int] = set()
        """The games of which some part could not be read."""

    def run(self) -> list[int]:
        for table in self._tables.values():
            self._copy(table)
        known = self._numbers_in(*_PLAY)
        for name, condition in unprintable_text(self._db):
            self._drop(name, condition)
        self._stand_in_for_lost_people()
        while loose := self._loose_rows():
            for name, condition in loose:
                self._drop(name, condition)
            self._drop_broken_games()
        self._drop_broken_games()
        return sorted(known - self._numbers_in("games"))

    def _copy(self, table: DataTable) -> None:
        everything = f"SELECT * FROM {table.name}"
        try:
            rows = self._source.execute(everything)
            while some := rows.fetchmany(10_000):
                self._insert(table, some)
        except (sqlite3.Error, UnicodeDecodeError):
            if table.game_column:
                self._copy_by_game(table)
            else:  # Come at the damage from each end.
                for way in ("ASC", "DESC"):
                    order = ", ".join(f'"{column}" {way}' for column in table.key)
                    self._insert(table, list(self._until_damage(f"{everything} ORDER BY {order}")))

    def _copy_by_game(self, table: DataTable) -> None:
        query = f"SELECT * FROM {table.name} WHERE {table.game_column} = ?"
        for number in range(1, self._highest_number() + 1):
            try:
                self._insert(table, self._source.execute(query, [number]).fetchall())
            except (sqlite3.Error, UnicodeDecodeError):
                if table.name in _PLAY:
                    self._broken.add(number)

    def _insert(self, table: DataTable, rows: list[Any]) -> None:
        marks = ", ".join("?" * len(table.columns))
        self._db.many(f"INSERT OR IGNORE INTO {table.name} VALUES ({marks})", rows)

    def _until_damage(self, query: str) -> Iterator[Any]:
        """Yield a query's rows for as long as they can be read."""
        with suppress(sqlite3.Error, UnicodeDecodeError):
            yield from self._source.execute(query)

    def _highest_number(self) -> int:
        queries = (f"SELECT max({column}) FROM {name}" for name, column in _PLAY.items())
        found = (number for query in queries for (number,) in self._until_damage(query))
        return max((n for n in found if isinstance(n, int) and n <= _HIGHEST_NUMBER), default=0)

    def _numbers_in(self, *names: str) -> set[int]:
        queries = (f"SELECT DISTINCT {_PLAY[n]} FROM {n}" for n in names if n in self._tables)
        return {number for query in queries for (number,) in self._db.query(query)}

    def _stand_in_for_lost_people(self) -> None:
        """Make up anyone whose own row is lost, so that their games are not lost with it."""
        if "people" in self._tables:
            self._db.query(
                """INSERT INTO people (id, uid, name, folded, named, plays_here)
                SELECT person, lower(hex(randomblob(8))), 'Player ' || person, 'player ' || person,
                    0, max(kind = 'player')
                FROM seats WHERE person NOTNULL AND person NOT IN (SELECT id FROM people)
                GROUP BY person"""
            )

    def _loose_rows(self) -> list[tuple[str, str]]:
        """Return tables, each with a condition that finds rows which refer to something lost."""
        found = []
        for table in self._tables.values():
            for column, parent, parent_column in set(table.references) - {SAME_PERSON}:
                target = parent_column or self._tables[parent].key[0]
                condition = (
                    f'"{column}" NOTNULL AND "{column}" NOT IN (SELECT "{target}" FROM {parent})'
                )
                if self._db.query(f"SELECT 1 FROM {table.name} WHERE {condition} LIMIT 1"):
                    found.append((table.name, condition))
        return found

    def _drop(self, name: str, condition: str) -> None:
        if name in _PLAY:
            rows = self._db.query(f"SELECT DISTINCT {_PLAY[name]} FROM {name} WHERE {condition}")
            self._broken.update(number for (number,) in rows)
        self._db.query(f"DELETE FROM {name} WHERE {condition}")

    def _drop_broken_games(self) -> None:
        while self._broken:
            number = self._broken.pop()
            for table in self._tables.of_games:
                table.delete_game(number)
