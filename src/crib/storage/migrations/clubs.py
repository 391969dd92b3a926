"""Play history 3 and the hall: clubs, their people, their nights and who played whom."""

CLUBS = (
    """CREATE TABLE clubs (
        uid TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        games INTEGER NOT NULL,
        qualifying INTEGER NOT NULL,
        earns_game_points INTEGER NOT NULL,
        make_up INTEGER NOT NULL,
        plus_points INTEGER NOT NULL,
        guests_in_season INTEGER NOT NULL,
        changed INTEGER NOT NULL
    ) STRICT""",
    """CREATE TABLE club_people (
        club TEXT NOT NULL REFERENCES clubs,
        person INTEGER NOT NULL REFERENCES people,
        standing TEXT NOT NULL CHECK (standing IN ('member', 'guest', 'gone', 'gone guest')),
        changed INTEGER NOT NULL,
        PRIMARY KEY (club, person)
    ) STRICT""",
    """CREATE TABLE club_nights (
        uid TEXT PRIMARY KEY,
        club TEXT NOT NULL REFERENCES clubs,
        day TEXT NOT NULL,
        games INTEGER NOT NULL,
        playing INTEGER NOT NULL,
        changed INTEGER NOT NULL,
        UNIQUE (club, day)
    ) STRICT""",
    """CREATE TABLE night_people (
        night TEXT NOT NULL REFERENCES club_nights,
        person INTEGER NOT NULL REFERENCES people,
        here INTEGER NOT NULL,
        changed INTEGER NOT NULL,
        PRIMARY KEY (night, person)
    ) STRICT""",
    # `game` is the uid that the table's game has, or will have once it has a result.
    # A row with no `other` is somebody who sits out.
    """CREATE TABLE night_tables (
        game TEXT PRIMARY KEY,
        night TEXT NOT NULL REFERENCES club_nights,
        number INTEGER NOT NULL,
        place INTEGER NOT NULL,
        one INTEGER NOT NULL REFERENCES people,
        other INTEGER REFERENCES people,
        uncounted INTEGER REFERENCES people,
        one_spread INTEGER,
        other_spread INTEGER,
        changed INTEGER NOT NULL
    ) STRICT""",
    # The uids of deleted clubs and nights, so that a backup does not bring them back.
    "CREATE TABLE deleted_clubs (uid TEXT PRIMARY KEY) STRICT",
    "CREATE INDEX night_tables_in_order ON night_tables (night, number, place)",
)
