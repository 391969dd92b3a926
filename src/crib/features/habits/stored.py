"""The occasions in each analysed game. They are deleted with its analysis."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from crib.features.habits.occasions import Occasion
from crib.storage import careers
from crib.storage.database import Database
from crib.storage.scope import Scope

GAMES_READ = 60
"""Habits go by no more than these, so a long career costs nothing, and an old cure drops off."""
_MOST_POINTS = 100


class StudiedGame(NamedTuple):
    number: int
    ended: int
    lowball: bool
    occasions: Sequence[Occasion]


def save_occasions(db: Database, game: int, seat: int, occasions: Sequence[Occasion]) -> None:
    rows = [each if each.lapsed else (each.move, each.habit) for each in occasions]
    text = json.dumps(rows, separators=(",", ":"))
    db.query("INSERT OR REPLACE INTO occasions VALUES (?, ?, ?)", game, seat, text)


def load_occasions(db: Database, game: int, seat: int) -> list[Occasion] | None:
    """Return a seat's occasions, or None if they were never looked for or cannot be read."""
    rows = db.query("SELECT found FROM occasions WHERE game = ? AND seat = ?", game, seat)
    return _read(rows[0][0]) if rows else None


def studied_games(db: Database, scope: Scope) -> list[StudiedGame]:
    """Return the latest games in which habits were looked for, oldest first."""
    return [
        StudiedGame(number, ended, table == "lowball", occasions)
        for number, ended, table, text in careers.latest_occasions(db, scope, GAMES_READ)
        if (occasions := _read(text)) is not None
    ]


def _read(text: str) -> list[Occasion] | None:
    try:
        found = [Occasion(*row) for row in json.loads(text)]
        return found if all(map(_makes_sense, found)) else None
    except (ValueError, TypeError, RecursionError):
        return None


def _makes_sense(occasion: Occasion) -> bool:
    move, habit, lapsed, points, win, _ = occasion
    named = isinstance(move, int) and isinstance(habit, str) and isinstance(lapsed, bool)
    return named and 0 <= points <= _MOST_POINTS and 0 <= win <= 1
