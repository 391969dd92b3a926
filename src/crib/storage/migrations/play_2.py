"""Play history 2: seats, setups, versions of games, and each player's own settings."""

PLAY_2 = (
    # A seat has a `player` with a career here, or else the `name` of a computer or a visitor.
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL CHECK (kind IN ('player', 'computer', 'visitor')),
        player INTEGER REFERENCES players,
        name TEXT,
        PRIMARY KEY (game, seat)
    ) STRICT, WITHOUT ROWID""",
    "INSERT INTO seats SELECT id, seat, 'player', player, NULL FROM games",
    """INSERT INTO seats
        SELECT id, place, iif(computer, 'computer', 'visitor'), NULL,
            iif(computer AND place = (seat + 2) % 4 AND size = 4, 'expert', opponent)
        FROM (SELECT *, opponent IN ('novice', 'classic', 'club', 'expert', 'random') AS computer,
            CASE table_name WHEN 'partners' THEN 4 WHEN 'three' THEN 3 ELSE 2 END AS size
            FROM games)
        JOIN (SELECT value AS place FROM json_each('[0, 1, 2, 3]'))
        WHERE place < size AND place != seat""",
    *(f"DROP INDEX games_{name}" for name in ("by_player", "in_play", "by_match")),
    *(f"ALTER TABLE games DROP COLUMN {name}" for name in ("player", "opponent", "seat")),
    "ALTER TABLE games ADD COLUMN scores TEXT",
    "ALTER TABLE games ADD COLUMN opening TEXT",
    "ALTER TABLE games ADD COLUMN hints INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE games ADD COLUMN version INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE games ADD COLUMN taken_back INTEGER NOT NULL DEFAULT 0",
    "UPDATE games SET version = (SELECT count(*) FROM moves WHERE game = games.id)",
    # SQLite cannot change a column's check, only replace the column.
    "ALTER TABLE games RENAME COLUMN status TO old_status",
    """ALTER TABLE games ADD COLUMN status TEXT NOT NULL DEFAULT 'playing'
        CHECK (status IN ('playing', 'finished', 'abandoned', 'partial'))""",
    "UPDATE games SET status = old_status",
    "ALTER TABLE games DROP COLUMN old_status",
    "CREATE INDEX games_in_play ON games (id) WHERE status = 'playing'",
    "CREATE INDEX games_by_match ON games (match_uid) WHERE match_uid IS NOT NULL",
    "CREATE TABLE matches_in_play (uid TEXT PRIMARY KEY) STRICT, WITHOUT ROWID",
    "INSERT OR IGNORE INTO matches_in_play SELECT uid FROM open_matches",
    "DROP TABLE open_matches",
    # These calls of muggins were made when naming too many earned nothing.
    "UPDATE moves SET action = action || ' strict' WHERE action GLOB 'call ? [1-9]*'",
    # A match of three turns on all three scores: a JSON list, the player's first.
    "ALTER TABLE results ADD COLUMN three_scores TEXT",
    # Each person at a table has an analysis of their own.
    "ALTER TABLE analyses RENAME TO old_analyses",
    """CREATE TABLE analyses (
        player INTEGER NOT NULL REFERENCES players,
        ended INTEGER NOT NULL,
        game INTEGER NOT NULL REFERENCES games,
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
        PRIMARY KEY (player, ended, game),
        UNIQUE (game, player)
    ) STRICT, WITHOUT ROWID""",
    "INSERT INTO analyses SELECT * FROM old_analyses",
    "DROP TABLE old_analyses",
    "ALTER TABLE errors ADD COLUMN player INTEGER REFERENCES players",
    "UPDATE errors SET player = (SELECT player FROM analyses WHERE game = errors.game)",
    # A puzzle shows every suit, so it is made only where they were all noted.
    "ALTER TABLE errors ADD COLUMN puzzle INTEGER NOT NULL DEFAULT 1",
    # Games in bare ranks were graded on their supposed suits, and must be graded again.
    """UPDATE analyses SET (version, tosses, toss_win, toss_points, plays, play_win, play_points)
        = ('', 0, 0, 0, 0, 0, 0)
        WHERE EXISTS
            (SELECT 1 FROM moves WHERE game = analyses.game AND action GLOB 'deal *~?*')""",
    "DELETE FROM errors WHERE game IN (SELECT game FROM analyses WHERE version = '')",
    """DELETE FROM practice WHERE EXISTS
        (SELECT 1 FROM analyses WHERE version = '' AND puzzle GLOB 'GAME-' || game || '-*')""",
    """UPDATE analysis_totals AS t SET (tosses, toss_win, toss_points, plays, play_win, play_points)
        = (SELECT sum(tosses), sum(toss_win), sum(toss_points),
                sum(plays), sum(play_win), sum(play_points)
            FROM analyses
            WHERE (player, opponent, table_name) = (t.player, t.opponent, t.table_name))
        WHERE (player, opponent, table_name) IN
            (SELECT player, opponent, table_name FROM analyses WHERE version = '')""",
    """CREATE TABLE player_settings (
        player INTEGER NOT NULL REFERENCES players,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        PRIMARY KEY (player, name)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE daily (
        player INTEGER NOT NULL REFERENCES players,
        day INTEGER NOT NULL CHECK (day BETWEEN 1 AND 3652059),
        solved INTEGER NOT NULL,
        PRIMARY KEY (player, day)
    ) STRICT, WITHOUT ROWID""",
    # A window may still show a deleted game, so its number is never given to another.
    "CREATE TABLE deleted_games (id INTEGER PRIMARY KEY) STRICT",
)
