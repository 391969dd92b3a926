"""A data file's format: the steps that migrate one, and the making of a new one."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from crib.storage import folder

BUSY_SECONDS = 10
MEMORY = ":memory:"

MigrationStep = str | Callable[[sqlite3.Connection], None]
"""One statement of a migration or, for what SQL cannot say, a function."""


@dataclass(frozen=True, slots=True, eq=False)
class Schema:
    title: str
    """What messages call the file."""
    application_id: int
    migrations: Sequence[Sequence[MigrationStep]]
    """The steps that take a file from each version to the next, starting from none."""
    write_ahead: bool = False
    """For a file that one process writes to, many times a second."""


def connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(
        path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )


@cache
def empty_file(schema: Schema) -> bytes:
    """Return the bytes of a new data file. Running its migrations takes 20 times as long."""
    with closing(connect(MEMORY)) as memory:
        memory.execute("BEGIN")
        run_migrations(memory, schema, 0)
        memory.commit()
        return memory.serialize()


def create_file(path: Path, schema: Schema) -> None:
    """Make a new data file.

    It gets its name only once it is whole, so an empty file is never one of Crib's making.
    """
    folder.make_folder(path.parent)
    new = path.with_suffix(f".{os.urandom(4).hex()}.new")
    try:
        folder.make_file(new)
        with new.open("wb") as file:
            file.write(empty_file(schema))
            file.flush()
            os.fsync(file.fileno())
        try:
            os.link(new, path)  # Unlike a rename, this spares a file that another window just made.
        except (OSError, AttributeError):
            if not path.exists():  # Some disks have no links, and nor has a browser.
                new.rename(path)
    finally:
        new.unlink(missing_ok=True)


def run_migrations(connection: sqlite3.Connection, schema: Schema, version: int) -> None:
    for steps in schema.migrations[version:]:
        for step in steps:
            if isinstance(step, str):
                connection.execute(step)
            else:
                step(connection)
    connection.execute(f"PRAGMA application_id = {schema.application_id}")
    connection.execute(f"PRAGMA user_version = {len(schema.migrations)}")
