"""What a hall keeps so that a guest can get back in."""

ACCESS = (
    # One row. The id names the host's cookie, and the address is where it last ran.
    "CREATE TABLE host (id TEXT, address TEXT) STRICT",
    "INSERT INTO host VALUES (NULL, NULL)",
    """CREATE TABLE guest_visits (
        guest INTEGER PRIMARY KEY REFERENCES guests ON DELETE CASCADE,
        latest TEXT NOT NULL
    ) STRICT""",
    """CREATE TABLE join_attempts (
        hash BLOB NOT NULL UNIQUE,
        guest INTEGER PRIMARY KEY REFERENCES guests ON DELETE CASCADE,
        expires INTEGER NOT NULL
    ) STRICT""",
    # When a guest's cookies or link last changed. A row outlasts its guest, for a restore to see.
    """CREATE TABLE key_changes (
        guest INTEGER PRIMARY KEY,
        joined TEXT NOT NULL,
        changed INTEGER NOT NULL
    ) STRICT""",
    # An invitation with a seat lets somebody back into that seat.
    "ALTER TABLE invitations ADD COLUMN seat INTEGER",
    "ALTER TABLE invitations ADD COLUMN from_seat INTEGER",
    # `guest`, `player` and `uid` say who had the seat until then.
    """CREATE TABLE seat_moves (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        let_in_by TEXT NOT NULL,
        guest INTEGER REFERENCES guests ON DELETE SET NULL,
        player INTEGER,
        uid TEXT NOT NULL,
        PRIMARY KEY (game, seat, deal)
    ) STRICT""",
    "CREATE INDEX seat_moves_by_guest ON seat_moves (guest)",
)
