"""Remembered choices: each player's own, and beneath them those made for everyone."""

from crib.storage.database import Database
from crib.storage.people import player_id


def stored_settings(db: Database, player: str | None = None) -> dict[str, str]:
    query = """SELECT * FROM settings UNION ALL SELECT player_settings.name, value
        FROM players CROSS JOIN player_settings ON player = id WHERE folded = ?"""
    return dict(db.query(query, player.casefold() if player else None))


def store_setting(db: Database, player: str | None, name: str, value: str) -> None:
    """Store a choice.

    With no player, the choice is everyone's, and takes the place of their own.
    """
    with db.transaction():
        if player and (number := player_id(db, player)):
            db.query("INSERT OR REPLACE INTO player_settings VALUES (?, ?, ?)", number, name, value)
            return
        db.query("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)
        if player is None:
            db.query("DELETE FROM player_settings WHERE name = ?", name)


def anyone_has_chosen(db: Database, name: str) -> bool:
    names = "SELECT name FROM settings UNION SELECT name FROM player_settings"
    return (name,) in db.query(names)
