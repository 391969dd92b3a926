"""Stored games: who played, and every action in order."""

import json
import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from crib.core.actions import Action
from crib.core.duplicate import Replay
from crib.core.errors import CribError
from crib.core.game import Game, Step
from crib.core.match import Place
from crib.core.rules import Counting, Rules, rules_for
from crib.notation.actions import read_action, write_action
from crib.notation.match import read_place, read_replay, write_place, write_replay
from crib.storage.database import Database

TABLES = (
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
)

_SELECT = """SELECT games.id, uid, name, opponent, table_name, seat, seed, started, ended, status,
    assisted, counting, match_place, replay FROM games JOIN players ON players.id = player"""


class GameMovedOnError(CribError):
    """Another window has already taken this turn."""


class Status(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    """The game's number in this file."""
    uid: str
    """Its name everywhere else."""
    player: str
    opponent: str
    """A name on the roster or, in an imported game, a person's: never spelt as one of those."""
    table: str
    seat: int
    """The player's seat."""
    seed: int | None
    started: datetime
    ended: datetime | None
    status: Status
    assisted: bool
    counting: str = Counting.AUTO.value
    match: Place | None = None
    replay: Replay | None = None

    @property
    def rules(self) -> Rules:
        return rules_for(self.table, self.counting)


@dataclass(frozen=True, slots=True)
class Move:
    action: Action
    reasons: dict[str, Any] | None = None
    """Why the computer chose it. They are kept because the card history moves on."""
    remark: str | None = None


def now() -> datetime:
    return datetime.now(UTC)


def new_uid() -> str:
    return os.urandom(8).hex()


def player_id(db: Database, name: str) -> int | None:
    """Names that differ only in case are one player."""
    rows = db.query("SELECT id FROM players WHERE folded = ?", name.casefold())
    return rows[0][0] if rows else None


def player_names(db: Database) -> list[str]:
    return [name for (name,) in db.query("SELECT name FROM players ORDER BY folded")]


def add_player(db: Database, name: str) -> str:
    """Add a player if new. Returns the name as it was first spelt."""
    with db.transaction():
        db.query("INSERT OR IGNORE INTO players VALUES (NULL, ?, ?)", name, name.casefold())
        return str(db.query("SELECT name FROM players WHERE folded = ?", name.casefold())[0][0])


def add_game(
    db: Database,
    *,
    player: str,
    opponent: str,
    seed: int,
    table: str = "standard",
    counting: str = Counting.AUTO.value,
    seat: int = 0,
    match: Place | None = None,
    replay: Replay | None = None,
) -> StoredGame:
    with db.transaction():
        add_player(db, player)
        db.query(
            "INSERT INTO games"
            " VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, 'playing', 0, 0, ?, ?, ?, ?)",
            *(new_uid(), player_id(db, player), opponent, table, seat, str(seed)),
            *(now().isoformat(), counting, *_occasion(match, replay)),
        )
        return find_games(db, "games.id = last_insert_rowid()")[0]


def add_ended_game(db: Database, game: StoredGame, actions: str) -> StoredGame:
    """Store a game that was played elsewhere, under a new number. It has nothing to teach.

    `actions` come from `pack_actions`, so that a long import holds its lock only briefly.
    """
    assert game.ended is not None
    with db.transaction():
        player = add_player(db, game.player)
        ((number,),) = db.query(
            "INSERT INTO games"
            " VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?, ?, ?) RETURNING id",
            *(game.uid, player_id(db, player), game.opponent, game.table, game.seat),
            None if game.seed is None else str(game.seed),
            *(game.started.isoformat(), game.ended.isoformat(), game.status.value, game.assisted),
            *(game.counting, *_occasion(game.match, game.replay)),
        )
        db.query(
            "INSERT INTO moves (game, number, action) SELECT ?, key, value FROM json_each(?)",
            *(number, actions),
        )
    return replace(game, id=number, player=player)


def _occasion(match: Place | None, replay: Replay | None) -> tuple[str | None, ...]:
    columns = (match.uid, write_place(match)) if match else (None, None)
    return *columns, write_replay(replay) if replay else None


def pack_actions(actions: Iterable[Action]) -> str:
    return json.dumps([write_action(action) for action in actions], separators=(",", ":"))


def opponent_names(db: Database) -> list[str]:
    return [name for (name,) in db.query("SELECT DISTINCT opponent FROM games")]


def final_scores(db: Database) -> dict[int, tuple[bool, int, int, int]]:
    """For each finished game: whether the player won, the two scores, and the degree of skunk."""
    rows = db.query("SELECT game, won, score, their_score, skunk FROM results")
    return {game: (bool(won), score, theirs, skunk) for game, won, score, theirs, skunk in rows}


def game_with_uid(db: Database, uid: str) -> StoredGame | None:
    return next(iter(find_games(db, "uid = ?", uid)), None)


def find_games(db: Database, condition: str, *values: object) -> list[StoredGame]:
    """The games that meet a condition in SQL, which may end in an order and a limit."""
    rows = db.query(f"{_SELECT} WHERE {condition}", *values)
    try:
        return [_stored_game(*row) for row in rows]
    except (ValueError, TypeError, KeyError) as error:
        raise db.damaged(f"a game's heading is unreadable: {error}") from error


def _stored_game(*row: Any) -> StoredGame:
    number, uid, player, opponent, table, seat, seed, started, ended, status, assisted = row[:11]
    counting, match, replay = row[11:]
    rules = rules_for(table, counting)
    if seat not in range(rules.seats):
        raise ValueError(f"there is no seat {seat}")
    return StoredGame(
        id=number,
        uid=uid,
        player=player,
        opponent=opponent,
        table=table,
        seat=seat,
        seed=None if seed is None else int(seed),
        started=datetime.fromisoformat(started),
        ended=None if ended is None else datetime.fromisoformat(ended),
        status=Status(status),
        assisted=bool(assisted),
        counting=counting,
        match=None if match is None else read_place(match),
        replay=None if replay is None else read_replay(replay, rules),
    )


def get_game(db: Database, number: int) -> StoredGame | None:
    return next(iter(find_games(db, "games.id = ?", number)), None)


def game_in_play(db: Database, player: str) -> StoredGame | None:
    found = find_games(db, "player = ? AND status = 'playing'", player_id(db, player))
    return next(iter(found), None)


def games_to_teach(db: Database) -> list[StoredGame]:
    """The games whose deals may not all have reached the card history."""
    return find_games(db, "NOT taught ORDER BY games.id")


def add_move(db: Database, game: StoredGame, number: int, move: Move) -> None:
    """Save move `number`, counted from 0, unless another window has saved it first."""
    reasons = None if move.reasons is None else json.dumps(move.reasons, separators=(",", ":"))
    with db.transaction():
        _require_in_play(db, game)
        try:
            db.query(
                "INSERT INTO moves VALUES (?, ?, ?, ?, ?)",
                *(game.id, number, write_action(move.action), reasons, move.remark),
            )
        except sqlite3.IntegrityError:
            raise GameMovedOnError("this game has moved on in another window") from None


def count_moves(db: Database, game: StoredGame) -> int:
    return int(db.query("SELECT count(*) FROM moves WHERE game = ?", game.id)[0][0])


def load_moves(db: Database, game: StoredGame) -> list[tuple[Move, Step]]:
    """Every move, replayed through the rules: each with the game after it and its events."""
    rows = db.query(
        "SELECT action, reasons, remark FROM moves WHERE game = ? ORDER BY number", game.id
    )
    try:
        moves = [
            Move(read_action(action), reasons and json.loads(reasons), remark)
            for action, reasons, remark in rows
        ]
        return list(zip(moves, Game.new(game.rules).replay(m.action for m in moves), strict=True))
    except (ValueError, TypeError, AttributeError) as error:
        raise db.damaged(f"game {game.id} does not replay: {error}") from error


def mark_assisted(db: Database, game: StoredGame) -> None:
    with db.transaction():
        db.query("UPDATE games SET assisted = 1 WHERE id = ? AND status = 'playing'", game.id)


def change_opponent(db: Database, game: StoredGame, opponent: str) -> None:
    with db.transaction():
        _require_in_play(db, game)
        db.query("UPDATE games SET opponent = ? WHERE id = ?", opponent, game.id)


def mark_taught(db: Database, game: StoredGame) -> None:
    with db.transaction():
        db.query("UPDATE games SET taught = 1 WHERE id = ?", game.id)


def end_game(db: Database, game: StoredGame, status: Status) -> StoredGame:
    with db.transaction():
        _require_in_play(db, game)
        db.query(
            "UPDATE games SET status = ?, ended = ? WHERE id = ?",
            *(status.value, now().isoformat(), game.id),
        )
        return find_games(db, "games.id = ?", game.id)[0]


def _require_in_play(db: Database, game: StoredGame) -> None:
    if db.query("SELECT status FROM games WHERE id = ?", game.id) != [(Status.PLAYING,)]:
        raise GameMovedOnError("this game has ended in another window")
