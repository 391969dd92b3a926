"""Play history 1: one player and one opponent in each game."""

PLAY_1 = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT",
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        folded TEXT NOT NULL UNIQUE
    ) STRICT""",
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        uid TEXT NOT NULL UNIQUE,
        player INTEGER NOT NULL REFERENCES players,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        seat INTEGER NOT NULL,
        seed TEXT,
        started TEXT NOT NULL,
        ended TEXT,
        status TEXT NOT NULL CHECK (status IN ('playing', 'finished', 'abandoned')),
        assisted INTEGER NOT NULL,
        taught INTEGER NOT NULL,
        counting TEXT NOT NULL,
        match_uid TEXT,
        match_place TEXT,
        replay TEXT
    ) STRICT""",
    "CREATE INDEX games_by_player ON games (player, id)",
    "CREATE UNIQUE INDEX games_in_play ON games (player) WHERE status = 'playing'",
    "CREATE INDEX games_to_teach ON games (id) WHERE NOT taught",
    "CREATE INDEX games_by_match ON games (player, match_uid) WHERE match_uid IS NOT NULL",
    """CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        action TEXT NOT NULL,
        reasons TEXT,
        remark TEXT,
        PRIMARY KEY (game, number)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE open_matches (
        player INTEGER PRIMARY KEY REFERENCES players,
        uid TEXT NOT NULL
    ) STRICT""",
    # The key is the order of play, so that streaks are read without a sort.
    """CREATE TABLE results (
        player INTEGER NOT NULL REFERENCES players,
        ended INTEGER NOT NULL,
        started INTEGER NOT NULL,
        game INTEGER NOT NULL REFERENCES games,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        won INTEGER NOT NULL CHECK (won IN (0, 1)),
        score INTEGER NOT NULL,
        their_score INTEGER NOT NULL,
        skunk INTEGER NOT NULL,
        PRIMARY KEY (player, ended, started, game)
    ) STRICT, WITHOUT ROWID""",
    """CREATE INDEX results_by_opponent
        ON results (player, opponent, ended, started, game, table_name, won)""",
    """CREATE INDEX results_by_shame
        ON results (skunk, abs(score - their_score), ended, started, game) WHERE skunk > 0""",
    """CREATE TABLE totals (
        player INTEGER NOT NULL REFERENCES players,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        name TEXT NOT NULL,
        total INTEGER NOT NULL,
        PRIMARY KEY (player, opponent, table_name, name)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE best_hands (
        player INTEGER NOT NULL REFERENCES players,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        points INTEGER NOT NULL,
        cards TEXT NOT NULL,
        crib INTEGER NOT NULL,
        ended INTEGER NOT NULL,
        game INTEGER NOT NULL REFERENCES games,
        PRIMARY KEY (player, opponent, table_name)
    ) STRICT, WITHOUT ROWID""",
    # The key is the order of play, so that the latest games are read without a sort.
    """CREATE TABLE analyses (
        player INTEGER NOT NULL REFERENCES players,
        ended INTEGER NOT NULL,
        game INTEGER NOT NULL UNIQUE REFERENCES games,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        assisted INTEGER NOT NULL,
        version TEXT NOT NULL,
        tosses INTEGER NOT NULL,
        toss_win REAL NOT NULL,
        toss_points REAL NOT NULL,
        plays INTEGER NOT NULL,
        play_win REAL NOT NULL,
        play_points REAL NOT NULL,
        PRIMARY KEY (player, ended, game)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE analysis_totals (
        player INTEGER NOT NULL REFERENCES players,
        opponent TEXT NOT NULL,
        table_name TEXT NOT NULL,
        games INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        tosses INTEGER NOT NULL,
        toss_win REAL NOT NULL,
        toss_points REAL NOT NULL,
        plays INTEGER NOT NULL,
        play_win REAL NOT NULL,
        play_points REAL NOT NULL,
        PRIMARY KEY (player, opponent, table_name)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE errors (
        game INTEGER NOT NULL REFERENCES games,
        move INTEGER NOT NULL,
        win REAL NOT NULL,
        points REAL NOT NULL,
        verdict TEXT NOT NULL,
        habit TEXT NOT NULL,
        PRIMARY KEY (game, move)
    ) STRICT, WITHOUT ROWID""",
    # AUTOINCREMENT: the number in a remark's id is never given to another.
    """CREATE TABLE own_remarks (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        occasion TEXT NOT NULL,
        text TEXT NOT NULL
    ) STRICT""",
    "CREATE TABLE edited_remarks (id TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT, WITHOUT ROWID",
    "CREATE TABLE removed_remarks (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID",
    "CREATE TABLE made_remarks (id TEXT PRIMARY KEY, turn INTEGER NOT NULL) STRICT, WITHOUT ROWID",
    """CREATE TABLE practice (
        player INTEGER NOT NULL REFERENCES players,
        puzzle TEXT NOT NULL,
        streak INTEGER NOT NULL,
        due INTEGER,
        PRIMARY KEY (player, puzzle)
    ) STRICT, WITHOUT ROWID""",
)
