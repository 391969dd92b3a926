"""What joining two data folders needs to know of remarks and learning."""

import sqlite3
from hashlib import sha256

from crib.storage.schema import MigrationStep


def _move_own_remarks(connection: sqlite3.Connection) -> None:
    """Give each of the players' remarks an id that two copies of one folder work out alike."""
    rows = connection.execute(
        """SELECT number, occasion, text, 'own-' || number IN removed_remarks
        FROM own_remarks ORDER BY number"""
    ).fetchall()
    taken = set[str]()
    for number, occasion, text, removed in rows:
        uid = sha256(ascii((occasion, text)).encode()).hexdigest()[:16]
        if uid in taken:
            uid = f"{uid}{number}"
        taken.add(uid)
        connection.execute(
            "INSERT INTO remarks VALUES (?, ?, ?, ?, ?, 0)",
            (uid, number, occasion, text, "removed" if removed else "in use"),
        )


def _note_old_learning(connection: sqlite3.Connection) -> None:
    """Name what the file has learned so far, in which training and lessons are mixed."""
    digest, empty = sha256(), True
    for row in connection.execute("SELECT * FROM situations ORDER BY situation"):
        digest.update(ascii(row).encode())
        empty = False
    if not empty:
        connection.execute("INSERT INTO old_learning VALUES (?)", (digest.hexdigest()[:16],))


PLAY_FACTS: tuple[MigrationStep, ...] = (
    # A built-in remark has no `number` or `occasion`, and has a `text` only if it is reworded.
    """CREATE TABLE remarks (
        uid TEXT PRIMARY KEY,
        number INTEGER UNIQUE,
        occasion TEXT,
        text TEXT,
        state TEXT NOT NULL CHECK (state IN ('in use', 'removed', 'deleted')),
        changed INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID""",
    _move_own_remarks,
    """INSERT INTO remarks
        SELECT id, NULL, NULL, text, iif(id IN removed_remarks, 'removed', 'in use'), 0
        FROM (SELECT id FROM edited_remarks UNION SELECT id FROM removed_remarks)
            LEFT JOIN edited_remarks USING (id)
        WHERE id NOT GLOB 'own-*'""",
    # If the last of the players' own was deleted, its number is still never given to another.
    """INSERT OR IGNORE INTO remarks SELECT 'deleted', seq, NULL, NULL, 'deleted', 0
        FROM sqlite_sequence WHERE name = 'own_remarks'""",
    *(f"DROP TABLE {kind}_remarks" for kind in ("own", "edited", "removed")),
)

CARD_FACTS: tuple[MigrationStep, ...] = (
    """CREATE TABLE training_runs (
        uid TEXT PRIMARY KEY,
        started INTEGER NOT NULL,
        saves INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID""",
    # Each run's share of `situations`, which has the whole and is all that a look-up reads.
    """CREATE TABLE trained (
        run TEXT NOT NULL,
        situation INTEGER NOT NULL,
        seen INTEGER NOT NULL CHECK (seen > 0),
        missed INTEGER NOT NULL,
        favoured INTEGER NOT NULL,
        PRIMARY KEY (run, situation)
    ) STRICT, WITHOUT ROWID""",
    "CREATE TABLE old_learning (digest TEXT PRIMARY KEY) STRICT, WITHOUT ROWID",
    _note_old_learning,
    # `subject` is empty for a reset, or else the uid of a person whose habits were forgotten.
    """CREATE TABLE forgettings (
        subject TEXT PRIMARY KEY,
        forgotten INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID""",
)
