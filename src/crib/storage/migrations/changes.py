"""The log of changes that can be undone, and what a folder knows of its backups."""

CHANGES = (
    # AUTOINCREMENT: a page that still lists an old change must not undo another by its number.
    # A change too long for one transaction has a row for each. The later are `part_of` the first.
    """CREATE TABLE changes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        label TEXT NOT NULL,
        made TEXT NOT NULL,
        last_game INTEGER NOT NULL,
        other_rows BLOB NOT NULL,
        part_of INTEGER
    ) STRICT""",
    # `number` is no foreign key, since the game may be gone.
    """CREATE TABLE changed_games (
        change INTEGER NOT NULL REFERENCES changes,
        number INTEGER NOT NULL,
        digest BLOB,
        old_rows BLOB,
        old_moves BLOB,
        PRIMARY KEY (change, number)
    ) STRICT""",
    # Each of these has one row at most.
    "CREATE TABLE last_backup (made TEXT NOT NULL) STRICT",
    "CREATE TABLE last_restore (last_game INTEGER NOT NULL, version INTEGER NOT NULL) STRICT",
)
