"""The card history."""

CARDS_1 = (
    """CREATE TABLE situations (
        situation INTEGER PRIMARY KEY,
        seen INTEGER NOT NULL CHECK (seen > 0),
        missed INTEGER NOT NULL,
        favoured INTEGER NOT NULL
    ) STRICT""",
    """CREATE TABLE lessons (
        game TEXT NOT NULL,
        deal INTEGER NOT NULL,
        PRIMARY KEY (game, deal)
    ) STRICT, WITHOUT ROWID""",
)

CARDS_2 = (
    # No number is used twice, so a window can tell whether what it has read was since forgotten.
    """CREATE TABLE scouted (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        seat INTEGER NOT NULL CHECK (seat IN (0, 1)),
        deal TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX scouted_by_player ON scouted (player, id)",
)
