"""Play history 3, first part: people with permanent ids, and when each choice changed.

What was stored before this has 0 for the time at which it changed.
"""

import json
import os
import re
import sqlite3
from collections import defaultdict
from contextlib import suppress
from hashlib import sha256

from crib.core.errors import CribError
from crib.notation.text import MAX_NAME, clean_name
from crib.storage.schema import MigrationStep

_REBUILT = ("seats", "analyses", "errors", "practice", "player_settings", "daily")

_NEW_TABLES = (
    *(f"ALTER TABLE {table} RENAME TO old_{table}" for table in _REBUILT),
    # `same_as` is the id of whoever this person has turned out to be. `scouted_as` is the name
    # under which an older card history has their deals.
    """CREATE TABLE people (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        uid TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        folded TEXT NOT NULL,
        named INTEGER NOT NULL,
        plays_here INTEGER NOT NULL,
        same_as TEXT,
        same_changed INTEGER NOT NULL DEFAULT 0,
        scouted_as TEXT
    ) STRICT""",
    "CREATE INDEX people_by_name ON people (folded)",
    "CREATE INDEX people_merged ON people (same_as) WHERE same_as IS NOT NULL",
    """CREATE TABLE former_names (
        person INTEGER NOT NULL REFERENCES people,
        folded TEXT NOT NULL,
        PRIMARY KEY (person, folded)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX former_names_by_name ON former_names (folded)",
    # A computer has only a `name`, and a player or a visitor only a `person`. In a hall, a guest
    # has both: the name is the one that they have at that table. A vacant seat has no person.
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL CHECK (kind IN ('player', 'computer', 'visitor', 'guest')),
        person INTEGER REFERENCES people,
        name TEXT,
        PRIMARY KEY (game, seat)
    ) STRICT, WITHOUT ROWID""",
    "CREATE INDEX seats_by_person ON seats (person) WHERE person IS NOT NULL",
    """CREATE TABLE analyses (
        game INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        version TEXT NOT NULL,
        tosses INTEGER NOT NULL,
        toss_win REAL NOT NULL,
        toss_points REAL NOT NULL,
        plays INTEGER NOT NULL,
        play_win REAL NOT NULL,
        play_points REAL NOT NULL,
        PRIMARY KEY (game, seat)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE errors (
        game INTEGER NOT NULL REFERENCES games,
        move INTEGER NOT NULL,
        win REAL NOT NULL,
        points REAL NOT NULL,
        verdict TEXT NOT NULL,
        habit TEXT NOT NULL,
        puzzle INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        PRIMARY KEY (game, move)
    ) STRICT, WITHOUT ROWID""",
    # For a mistake, `game` is its game's uid and `puzzle` the move. Otherwise `game` is empty.
    """CREATE TABLE practice (
        person INTEGER NOT NULL REFERENCES people,
        game TEXT NOT NULL,
        puzzle TEXT NOT NULL,
        streak INTEGER NOT NULL,
        due INTEGER,
        changed INTEGER NOT NULL,
        PRIMARY KEY (person, game, puzzle)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE player_settings (
        person INTEGER NOT NULL REFERENCES people,
        name TEXT NOT NULL,
        value TEXT NOT NULL,
        changed INTEGER NOT NULL,
        PRIMARY KEY (person, name)
    ) STRICT, WITHOUT ROWID""",
    """CREATE TABLE daily (
        person INTEGER NOT NULL REFERENCES people,
        day INTEGER NOT NULL CHECK (day BETWEEN 1 AND 3652059),
        solved INTEGER NOT NULL,
        changed INTEGER NOT NULL,
        PRIMARY KEY (person, day)
    ) STRICT, WITHOUT ROWID""",
    "ALTER TABLE settings ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
    # A number that was only reserved has no uid.
    "ALTER TABLE deleted_games ADD COLUMN uid TEXT",
    "CREATE INDEX deleted_by_uid ON deleted_games (uid) WHERE uid IS NOT NULL",
    # A corrected game keeps its uid. `corrected_as` is the one that its new record would have had.
    "ALTER TABLE games ADD COLUMN corrected INTEGER",
    "ALTER TABLE games ADD COLUMN corrected_as TEXT",
    "CREATE INDEX games_corrected ON games (corrected_as) WHERE corrected_as IS NOT NULL",
    # The numbers of the deals in which a toss or a play had the coach's help, as a JSON list.
    "ALTER TABLE games ADD COLUMN helped_deals TEXT NOT NULL DEFAULT '[]'",
    "INSERT INTO seats SELECT game, seat, kind, NULL, name FROM old_seats WHERE kind = 'computer'",
)

