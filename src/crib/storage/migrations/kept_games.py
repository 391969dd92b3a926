"""Play history 3 and the hall: games with real cards, whose score is being kept."""

# It refers to no other table, so people and games can be changed without regard to it.
KEPT_GAMES = (
    """CREATE TABLE kept_games (
        uid TEXT PRIMARY KEY,
        table_name TEXT NOT NULL,
        people TEXT NOT NULL,
        dealer INTEGER NOT NULL,
        taps TEXT NOT NULL,
        started TEXT NOT NULL,
        ended TEXT,
        filed_as TEXT
    ) STRICT""",
)
