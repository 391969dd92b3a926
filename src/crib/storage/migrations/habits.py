"""Play history 3 and the hall: the choices in each analysed game that put a habit to the test."""

# They are apart from `analyses`, all of which a career adds up, so as to keep its rows short.
HABITS = (
    """CREATE TABLE occasions (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        found TEXT NOT NULL,
        PRIMARY KEY (game, seat)
    ) STRICT""",
)