_SEATED = """SELECT game, seat, uid, player, name FROM old_seats JOIN games ON games.id = game
    WHERE kind = ? ORDER BY game, seat"""


def _uid(*facts: object) -> str:
    """Return an id that every copy of the old file works out alike."""
    return sha256(ascii(("person", *facts)).encode()).hexdigest()[:16]


def _add(db: sqlite3.Connection, uid: str, name: str, player: int | None = None) -> int:
    """Add a person and return their number. An old `player` keeps theirs."""
    try:
        name = clean_name(name[:MAX_NAME])
    except CribError:  # It was stored, and could then be neither seen nor typed.
        name = "Someone"
    ((number,),) = db.execute(
        "INSERT INTO people (id, uid, name, folded, named, plays_here) VALUES (?, ?, ?, ?, 0, ?)"
        " RETURNING id",
        (player, uid, name, name.casefold(), player is not None),
    ).fetchall()
    return int(number)


def _uid_without_a_game(db: sqlite3.Connection, name: str) -> str:
    first = db.execute("SELECT uid FROM games ORDER BY id LIMIT 1").fetchall()
    return _uid(first[0][0], name.casefold()) if first else os.urandom(8).hex()


def _seat_players(db: sqlite3.Connection) -> None:
    uids: dict[int, str] = {}
    for _, seat, game_uid, player, _ in db.execute(_SEATED, ("player",)).fetchall():
        if player not in uids:
            uids[player] = _uid(game_uid, seat)
    for player, name, folded in db.execute("SELECT id, name, folded FROM players").fetchall():
        uid = uids.get(player) or _uid_without_a_game(db, name)
        _add(db, uid, name, player)
        db.execute("UPDATE people SET scouted_as = ? WHERE id = ?", (folded, player))
    db.execute(
        "INSERT INTO seats SELECT game, seat, kind, player, NULL FROM old_seats"
        " WHERE kind = 'player'"
    )
    for (name,) in db.execute("SELECT value FROM settings WHERE name = 'player'").fetchall():
        last = db.execute("SELECT uid FROM people WHERE scouted_as = ?", (name.casefold(),))
        found = last.fetchall()
        if found:
            db.execute("UPDATE settings SET value = ? WHERE name = 'player'", found[0])
        else:
            db.execute("DELETE FROM settings WHERE name = 'player'")


def _seat_visitors(db: sqlite3.Connection) -> None:
    numbers: dict[str, int] = {}
    for game, seat, game_uid, _, name in db.execute(_SEATED, ("visitor",)).fetchall():
        if name.casefold() not in numbers:
            numbers[name.casefold()] = _add(db, _uid(game_uid, seat), name)
        row = game, seat, numbers[name.casefold()]
        db.execute("INSERT INTO seats VALUES (?, ?, 'visitor', ?, NULL)", row)


def _merge_visitors_with_players(db: sqlite3.Connection) -> None:
    """Take a visitor for the player of the same name, unless a game would then count twice."""
    pairs = db.execute(
        """SELECT visitor.id, player.id, player.uid, player.folded
        FROM people AS visitor JOIN people AS player USING (folded)
        WHERE player.plays_here AND NOT visitor.plays_here"""
    ).fetchall()
    told_twice = _names_in_games_told_twice(db) if pairs else set()
    together = """SELECT 1 FROM seats AS one JOIN seats AS other USING (game)
        WHERE one.person = ? AND other.person = ?"""
    for visitor, player, uid, name in pairs:
        if name not in told_twice and not db.execute(together, (visitor, player)).fetchall():
            db.execute("UPDATE people SET same_as = ? WHERE id = ?", (uid, visitor))


def _names_in_games_told_twice(db: sqlite3.Connection) -> set[str]:
    """Return the visitors who have a game of their own like one that somebody else told of."""
    rows = db.execute(
        """SELECT games.id, mine.folded, theirs.folded, other.kind,
            date(games.started, 'localtime'), games.table_name, score, their_score
        FROM games JOIN seats AS own ON own.game = games.id AND own.kind = 'player'
        JOIN seats AS other ON other.game = games.id AND other.seat != own.seat
        JOIN people AS mine ON mine.id = own.person
        JOIN people AS theirs ON theirs.id = other.person
        LEFT JOIN (SELECT game, player, score, their_score FROM results) AS result
            ON result.game = games.id AND result.player = own.person"""
    ).fetchall()
    games = defaultdict(set)
    for game, mine, theirs, _, day, table, score, their_score in rows:
        games[mine, theirs, day, table, score, their_score].add(game)
    return {
        theirs
        for game, mine, theirs, kind, day, table, score, their_score in rows
        if kind == "visitor" and games[theirs, mine, day, table, their_score, score] - {game}
    }


