"""Making a change that can be undone. Temporary triggers note each row before it is written."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from crib.storage.both_files import both_files
from crib.storage.database import Database, StorageError
from crib.storage.undo.log import ChangedRow, game_digest, numbered_change, to_blob
from crib.storage.undo.tables import DataTable, DataTables, Key, Parent, Row

_WATCHED_TABLES = "SELECT DISTINCT tbl_name FROM temp.sqlite_master WHERE name GLOB 'undo_*'"


@dataclass
class OpenChange:
    """A change that is being made."""

    label: str
    """It may be set inside the block, once more is known."""
    cards: Database | None
    """The connection through which to write the card history, or None if that is damaged."""
    id: int | None = None
    """Its number in the log, after the block. It stays None if nothing changed."""


@contextmanager
def undoable(db: Database, kind: str, label: str) -> Iterator[OpenChange]:
    """Run the block as one transaction on both data files, and log what it takes to undo it.

    `db` is the play history, which must not be in a transaction yet.
    """
    recording = Recording(db, kind)
    with recording.part(label, with_cards=True) as change:
        yield change
    recording.end()


class Recording:
    """One change in the log, which is written in one transaction or in many."""

    def __init__(self, db: Database, kind: str) -> None:
        self._db, self._kind = db, kind
        self._own_tables: DataTables | None = None
        self.number: int | None = None
        """Its number in the log. It is None while nothing has changed."""

    @contextmanager
    def part(self, label: str, *, with_cards: bool) -> Iterator[OpenChange]:
        """Run the block as one transaction, which is listed and undone with the earlier ones.

        Unless `with_cards`, the card history is neither checked nor locked, nor written to.
        """
        db = self._db
        with both_files(db) if with_cards else db.transaction() as cards:
            if self.number is not None:
                numbered_change(db, self.number)  # Another window may have undone it meanwhile.
            if with_cards:
                tables = DataTables(db)
            else:
                tables = self._own_tables = self._own_tables or DataTables(db)
            change, recorder = OpenChange(label, cards), _Recorder(db, tables)
            with recorder.watching():
                yield change
            change.id = recorder.save(self._kind, change.label, self.number)
        self.number = self.number or change.id

    def end(self) -> None:
        """Drop the triggers. If that fails they do no harm, since nobody listens to them."""
        with suppress(StorageError):
            if self._db.query(_WATCHED_TABLES):
                with self._db.transaction():
                    _drop_triggers(self._db, "main")


class _Recorder:
    """Keeps each game and each other row as it was when the change first touched it."""

    def __init__(self, db: Database, tables: DataTables) -> None:
        self._db, self._tables = db, tables
        self._games: dict[int, bytes | None] = {}
        """All but the moves. None is for a game that the change added."""
        self._moves: dict[int, bytes] = {}
        self._rows: dict[tuple[str, Key], Row | None] = {}
        self._parents: set[Parent] = set()
        """What the kept games and rows refer to."""

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Hear of every write inside the block.

        The play history's triggers are left for the next part, since making them takes longer than
        a part does. The card history's must go before it is detached.
        """
        with self._db.function("touched", self._touched):
            watched = {table for (table,) in self._db.query(_WATCHED_TABLES)}
            for table in self._tables.values():
                if table.name not in watched:
                    for number, trigger in enumerate(_triggers(table)):
                        name = f"undo_{table.file}_{table.name}_{number}"
                        self._db.query(f"CREATE TEMP TRIGGER {name} {trigger}")
            yield
            _drop_triggers(self._db, "cards")

    def save(self, kind: str, label: str, part_of: int | None) -> int | None:
        """Write the log, and return the change's number, or None if nothing changed."""
        self._db.query("UPDATE changes SET label = ? WHERE id = ?", label, part_of)
        touched = (
            ChangedRow(name, before, self._tables[name].get(key))
            for (name, key), before in self._rows.items()
        )
        rows = [row for row in touched if row.before != row.after]
        games = [
            (number, game_digest(self._tables, number), before, self._moves.get(number))
            for number, before in self._games.items()
            if self._has_changed(number)
        ]
        if not rows and not games:
            return None
        other_rows = to_blob({"changed": rows, "parents": self._parent_rows()})
        ((change,),) = self._db.query(
            """INSERT INTO changes
                VALUES (NULL, ?, ?, ?, (SELECT coalesce(max(id), 0) FROM games), ?, ?)
                RETURNING id""",
            *(kind, label, datetime.now(UTC).isoformat(), other_rows, part_of),
        )
        query = "INSERT INTO changed_games VALUES (?, ?, ?, ?, ?)"
        self._db.many(query, [(change, *game) for game in games])
        return int(change)

    def _has_changed(self, number: int) -> bool:
        if self._games[number] is None:
            return bool(self._db.query("SELECT 1 FROM games WHERE id = ?", number))
        return number in self._moves or self._games[number] != self._game_now(number)

    def _touched(self, name: str, is_new: bool, *key: Any) -> None:
        """Note a row that is about to change or, if it `is_new`, has just been added."""
        if name == "moves":  # Nearly every call is for one, so this comes first.
            self._keep_game(key[0])
            if self._games[key[0]] and key[0] not in self._moves:
                self._moves[key[0]] = to_blob(self._rows_of_game(self._tables[name], key[0]))
        elif name == "games" and is_new:
            self._games.setdefault(key[0], None)
        elif self._tables[name].game_column:
            self._keep_game(key[0])
        elif (name, key) not in self._rows:
            self._rows[name, key] = before = None if is_new else self._tables[name].get(key)
            self._parents.update(self._tables.parents_of(name, before or {}))

    def _keep_game(self, number: int) -> None:
        if number not in self._games:
            self._games[number] = self._game_now(number)

    def _game_now(self, number: int) -> bytes | None:
        """Return all of a game but its moves, or None if there is no such game."""
        tables = (table for table in self._tables.of_games if table.name != "moves")
        rows = {table.name: self._rows_of_game(table, number) for table in tables}
        return to_blob(rows) if rows["games"] else None

    def _rows_of_game(self, table: DataTable, number: int) -> list[Row]:
        assert table.game_column
        rows = table.rows_with(table.game_column, [number])
        for row in rows:
            self._parents.update(self._tables.parents_of(table.name, row))
        return rows

    def _parent_rows(self) -> list[tuple[Parent, Row]]:
        """Return the rows that what was kept refers to. A later change may remove them."""
        found: dict[Parent, Row] = {}
        wanted = list(self._parents)
        while wanted:
            parent = wanted.pop()
            if parent not in found and (row := self._tables.find(parent)):
                found[parent] = row
                wanted += self._tables.parents_of(parent.table, row)
        return list(found.items())


def _drop_triggers(db: Database, file: str) -> None:
    query = "SELECT name FROM temp.sqlite_master WHERE name GLOB ?"
    for (name,) in db.query(query, f"undo_{file}_*"):
        db.query(f"DROP TRIGGER temp.{name}")


def _triggers(table: DataTable) -> Iterator[str]:
    """Yield the triggers that report a table's writes, each without its name."""
    columns = [table.game_column] if table.game_column else table.key

    def trigger(moment: str, row: str, *, is_new: bool) -> str:
        key = ", ".join(f'{row}."{column}"' for column in columns)
        call = f"touched('{table.name}', {is_new:d}, {key})"
        return f"{moment} ON {table.file}.{table.name} BEGIN SELECT {call}; END"

    yield trigger("BEFORE DELETE", "OLD", is_new=False)
    yield trigger("BEFORE UPDATE", "OLD", is_new=False)
    # The rest of a game is read before it gains a row. A new row's own key is known only after.
    is_part_of_game = table.game_column is not None and table.name != "games"
    moment = "BEFORE" if is_part_of_game else "AFTER"
    for write in ("INSERT", "UPDATE"):  # An update may give a row another key.
        yield trigger(f"{moment} {write}", "NEW", is_new=not is_part_of_game)
