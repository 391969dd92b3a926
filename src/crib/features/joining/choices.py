"""Joining settings, practice and daily puzzles. A tie in time is broken by value."""

import json
from collections.abc import Callable, Collection, Iterator
from typing import Any

from crib.features.joining.checking import require_clean, require_modest
from crib.storage.database import Database
from crib.storage.people import Person, main_numbers, numbers_of
from crib.storage.settings import stored_settings

Row = tuple[Any, ...]
"""Its person's uid or "" for everyone, the rest of its key, its values and when it changed."""

_LONGEST = 200
_TRAVELS = "name != 'player'"
"""Who played last belongs to the device."""
_SETTINGS = f"""SELECT '', name, value, changed FROM settings WHERE {_TRAVELS} UNION ALL
    SELECT (SELECT uid FROM people WHERE id = person), name, value, changed
    FROM player_settings WHERE {_TRAVELS}"""
_PRACTICE = """SELECT uid, game, puzzle, streak, due, changed
    FROM practice JOIN people ON id = person"""
_DAILY = "SELECT uid, day, solved, changed FROM daily JOIN people ON id = person"


def later_settings(here: Database, there: Database, left_out: Collection[str]) -> list[Row]:
    """Return the settings that are new there, or that changed there later than here."""
    known = {(uid, name): (changed, value) for uid, name, value, changed in here.query(_SETTINGS)}
    later = []
    for uid, name, value, changed in there.query(_SETTINGS):
        if uid not in left_out and (changed, value) > known.get((uid, name), (-1, "")):
            require_clean(name, "a setting", _LONGEST)
            require_clean(value, "a setting", _LONGEST)
            require_modest("a setting", changed)
            later.append((uid, name, value, changed))
    return later


def store_settings(here: Database, there: Database, left_out: Collection[str]) -> None:
    for row in later_settings(here, there, left_out):
        if row[0]:
            _store(here, "player_settings", row)
        else:
            here.query("REPLACE INTO settings VALUES (?, ?, ?)", *row[1:])


def pool_settings(db: Database, person: Person) -> None:
    """Give somebody who was two people until this join the later of each of their settings."""
    numbers = numbers_of(db, person)
    rows = db.query(
        f"""SELECT name, value, changed FROM player_settings
        WHERE person IN (SELECT value FROM json_each(?)) AND {_TRAVELS} ORDER BY changed, value""",
        json.dumps(numbers),
    )
    latest = {name: (numbers[0], name, value, changed) for name, value, changed in rows}
    db.many("REPLACE INTO player_settings VALUES (?, ?, ?, ?)", list(latest.values()))


def pass_on_settings(db: Database) -> None:
    """Give each person what they chose on a device that had not heard of their merger."""
    db.many(
        f"""INSERT INTO player_settings SELECT ?2, name, value, changed FROM player_settings
        WHERE person = ?1 AND {_TRAVELS}
            AND changed > (SELECT same_changed FROM people WHERE id = ?1)
        ON CONFLICT DO UPDATE SET value = excluded.value, changed = excluded.changed
        WHERE excluded.changed > changed""",
        list(main_numbers(db).items()),
    )


def take_last_player(here: Database, there: Database) -> None:
    """Remember who played last there, for a folder in which nobody had played."""
    if uid := stored_settings(there).get("player"):
        query = "INSERT OR IGNORE INTO settings SELECT 'player', uid, 0 FROM people WHERE uid = ?"
        here.query(query, uid)


def later_practice(
    here: Database,
    there: Database,
    left_out: Collection[str],
    uid_here: Callable[[str], str | None],
) -> list[Row]:
    """Return the puzzles that were last answered there.

    `uid_here` gives the uid of a game from there, or None if it is not the same game here.
    """
    known = {tuple(row[:3]): _lateness(*row[3:]) for row in here.query(_PRACTICE)}
    later = []
    for uid, their_game, puzzle, *answer in there.query(_PRACTICE):
        game = uid_here(their_game) if their_game else ""
        if uid in left_out or game is None:
            continue
        if _lateness(*answer) > known.get((uid, game, puzzle), ()):
            require_clean(puzzle, "a puzzle", _LONGEST)
            require_modest("a puzzle", *answer)
            later.append((uid, game, puzzle, *answer))
            known[uid, game, puzzle] = _lateness(*answer)
    return later


def earlier_dailies(here: Database, there: Database, left_out: Collection[str]) -> list[Row]:
    """Return the daily puzzles that were first answered there, since the first try counts."""
    known = {(uid, day): (changed, -solved) for uid, day, solved, changed in here.query(_DAILY)}
    return [
        (uid, day, bool(solved), changed)
        for uid, day, solved, changed in there.query(_DAILY)
        if uid not in left_out
        and ((uid, day) not in known or (changed, -bool(solved)) < known[uid, day])
    ]


def store_puzzles(db: Database, practice: list[Row], dailies: list[Row]) -> Iterator[None]:
    """Store puzzles, one at each step."""
    for table, rows in (("practice", practice), ("daily", dailies)):
        for row in rows:
            _store(db, table, row)
            yield


def _lateness(streak: int, due: int | None, changed: int) -> tuple[int, ...]:
    return changed, streak, due is None, due or 0


def _store(db: Database, table: str, row: Row) -> None:
    marks = ", ".join("?" * len(row[1:]))
    query = f"REPLACE INTO {table} SELECT id, {marks} FROM people WHERE uid = ?"
    db.query(query, *row[1:], row[0])