def _move_practice(db: sqlite3.Connection) -> None:
    for player, puzzle, streak, due in db.execute("SELECT * FROM old_practice").fetchall():
        row = player, "", puzzle, streak, due
        if mistake := re.fullmatch(r"GAME-(\d+)-(\d+)", puzzle):
            if (game_uid := _game_uid(db, int(mistake[1]))) is None:
                continue
            row = player, game_uid, mistake[2], streak, due
        db.execute("INSERT INTO practice VALUES (?, ?, ?, ?, ?, 0)", row)


def _move_plans(db: sqlite3.Connection) -> None:
    """Have each game that waits to start name its company and any duplicate by id."""
    query = "SELECT * FROM old_player_settings WHERE name GLOB 'next *' AND value != ''"
    for player, key, text in db.execute(query).fetchall():
        with suppress(ValueError):  # One that cannot be read could not be played either.
            plan = json.loads(text)
            if plan.get("duplicate"):
                plan["duplicate"] = _game_uid(db, plan["duplicate"])
                if plan["duplicate"] is None:
                    continue
            company = sorted(_company_uid(db, n) for n in json.loads(key.removeprefix("next ")))
            row = player, f"next {json.dumps(company)}", json.dumps(plan)
            db.execute("INSERT OR IGNORE INTO player_settings VALUES (?, ?, ?, 0)", row)


def _company_uid(db: sqlite3.Connection, folded: str) -> str:
    """Return the id of somebody in a plan, who need not have played yet."""
    query = "SELECT uid FROM people WHERE folded = ? ORDER BY id"
    if found := db.execute(query, (folded,)).fetchall():
        return str(found[0][0])
    uid = _uid_without_a_game(db, folded)
    number = _add(db, uid, folded[:1].upper() + folded[1:])
    db.execute("UPDATE people SET plays_here = 1 WHERE id = ?", (number,))
    return uid


def _game_uid(db: sqlite3.Connection, number: int) -> str | None:
    found = db.execute("SELECT uid FROM games WHERE id = ?", (number,)).fetchall()
    return found[0][0] if found else None


def _seat_guests(db: sqlite3.Connection) -> None:
    """Make one person of each player of each guest, so that two of one name stay two."""
    numbers: dict[object, int] = {}
    for game, seat, game_uid, _, name in db.execute(_SEATED, ("visitor",)).fetchall():
        query = "SELECT holding, guest, player FROM chairs WHERE game = ? AND seat = ?"
        chair = db.execute(query, (game, seat)).fetchall()
        person = None
        if not chair or chair[0][0] != "vacant":
            who = chair[0][1:] if chair else (game_uid, seat)  # A guest who left has no chair.
            if who not in numbers:
                numbers[who] = _add(db, _uid(game_uid, seat), name)
            person = numbers[who]
        db.execute("INSERT INTO seats VALUES (?, ?, 'guest', ?, ?)", (game, seat, person, name))


_DROP_OLD = tuple(f"DROP TABLE old_{table}" for table in _REBUILT)

PEOPLE: tuple[MigrationStep, ...] = (
    *_NEW_TABLES,
    _seat_players,
    _seat_visitors,
    _merge_visitors_with_players,
    """INSERT INTO analyses SELECT game, seat, assisted, version,
        tosses, toss_win, toss_points, plays, play_win, play_points
        FROM old_analyses JOIN old_seats USING (game, player)""",
    """INSERT INTO errors SELECT game, move, win, points, verdict, habit, puzzle, seat
        FROM old_errors JOIN old_seats USING (game, player)""",
    "INSERT INTO daily SELECT *, 0 FROM old_daily",
    "INSERT INTO player_settings SELECT *, 0 FROM old_player_settings WHERE name NOT GLOB 'next *'",
    _move_practice,
    _move_plans,
    *_DROP_OLD,
)

HALL_PEOPLE: tuple[MigrationStep, ...] = (*_NEW_TABLES, _seat_guests, *_DROP_OLD)
"""A hall has no players of its own, and so no settings, practice or analysis."""
