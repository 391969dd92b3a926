"""What a host's hall adds to a play history."""

HALL_1 = (
    # AUTOINCREMENT: a guest's number names their folder, and is never given to another.
    "CREATE TABLE guests (id INTEGER PRIMARY KEY AUTOINCREMENT, joined TEXT NOT NULL) STRICT",
    """CREATE TABLE guest_keys (
        hash BLOB NOT NULL UNIQUE,
        guest INTEGER NOT NULL REFERENCES guests,
        kind TEXT NOT NULL CHECK (kind IN ('cookie', 'link'))
    ) STRICT""",
    "CREATE INDEX keys_by_guest ON guest_keys (guest)",
    """CREATE TABLE invitations (
        hash BLOB NOT NULL UNIQUE,
        game INTEGER NOT NULL REFERENCES games,
        expires INTEGER NOT NULL
    ) STRICT""",
    "CREATE INDEX invitations_by_game ON invitations (game)",
    """CREATE TABLE chairs (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        holding TEXT NOT NULL
            CHECK (holding IN ('vacant', 'offered', 'seated', 'resigned', 'replaced')),
        guest INTEGER REFERENCES guests,
        player INTEGER,
        read INTEGER NOT NULL,
        muted INTEGER NOT NULL,
        remark TEXT NOT NULL,
        remarks INTEGER NOT NULL,
        filed INTEGER NOT NULL,
        next INTEGER,
        PRIMARY KEY (game, seat)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX chairs_by_guest ON chairs (guest, game)",
)

GUEST_PEOPLE = (
    # `own` is the person's id in the guest's folder, and `uid` the one that other guests know.
    """CREATE TABLE guest_people (
        guest INTEGER NOT NULL REFERENCES guests,
        own TEXT NOT NULL,
        uid TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        named INTEGER NOT NULL,
        UNIQUE (guest, own)
    ) STRICT""",
    # Their folders are other files, so `features/friends/old_hosts.py` does that part.
    "CREATE TABLE guests_to_sort_out (guest INTEGER PRIMARY KEY REFERENCES guests) STRICT",
    "INSERT INTO guests_to_sort_out SELECT id FROM guests",
)

FRIENDSHIPS = (
    # A row outlasts its game, and its friend too, who is then known to have left.
    """CREATE TABLE friendships (
        person TEXT NOT NULL REFERENCES guest_people (uid),
        friend TEXT NOT NULL,
        game INTEGER NOT NULL,
        ended INTEGER NOT NULL,
        table_name TEXT NOT NULL,
        counting TEXT NOT NULL,
        match_length TEXT,
        live INTEGER NOT NULL,
        seats TEXT NOT NULL,
        muted INTEGER NOT NULL,
        declined INTEGER,
        PRIMARY KEY (person, friend)
    ) STRICT, WITHOUT ROWID""",
)
