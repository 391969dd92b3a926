"""What a hall keeps in order to tell guests of their turn by Web Push."""

PUSH = (
    "CREATE TABLE push_key (id INTEGER PRIMARY KEY CHECK (id = 1), pem TEXT NOT NULL) STRICT",
    # `device` is the hash of a cookie, so the subscription goes when that device is signed out.
    """CREATE TABLE push_subscriptions (
        device BLOB NOT NULL UNIQUE
            REFERENCES guest_keys (hash) ON DELETE CASCADE ON UPDATE CASCADE,
        guest INTEGER NOT NULL REFERENCES guests ON DELETE CASCADE,
        endpoint TEXT NOT NULL UNIQUE,
        p256dh TEXT NOT NULL,
        auth TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX push_subscriptions_by_guest ON push_subscriptions (guest)",
    """CREATE TABLE told_waits (
        guest INTEGER NOT NULL REFERENCES guests ON DELETE CASCADE,
        game INTEGER NOT NULL REFERENCES games,
        PRIMARY KEY (guest, game)
    ) STRICT, WITHOUT ROWID""",
)
