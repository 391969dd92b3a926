"""Checking a data file that came from elsewhere, or is about to go there."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from crib.storage.database import DamagedFileError, Database, require_recent_sqlite, too_new
from crib.storage.schema import Schema, run_migrations
from crib.storage.undo.tables import DataTables

_TOKEN = re.compile(r"""'[^']*'|"\w+"|\w+|\S""")
_SHOWN_COLUMNS = ("name", "text", "remark")
"""Those that hold what people typed."""
_CONTROL_CHARACTER = "*[\x01-\x08\x0b-\x1f\x7f-\x9f]*"
_DEFINITIONS = "SELECT type, name, tbl_name, coalesce(sql, '') FROM sqlite_master ORDER BY 1, 2"
_NUMBERING = ("deleted_games", "last_backup", "last_restore")


class UnprintableTextError(DamagedFileError):
    """A name or a remark could take control of a terminal."""


def open_checked(path: Path, schema: Schema) -> Database:
    """Open and migrate a copy that nobody vouches for, or raise `DamagedFileError`."""
    require_recent_sqlite()  # An old one would take a sound file for a damaged one.
    try:
        _require_our_tables(path, schema)
        db = Database(path, schema, create=False, keep_old=False)
    except (sqlite3.Error, ValueError, TypeError, LookupError) as error:
        raise DamagedFileError(f"the {schema.title} is damaged ({error})") from error
    try:
        if db.query("PRAGMA integrity_check(1)") != [("ok",)] or _has_loose_rows(db):
            raise db.damaged("it is not as Crib left it")
        for table, condition in unprintable_text(db):
            if db.query(f"SELECT 1 FROM {table} WHERE {condition} LIMIT 1"):
                raise UnprintableTextError(f"the {schema.title} holds a control character")
    except BaseException:
        db.close()
        raise
    return db


def unprintable_text(db: Database) -> list[tuple[str, str]]:
    """Return tables, each with a condition that finds the rows that are unfit to be shown."""
    return [
        (table.name, f"\"{column}\" GLOB '{_CONTROL_CHARACTER}'")
        for table in DataTables(db).values()
        for column in table.columns
        if column in _SHOWN_COLUMNS
    ]


def holds_anything(db: Database) -> bool:
    """Return whether a data file has anything that someone might miss, if only a remark."""
    tables = [name for name in (*DataTables(db), "changes") if name not in _NUMBERING]
    present = {name for (name,) in db.query("SELECT name FROM sqlite_master")}
    return any(db.query(f"SELECT 1 FROM {name} LIMIT 1") for name in tables if name in present)


def at_version(schema: Schema, version: int) -> Schema:
    """Return a schema as an earlier Crib knew it."""
    return replace(schema, migrations=schema.migrations[:version])


def _has_loose_rows(db: Database) -> bool:
    return bool(db.query("SELECT 1 FROM pragma_foreign_key_check LIMIT 1"))


def _require_our_tables(path: Path, schema: Schema) -> None:
    """Refuse a file whose tables are not defined word for word as Crib defines them.

    This reads only the header and the definitions, so no view or trigger in the file can run.
    """
    with closing(sqlite3.connect(path)) as theirs, closing(sqlite3.connect(":memory:")) as ours:
        version, owner, encoding = (
            theirs.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("user_version", "application_id", "encoding")
        )
        if owner != schema.application_id or version < 1:
            raise ValueError("it is not Crib's")
        if version > len(schema.migrations):
            raise too_new(schema, path)
        run_migrations(ours, at_version(schema, version), 0)
        if encoding != "UTF-8" or _definitions(theirs) != _definitions(ours):
            raise ValueError("its tables are not Crib's")


def _definitions(connection: sqlite3.Connection) -> list[tuple[object, ...]]:
    """Return what a file defines, without the spacing and quoting in which SQLites differ."""
    return [
        (*names, [token.strip('"') for token in _TOKEN.findall(sql)])
        for *names, sql in connection.execute(_DEFINITIONS)
    ]
