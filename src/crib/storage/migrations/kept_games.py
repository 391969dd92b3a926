"""Play history 3 and the hall: games with real cards, whose score is being kept."""

# They refer to no other table, so people and games can be changed without regard to them.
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
    "CREATE TABLE given_up_games (uid TEXT PRIMARY KEY, taps INTEGER NOT NULL) STRICT",
)
