"""When the last backup was made, and how much has been played since."""

from datetime import datetime

from crib.storage.database import Database


def note_backup(db: Database, made: datetime) -> None:
    with db.transaction():
        db.query("DELETE FROM last_backup")
        db.query("INSERT INTO last_backup VALUES (?)", made.isoformat())


def last_backup(db: Database) -> str | None:
    """Return when the last backup was made, in ISO 8601, or None if there has been none."""
    rows = db.query("SELECT made FROM last_backup")
    return rows[0][0] if rows else None


def games_since_backup(db: Database) -> int:
    """Return how many games have ended since the last backup or, if there has been none, in all."""
    if (made := last_backup(db)) is None:
        # SQLite counts a whole table without reading its rows.
        query = "SELECT (SELECT count(*) FROM games) - count(*) FROM games WHERE ended IS NULL"
        return int(db.query(query)[0][0])
    # The first test is for the index. A time may be written in any zone, so it allows a day more.
    query = """SELECT count(*) FROM games
        WHERE ended > date(?1, '-1 day') AND julianday(ended) > julianday(?1)"""
    return int(db.query(query, made)[0][0])
