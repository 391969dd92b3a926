"""Remembered choices: each player's own, and beneath them those made for everyone."""

from crib.storage.database import Database
from crib.storage.people import Person, numbers_of
from crib.storage.ticks import ticks_now

_OR_CHANGE = """ON CONFLICT DO UPDATE
    SET value = excluded.value, changed = max(excluded.changed, changed + 1)
    WHERE value != excluded.value"""


def stored_settings(db: Database, person: Person | None = None) -> dict[str, str]:
    """Return the choices in force. A person's own lie over those of anyone merged into them."""
    return dict(db.remembered(("settings", person), lambda: _read_settings(db, person)))


def _read_settings(db: Database, person: Person | None) -> dict[str, str]:
    found = dict(db.query("SELECT name, value FROM settings"))
    for number in reversed(numbers_of(db, person) if person else []):
        found.update(db.query("SELECT name, value FROM player_settings WHERE person = ?", number))
    return found


def store_setting(db: Database, person: Person | None, name: str, value: str) -> None:
    """Store a choice, with when it changed.

    With no person, the choice is everyone's, and takes the place of their own.
    """
    row = name, value, ticks_now()
    with db.transaction():
        if person and (numbers := numbers_of(db, person)):
            query = f"INSERT INTO player_settings VALUES (?, ?, ?, ?) {_OR_CHANGE}"
            db.query(query, numbers[0], *row)
            return
        db.query(f"INSERT INTO settings VALUES (?, ?, ?) {_OR_CHANGE}", *row)
        if person is None:
            # Changed and not deleted, or an older choice from another device would come back.
            db.query(
                """UPDATE player_settings SET value = ?2, changed = max(?3, changed + 1)
                WHERE name = ?1 AND value != ?2""",
                *row,
            )


def anyone_has_chosen(db: Database, name: str) -> bool:
    names = "SELECT name FROM settings UNION SELECT name FROM player_settings"
    return (name,) in db.query(names)
