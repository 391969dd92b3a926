"""One SQLite file: opened safely, migrated, and with its faults put into plain words."""

import os
import sqlite3
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from crib.core.errors import CribError
from crib.storage import folder
from crib.storage.schema import (
    BUSY_SECONDS,
    MEMORY,
    Schema,
    connect,
    create_file,
    empty_file,
    run_migrations,
)

OLDEST_SQLITE = (3, 37)
"""The first with STRICT tables."""
_MOST_REMEMBERED = 500
_RETRY_SECONDS = 0.001
_QUIET_SECONDS = 0.004
"""A pause in which a waiting writer tries several times."""
_MOST_PAUSES = 25
Found = TypeVar("Found")
_PRAGMAS = (
    "synchronous = EXTRA",
    "fullfsync = ON",
    "foreign_keys = ON",
    "recursive_triggers = ON",  # So that the log of changes hears of a row that REPLACE removes.
    "secure_delete = ON",
)


class StorageError(CribError):
    """A data file could not be read or written. What it held before is still there."""


class DamagedFileError(StorageError):
    """A data file is not what Crib wrote."""


class LockedFileError(StorageError):
    """Another connection kept a data file locked for too long."""


def too_new(schema: Schema, path: Path) -> StorageError:
    return StorageError(
        f"the {schema.title} {path} was saved by a newer Crib and has been left as it is;"
        " upgrade Crib to open it"
    )


