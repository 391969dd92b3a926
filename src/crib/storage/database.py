"""One SQLite file: opened safely, migrated, and with its faults put into plain words."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crib.core.errors import CribError

BUSY_SECONDS = 10


class StorageError(CribError):
    """A data file could not be read or written. What it held before is still there."""


class DamagedFileError(StorageError):
    """A data file is not what Crib wrote."""


@dataclass(frozen=True, slots=True)
class Schema:
    title: str
    """What messages call the file."""
    application_id: int
    migrations: Sequence[Sequence[str]]
    """The statements that take a file from each version to the next, starting from none."""


class Database:
    """A connection that threads may share. Rows are fetched whole: a cursor would hold a lock."""

    def __init__(self, path: Path, schema: Schema) -> None:
        self.path = path
        self._schema = schema
        self._lock = threading.RLock()
        self._closed = False
        with self._guarded():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            # The rollback journal stays: WAL has a race between processes before SQLite 3.51.3.
            for pragma in ("synchronous = EXTRA", "fullfsync = ON", "foreign_keys = ON"):
                self.query(f"PRAGMA {pragma}")
            self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._connection.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        """Run one statement and return all its rows. Write only inside `transaction`."""
        with self._guarded():
            return self._connection.execute(sql, values).fetchall()

    def many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self._guarded():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One inside another joins it."""
        with self._guarded():
            if self._connection.in_transaction:
                yield
                return
            try:
                # A deferred transaction that reads and then writes fails without waiting.
                self._connection.execute("BEGIN IMMEDIATE")
                yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def back_up(self, label: str) -> Path:
        """Copy the file to a new one beside it, and return that one's path."""
        copy, number = self.path.with_suffix(f".{label}.db"), 1
        while copy.exists():
            number += 1
            copy = self.path.with_suffix(f".{label}-{number}.db")
        try:
            with self._guarded(), closing(sqlite3.connect(copy)) as target:
                self._connection.backup(target)
        except StorageError:
            if copy.exists():
                copy.unlink()
            raise
        return copy

    def damaged(self, cause: object) -> DamagedFileError:
        return DamagedFileError(
            f"the {self._schema.title} {self.path} is damaged ({cause}) and has been left as it"
            " is; restore a backup, or move it aside to start a new one"
        )

    def _version(self) -> int:
        ((version, owner, tables),) = self.query(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        )
        if (version or owner or tables) and (owner != self._schema.application_id or version < 1):
            raise self.damaged(f"it is not a Crib {self._schema.title}")
        if version > len(self._schema.migrations):
            raise StorageError(
                f"the {self._schema.title} {self.path} was saved by a newer Crib and has been"
                " left as it is; upgrade Crib to open it"
            )
        return int(version)

    def _migrate(self) -> None:
        migrations = self._schema.migrations
        version = self._version()
        if version == len(migrations):
            return
        if version:
            self.back_up(f"v{version}")
        elif self.path.stat().st_size == 1:
            # SQLite takes a file of one byte for an empty one, and would write over it.
            raise self.damaged("it is cut short")
        with self.transaction():
            # Another window may have got there first.
            for statements in migrations[self._version() :]:
                for statement in statements:
                    self.query(statement)
            self.query(f"PRAGMA application_id = {self._schema.application_id}")
            self.query(f"PRAGMA user_version = {len(migrations)}")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            if self._closed:  # A background thread can outlast the sitting.
                raise StorageError(f"the {self._schema.title} has been closed")
            try:
                yield
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise
            except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                raise self._in_words(error) from error

    def _in_words(self, error: Exception) -> StorageError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case _ if isinstance(error, OSError):
                cause = f"its folder cannot be used ({error.strerror})"
            case sqlite3.SQLITE_FULL:
                cause = "the disk is full"
            case sqlite3.SQLITE_IOERR:
                cause = "the disk is full or failing"
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                cause = "the file or its folder is read-only"
            case sqlite3.SQLITE_CANTOPEN:
                cause = "it cannot be opened; the folder may be read-only"
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                cause = "another program is keeping it locked"
            case _:
                return self.damaged(error)
        return StorageError(
            f"cannot use the {self._schema.title} {self.path}: {cause}; nothing saved is lost"
        )
