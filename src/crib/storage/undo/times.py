"""When each fact changed, which decides whose fact wins when two folders are joined.

Undoing a correction is itself a change, and a later one, since another device may have heard of the
correction. Undoing an import is not: it only takes back what was heard.
"""

from crib.storage.database import Database
from crib.storage.ticks import ticks_now
from crib.storage.undo.tables import Row

CORRECTION = "correction"
"""The kind of change that a correction is, in the log of changes."""

_TIMES = {"people": ("named", "same_changed"), "games": ("corrected",)}
"""The columns that say when something that can be corrected last changed, by table."""


def without_times(table: str, row: Row) -> Row:
    """Return what a row says, apart from when it came to say so."""
    return {column: value for column, value in row.items() if column not in _TIMES.get(table, ())}


def later_times(table: str, old: Row, present: Row) -> Row:
    """Return a new time for each fact in a row that is going back to its `old` values."""
    return {
        column: max(ticks_now(), (present[column] or 0) + 1)
        for column in _TIMES.get(table, ())
        if column in old and old[column] != present[column]
    }


def keep_label(db: Database, number: int, named: int) -> None:
    """Keep a person ahead of the namesakes who came after them, when they were `named`.

    Otherwise a name that has just been taken back would make them "Bob (2)".
    """
    query = "SELECT folded, named FROM people WHERE id = ?"
    ((folded, latest),) = db.query(query, number)
    query = """SELECT id FROM people WHERE folded = ? AND same_as ISNULL AND (named, id) > (?, ?)
        ORDER BY named, id"""
    followers = [other for (other,) in db.query(query, folded, named, number) if other != number]
    db.many(
        "UPDATE people SET named = max(named, ?) WHERE id = ?",
        [(latest + place, other) for place, other in enumerate(followers, 1)],
    )
