"""The actions of stored games, and every change to a game in play.

Each change names the version that it follows, and is refused if another window got there first.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from crib.core.actions import Action
from crib.core.errors import CribError
from crib.core.events import Event
from crib.core.game import Game
from crib.notation.actions import read_action, write_action
from crib.storage.database import Database
from crib.storage.games import numbered_game
from crib.storage.stored_game import Status, StoredGame, now


class GameMovedOnError(CribError):
    """Another window has already taken this turn."""

    def __init__(self) -> None:
        super().__init__("this game has moved on in another window")


class BackupRestoredError(CribError):
    """A window's game was open before a restore, so its number may now be another game's."""

    def __init__(self) -> None:
        super().__init__("a backup was restored in another window, so this game has been closed")


class Move(NamedTuple):
    action: Action
    game: Game
    """After the action."""
    events: list[Event]
    reasons: dict[str, Any] | None = None
    """Why the computer chose it. They are kept because the card history moves on."""
    remark: str | None = None


def load_moves(db: Database, stored: StoredGame) -> list[Move]:
    """Return every move, replayed through the rules."""
    query = "SELECT action, reasons, remark FROM moves WHERE game = ? ORDER BY number"
    moves, rows = [], db.query(query, stored.id)
    if not rows:
        numbered_game(db, stored.id)  # It may have been deleted since its heading was read.
    try:
        game = stored.setup.start()
        for text, reasons, remark in rows:
            game, events = game.apply(action := read_action(text))
            unpacked = json.loads(reasons) if reasons else None
            moves.append(Move(action, game, events, unpacked, remark))
    except (ValueError, TypeError, AttributeError) as error:
        raise db.damaged(f"game {stored.id} does not replay: {error}") from error
    return moves


def action_texts(db: Database, number: int) -> list[str]:
    """Return a game's actions as they are stored, without reading or replaying them."""
    rows = db.query("SELECT action FROM moves WHERE game = ? ORDER BY number", number)
    if not rows:
        numbered_game(db, number)  # It may have been deleted since its heading was read.
    return [text for (text,) in rows]


def final_game(db: Database, stored: StoredGame) -> Game:
    """Return how a finished game ended."""
    moves = load_moves(db, stored)
    if moves and moves[-1].game.winner is not None:
        return moves[-1].game
    raise db.damaged(f"game {stored.id} is finished, but nobody won it")


def events_of(moves: Sequence[Move]) -> list[Event]:
    return [event for move in moves for event in move.events]


def add_moves(db: Database, stored: StoredGame, first: int, moves: Sequence[Move]) -> StoredGame:
    """Save moves, the first of them as number `first`, counted from 0."""
    rows = [
        (stored.id, number, write_action(move.action), _packed(move.reasons), move.remark)
        for number, move in enumerate(moves, first)
    ]
    with db.transaction():
        _change(db, stored, version=stored.version + len(moves))
        db.many("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", rows)
    return replace(stored, version=stored.version + len(moves))


def take_back(db: Database, stored: StoredGame, first: int, *, assisted: bool = True) -> None:
    """Remove move number `first` and all after it."""
    with db.transaction():
        _change(
            db, stored, version=stored.version + 1, taken_back=stored.version + 1, assisted=assisted
        )
        db.query("DELETE FROM moves WHERE game = ? AND number >= ?", stored.id, first)


def mark_assisted(db: Database, stored: StoredGame) -> None:
    with db.transaction():
        db.query("UPDATE games SET assisted = 1 WHERE id = ? AND status = 'playing'", stored.id)


def mark_helped(db: Database, stored: StoredGame, deal: int) -> None:
    """Mark a game as assisted, and note that the help was with a toss or a play of this deal."""
    with db.transaction():
        db.query(
            """UPDATE games SET assisted = 1, helped_deals = json_insert(helped_deals, '$[#]', ?)
            WHERE id = ? AND status = 'playing'""",
            *(deal, stored.id),
        )


def was_helped(db: Database, stored: StoredGame, deal: int) -> bool:
    """Return whether the coach helped with a toss or a play of this deal."""
    query = """SELECT 1 FROM games, json_each(iif(json_valid(helped_deals), helped_deals, '[]'))
        WHERE games.id = ? AND value = ?"""
    return bool(db.query(query, stored.id, deal))


def end_game(db: Database, stored: StoredGame, status: Status) -> StoredGame:
    ended = now()
    with db.transaction():
        assisted = _change(db, stored, status=status.value, ended=ended.isoformat())
    return replace(stored, status=status, ended=ended, assisted=assisted)


def _change(db: Database, stored: StoredGame, **columns: object) -> bool:
    """Update a game in play, and return whether it is assisted.

    Another window can change that without a move.
    """
    rows = db.query(
        f"UPDATE games SET {', '.join(f'{column} = ?' for column in columns)}"
        " WHERE uid = ? AND version = ? AND status = 'playing' RETURNING assisted",
        *(*columns.values(), stored.uid, stored.version),
    )
    if not rows:
        raise GameMovedOnError
    return bool(rows[0][0])


def _packed(reasons: dict[str, Any] | None) -> str | None:
    return None if reasons is None else json.dumps(reasons, separators=(",", ":"))
