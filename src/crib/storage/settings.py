"""Choices that are remembered from one start to the next."""

from crib.storage.database import Database

TABLES = ("CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",)


def get_setting(db: Database, name: str) -> str | None:
    rows = db.query("SELECT value FROM settings WHERE name = ?", name)
    return rows[0][0] if rows else None


def set_setting(db: Database, name: str, value: str) -> None:
    with db.transaction():
        db.query("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)
