"""The player's changes to the remarks, and which remarks were made lately.

Built-in remarks are not stored, so a release can add to them or mend them.
"""

from typing import NamedTuple

from crib.storage.database import Database

TABLES = (
    # AUTOINCREMENT: the number in a remark's id is never given to another.
    """CREATE TABLE own_remarks (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        occasion TEXT NOT NULL,
        text TEXT NOT NULL
    ) STRICT""",
    "CREATE TABLE edited_remarks (id TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT, WITHOUT ROWID",
    "CREATE TABLE removed_remarks (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID",
    "CREATE TABLE made_remarks (id TEXT PRIMARY KEY, turn INTEGER NOT NULL) STRICT, WITHOUT ROWID",
)


class OwnRemark(NamedTuple):
    number: int
    occasion: str
    text: str


def own_remarks(db: Database) -> list[OwnRemark]:
    return [OwnRemark(*row) for row in db.query("SELECT * FROM own_remarks ORDER BY number")]


def add_own(db: Database, occasion: str, text: str) -> int:
    db.query("INSERT INTO own_remarks VALUES (NULL, ?, ?)", occasion, text)
    return int(db.query("SELECT last_insert_rowid()")[0][0])


def change_own(db: Database, number: int, occasion: str, text: str) -> None:
    db.query(
        "UPDATE own_remarks SET occasion = ?, text = ? WHERE number = ?", occasion, text, number
    )


def edits(db: Database) -> dict[str, str]:
    """The player's wording of built-in remarks, by id."""
    return dict(db.query("SELECT id, text FROM edited_remarks"))


def set_edit(db: Database, remark: str, text: str | None) -> None:
    if text is None:
        db.query("DELETE FROM edited_remarks WHERE id = ?", remark)
    else:
        db.query("INSERT OR REPLACE INTO edited_remarks VALUES (?, ?)", remark, text)


def removed(db: Database) -> set[str]:
    return {remark for (remark,) in db.query("SELECT id FROM removed_remarks")}


def set_removed(db: Database, remark: str, gone: bool) -> None:
    if gone:
        db.query("INSERT OR IGNORE INTO removed_remarks VALUES (?)", remark)
    else:
        db.query("DELETE FROM removed_remarks WHERE id = ?", remark)


def last_made(db: Database) -> dict[str, int]:
    """The turn at which each remark was last made. Every remark made is one turn."""
    return dict(db.query("SELECT id, turn FROM made_remarks"))


def mark_made(db: Database, remark: str) -> None:
    db.query(
        "INSERT OR REPLACE INTO made_remarks"
        " SELECT ?, coalesce(max(turn), 0) + 1 FROM made_remarks",
        remark,
    )
