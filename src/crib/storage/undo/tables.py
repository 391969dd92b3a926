"""The tables of the data files as SQLite describes them, and their rows by key."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from crib.storage.database import Database
from crib.storage.migrations.totals import TOTALS_TABLES

Row = dict[str, Any]
Key = tuple[Any, ...]

LOG_TABLES = ("changed_games", "changes")


class Reference(NamedTuple):
    """A foreign key."""

    column: str
    parent: str
    parent_column: str | None
    """None for the parent's key."""


SAME_PERSON = Reference("same_as", "people", "uid")
"""From one person to another. SQLite does not enforce it, but an undo must respect it."""


@dataclass(frozen=True)
class DataTable:
    db: Database
    file: str
    """SQLite's name for the file that holds it: "main", or that of an attached one."""
    name: str
    columns: tuple[str, ...]
    key: tuple[str, ...]
    references: tuple[Reference, ...]

    @property
    def game_column(self) -> str | None:
        """The column that holds a game's number, if each row is part of a game."""
        if self.name == "games":
            return "id"
        parts = (r.column for r in self.references if r.parent in ("games", "seats", "moves"))
        return "game" if "game" in parts else None

    def key_of(self, row: Row) -> Key:
        return tuple(row[column] for column in self.key)

    def get(self, key: Key) -> Row | None:
        rows = self._select(self._has_key, key)
        return rows[0] if rows else None

    def rows_with(self, column: str, values: Sequence[object]) -> list[Row]:
        """Return the rows in which a column holds one of the values."""
        if len(values) == 1:
            return self._select(f'"{column}" = ?', values)
        return self._select(f'"{column}" IN (SELECT value FROM json_each(?))', [json.dumps(values)])

    def insert(self, rows: Sequence[Row]) -> None:
        marks = ", ".join("?" * len(self.columns))
        values = [[row[column] for column in self.columns] for row in rows]
        self.db.many(f"INSERT INTO {self.name} ({self._listed}) VALUES ({marks})", values)

    def update(self, key: Key, values: Row) -> None:
        columns = [column for column in self.columns if column in values]
        settings = ", ".join(f'"{column}" = ?' for column in columns)
        query = f"UPDATE {self.name} SET {settings} WHERE {self._has_key}"
        self.db.query(query, *(values[column] for column in columns), *key)

    def delete(self, key: Key) -> None:
        self.db.query(f"DELETE FROM {self.name} WHERE {self._has_key}", *key)

    def delete_game(self, number: int) -> None:
        self.db.query(f"DELETE FROM {self.name} WHERE {self.game_column} = ?", number)

    @property
    def _listed(self) -> str:
        return ", ".join(f'"{column}"' for column in self.columns)

    @property
    def _has_key(self) -> str:
        return " AND ".join(f'"{column}" IS ?' for column in self.key)

    def _select(self, condition: str, values: Sequence[object]) -> list[Row]:
        rows = self.db.query(f"SELECT {self._listed} FROM {self.name} WHERE {condition}", *values)
        return [dict(zip(self.columns, row, strict=True)) for row in rows]


class Parent(NamedTuple):
    """A row that another refers to, such as a person."""

    table: str
    column: str
    value: Any


class DataTables(dict[str, DataTable]):
    """Every table that a connection can see, by name, apart from the log and the totals."""

    def __init__(self, db: Database) -> None:
        for _, file, _ in db.query("PRAGMA database_list"):
            for (name,) in db.query(f"SELECT name FROM {file}.sqlite_master WHERE type = 'table'"):
                if name not in (*LOG_TABLES, *TOTALS_TABLES) and not name.startswith("sqlite_"):
                    self[name] = _described(db, file, name)

    @property
    def of_games(self) -> list[DataTable]:
        return [table for table in self.values() if table.game_column]

    def parents_of(self, name: str, row: Row) -> Iterator[Parent]:
        """Yield what a row refers to, apart from games."""
        for reference in self[name].references:
            parent, value = self[reference.parent], row.get(reference.column)
            if value is not None and not parent.game_column:
                yield Parent(parent.name, reference.parent_column or parent.key[0], value)

    def find(self, parent: Parent) -> Row | None:
        rows = self[parent.table].rows_with(parent.column, [parent.value])
        return rows[0] if rows else None


def _described(db: Database, file: str, name: str) -> DataTable:
    described = db.query("SELECT name, pk FROM pragma_table_info(?, ?)", name, file)
    columns = tuple(column for column, _ in described)
    key = tuple(column for column, place_in_key in described if place_in_key)
    keys = db.query('SELECT "from", "table", "to" FROM pragma_foreign_key_list(?, ?)', name, file)
    references = [Reference(*each) for each in keys]
    if name == SAME_PERSON.parent:
        references.append(SAME_PERSON)
    return DataTable(db, file, name, columns, key or columns, tuple(references))
