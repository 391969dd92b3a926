"""Live tables, who left a game, and what people by link say and are told."""

import json
import sqlite3
import time

from crib.core.rules import TABLES
from crib.storage.schema import MigrationStep


def _find_resignations(db: sqlite3.Connection) -> None:
    """Mark the games for two that were resigned. No other game that Crib dealt ends in a skip."""
    rows = db.execute(
        """SELECT id, table_name,
            (SELECT action FROM moves WHERE game = games.id ORDER BY number DESC LIMIT 1) AS last
        FROM games WHERE status = 'finished' AND seed IS NOT NULL AND last GLOB 'skip *'"""
    )
    for game, table, last in rows.fetchall():
        rules = TABLES.get(table)
        if rules and rules.seats == 2:
            first_went_out = last.startswith(f"skip [[{rules.target},")
            loser = 1 - rules.winner(0 if first_went_out else 1)
            departures = json.dumps([[loser, "resigned", "", []]])
            db.execute("UPDATE games SET departures = ? WHERE id = ?", (departures, game))


def _start_the_clocks(db: sqlite3.Connection) -> None:
    """Count every wait from now, since nothing says when a game last moved."""
    db.execute("UPDATE games SET moved = ? WHERE status = 'playing'", (time.time(),))


_COLUMNS = (
    "ALTER TABLE games ADD COLUMN live INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE games ADD COLUMN departures TEXT",
)

PLAY_COMPANY: tuple[MigrationStep, ...] = (*_COLUMNS, _find_resignations)

HALL_COMPANY: tuple[MigrationStep, ...] = (
    *_COLUMNS,
    """UPDATE games SET departures = (
        SELECT json_group_array(json_array(seat, holding, '', json_array())) FROM chairs
        WHERE game = games.id AND holding IN ('resigned', 'replaced'))
    WHERE id IN (SELECT game FROM chairs WHERE holding IN ('resigned', 'replaced'))""",
    "ALTER TABLE games ADD COLUMN moved REAL",
    _start_the_clocks,
    # `moves` is how many had been made. `sent` is in seconds since 1970, as `moved` is.
    """CREATE TABLE table_talk (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        moves INTEGER NOT NULL,
        sent REAL NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) STRICT, WITHOUT ROWID""",
    "INSERT INTO table_talk SELECT game, seat + 1, seat, 0, 0, remark FROM chairs WHERE remarks",
    "ALTER TABLE chairs DROP COLUMN remark",
    "ALTER TABLE chairs DROP COLUMN remarks",
    # `game` is no foreign key, since a guest may come back after the table is cleared away.
    """CREATE TABLE guest_news (
        guest INTEGER NOT NULL REFERENCES guests ON DELETE CASCADE,
        game INTEGER NOT NULL,
        words TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX news_by_guest ON guest_news (guest, game)",
)