def require_recent_sqlite() -> None:
    """Refuse an old SQLite. A system's Pythons share its SQLite, so a newer one is no cure."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StorageError(
            f"Crib needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has"
            f" {sqlite3.sqlite_version}. No file has been changed. To give Crib a Python with its"
            " own SQLite, run `pip install uv`, and then `uv tool install --force --managed-python"
            " .` in the folder of Crib's code"
        )


class Database:
    """A connection that threads may share. Rows are fetched whole: a cursor would hold a lock."""

    def __init__(
        self, path: Path, schema: Schema, *, create: bool = True, keep_old: bool = True
    ) -> None:
        """Open the file, and bring it up to date.

        Without `create`, a missing file reads as an empty one, and is not made. Without
        `keep_old`, no copy is made of a file before it is migrated.
        """
        self.path = path
        self._schema = schema
        self._lock = threading.RLock()
        self._closed = False
        self._last_used = 0.0
        self._remembered: dict[Hashable, Any] = {}
        self._remembered_at: object = None
        """How the file stood when those were read."""
        self.numbering: Callable[[], int] | None = None
        """Gives new games their numbers, where several files must not share one."""
        self.before_query: Callable[[], None] = lambda: None
        """A host makes long work wait in this while others move."""
        self.after_attaching: Callable[[str], None] | None = None
        """A host limits the size of each attached file in this, which is given its name."""
        require_recent_sqlite()
        with self._guarded():
            if create and not path.exists():
                create_file(path, schema)
            is_on_disk = path.exists()
            if is_on_disk:
                folder.keep_private(path.parent)
                self._connection = connect(path)
            else:
                self._connection = connect(MEMORY)
                self._connection.deserialize(empty_file(schema))
        try:
            for pragma in _PRAGMAS:
                self.query(f"PRAGMA {pragma}")
            if is_on_disk:
                self._require_whole()
            self._migrate(keep_old)
            # Others keep the rollback journal: WAL has a race between processes before 3.51.3.
            if schema.write_ahead:
                self.query("PRAGMA journal_mode = WAL")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._connection.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        """Run one statement and return all its rows. Write only inside `transaction`."""
        self.before_query()
        with self._guarded():
            return self._connection.execute(sql, values).fetchall()

    def remembered(self, key: Hashable, read: Callable[[], Found]) -> Found:
        """Return what `read` gives, or what it last gave if nobody has written to the file since.

        A move asks for its game, its player and their settings many times over. What is
        returned must never be changed.
        """
        with self._guarded():
            connection = self._connection
            if connection.in_transaction:  # What is read now may yet be rolled back.
                return read()
            now = connection.execute("PRAGMA data_version").fetchall(), connection.total_changes
            if now != self._remembered_at or len(self._remembered) > _MOST_REMEMBERED:
                self._remembered, self._remembered_at = {}, now
            if key in self._remembered:
                return cast(Found, self._remembered[key])
            found = self._remembered[key] = read()
            return found

    def many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        with self._guarded():
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Run the block as a transaction: all or nothing. One inside another joins it."""
        with self._guarded():
            if self._connection.in_transaction:
                yield
                return
            try:
                self._begin()
                yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def _begin(self) -> None:
        """Take the file's write lock, as soon as it is free.

        SQLite's own waiting looks only ten times a second, and would miss a long change's pauses.
        """
        execute = self._connection.execute
        ((patience,),) = execute("PRAGMA busy_timeout").fetchall()
        deadline = time.monotonic() + patience / 1000
        execute("PRAGMA busy_timeout = 0")
        try:
            while not self._connection.in_transaction:
                try:
                    # A deferred transaction that reads and then writes fails without waiting.
                    execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    is_busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                    if not is_busy or time.monotonic() >= deadline:
                        raise
                    time.sleep(_RETRY_SECONDS)
        finally:
            execute(f"PRAGMA busy_timeout = {patience}")

    def give_way(self) -> None:
        """Pause between two transactions, so that whoever is waiting for the file has a turn.

        The pause goes on while other threads use this connection, since a move is many queries.
        """
        if sys.platform == "emscripten":  # A browser has no other thread, and no other process.
            return
        for _ in range(_MOST_PAUSES):
            if time.monotonic() - self._last_used >= _QUIET_SECONDS:
                return
            time.sleep(_QUIET_SECONDS)

    @contextmanager
    def without_waiting_for_the_disk(self) -> Iterator[None]:
        """Let a power cut undo the block's transactions. It can harm nothing else in the file."""
        assert self._schema.write_ahead, "only a write-ahead log is safe without waiting"
        with self._guarded():
            ((usual,),) = self.query("PRAGMA synchronous")
            self.query("PRAGMA synchronous = NORMAL")
            try:
                yield
            finally:
                self.query(f"PRAGMA synchronous = {usual}")

    @contextmanager
    def transaction_with(self, files: Mapping[str, Path]) -> Iterator[None]:
        """Run the block as one transaction on this file and on others, attached by those names."""
        deadline = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                held = self._begin_with(files)
                break
            except LockedFileError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(_RETRY_SECONDS)
        with held:
            yield

    def _begin_with(self, files: Mapping[str, Path]) -> ExitStack:
        """Begin that transaction, or fail at once if a file is locked.

        A thread that is writing a lesson needs this connection before it can release its file.
        """
        with ExitStack() as held:
            held.enter_context(self._guarded())
            assert not self._connection.in_transaction, "a file cannot be detached inside one"
            self.query("PRAGMA busy_timeout = 0")
            try:
                for name, path in files.items():
                    self.query(f"ATTACH ? AS {name}", str(path))
                    held.callback(self.query, f"DETACH {name}")
                    self.query(f"PRAGMA {name}.synchronous = EXTRA")
                    if self.after_attaching:
                        self.after_attaching(name)
                held.enter_context(self.transaction())
            finally:
                self.query(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")
            return held.pop_all()

    @contextmanager
    def function(self, name: str, call: Callable[..., None]) -> Iterator[None]:
        """Let SQL call a function inside the block, and raise whatever the function raises."""
        raised: list[BaseException] = []

        def noting_errors(*values: object) -> None:
            try:
                call(*values)
            except BaseException as error:
                raised.append(error)  # SQLite would report only that something went wrong.
                raise

        self._connection.create_function(name, -1, noting_errors)
        try:
            yield
        except StorageError:
            if raised:
                raise raised[0] from None
            raise
        finally:
            self._connection.create_function(name, -1, lambda *_: None)

    def back_up(self, label: str) -> Path:
        """Copy the file to a new one beside it, and return that one's path."""
        copy = folder.unused_name(self.path, label)
        self.copy_to(copy)
        return copy

    def copy_to(self, copy: Path) -> None:
        """Copy the file to `copy`, which is then whole or else absent.

        It takes a second connection: SQLite will not copy from one that holds a transaction.
        """
        with (
            self._guarded(),
            folder.whole_file(copy) as unfinished,
            closing(connect(self.path)) as file,
            closing(connect(unfinished)) as new,
        ):
            new.execute("PRAGMA journal_mode = OFF")
            file.backup(new)

    def tables_naming(self, parent: str) -> list[tuple[str, str]]:
        """Return each table and column that refers to another table's rows."""
        return self.query(
            'SELECT name, "from" FROM sqlite_master, pragma_foreign_key_list(name)'
            " WHERE type = 'table' AND \"table\" = ?",
            parent,
        )

    def damaged(self, cause: object) -> DamagedFileError:
        """Return the error to raise for a damaged file, which names its latest backup."""
        latest = folder.latest_copy(self.path)
        return DamagedFileError(
            f"the {self._schema.title} {self.path} is damaged ({cause}) and has been left as it"
            f" is; restore a backup{f' such as {latest}' if latest else ''}, or move it aside to"
            " start a new one"
        )

    def _require_whole(self) -> None:
        """Refuse a file that is empty or cut short.

        SQLite reads a missing end as zeros, and takes an empty file for a new one.
        """
        with self._guarded():
            if self.query("PRAGMA journal_mode") == [("wal",)]:  # Its end may be in the log.
                return
            self.query("BEGIN")  # Nobody can write between the two measurements.
            try:
                ((whole,),) = self.query(
                    "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
                )
                size = self.path.stat().st_size
            finally:
                self._connection.rollback()
        if size < whole or not whole:
            raise self.damaged("it is cut short" if size else "it is empty")

    def _version(self) -> int:
        ((version, owner, tables),) = self.query(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        )
        if (version or owner or tables) and (owner != self._schema.application_id or version < 1):
            raise self.damaged(f"it is not a Crib {self._schema.title}")
        if version > len(self._schema.migrations):
            raise too_new(self._schema, self.path)
        return int(version)

    def _migrate(self, keep_old: bool) -> None:
        migrations = self._schema.migrations
        version = self._version()
        if version == len(migrations):
            return
        read_only = version > 0 and not all(
            os.access(p, os.W_OK) for p in (self.path, self.path.parent)
        )
        if read_only:
            # An old file on a read-only disk can still be studied, through a copy.
            with self._guarded(), closing(self._connection) as file:
                self._connection = connect(MEMORY)
                file.backup(self._connection)
        with self.transaction():
            version = self._version()  # Another window may have got there first.
            if keep_old and not read_only and 0 < version < len(migrations):
                self.back_up(f"v{version}")
            run_migrations(self._connection, self._schema, version)
        self.query(f"PRAGMA query_only = {read_only}")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock:
            if self._closed:  # A background thread can outlast the program.
                raise StorageError(f"the {self._schema.title} has been closed")
            try:
                yield
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise
            except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                raise self._in_words(error) from error
            finally:
                self._last_used = time.monotonic()

    def _in_words(self, error: Exception) -> StorageError:
        code = getattr(error, "sqlite_errorcode", 0)
        kind = StorageError
        match code & 0xFF:
            case _ if code == sqlite3.SQLITE_READONLY_DBMOVED:
                cause = (
                    "it was replaced or moved while Crib had it open, as a sync tool may do,"
                    " so close Crib and start it again"
                )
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
                kind, cause = LockedFileError, "another program is keeping it locked"
            case _:
                return self.damaged(error)
        return kind(
            f"cannot use the {self._schema.title} {self.path}: {cause}; nothing saved is lost"
        )
