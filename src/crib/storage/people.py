"""The players: everyone with a career here. Names that differ only in case are one player."""

from crib.core.errors import CribError
from crib.notation.text import clean_name
from crib.storage.database import Database


def player_id(db: Database, name: str) -> int | None:
    rows = db.query("SELECT id FROM players WHERE folded = ?", name.casefold())
    return rows[0][0] if rows else None


def player_names(db: Database) -> list[str]:
    return [name for (name,) in db.query("SELECT name FROM players ORDER BY folded")]


def add_player(db: Database, name: str) -> str:
    """Add a player if new, and return the name as it was first spelt."""
    with db.transaction():
        db.query("INSERT OR IGNORE INTO players VALUES (NULL, ?, ?)", name, name.casefold())
        return str(db.query("SELECT name FROM players WHERE folded = ?", name.casefold())[0][0])


def rename_player(db: Database, old: str, new: str) -> None:
    """Rename a player.

    If `new` is another player, they gain each row of `old`'s that does not clash with theirs.
    """
    was, other = player_id(db, old), player_id(db, new)
    with db.transaction():
        db.query("UPDATE settings SET value = ? WHERE name = 'player' AND value = ?", new, old)
        if other in (None, was):
            query = "UPDATE players SET name = ?, folded = ? WHERE id = ?"
            db.query(query, new, new.casefold(), was)
            return
        for table, column in db.tables_naming("players"):
            db.query(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?", other, was)
        remove_player(db, old)


def remove_player(db: Database, name: str) -> None:
    """Remove a player with every row that names them, so first deal with their games."""
    number = player_id(db, name)
    with db.transaction():
        for table, column in (*db.tables_naming("players"), ("players", "id")):
            db.query(f"DELETE FROM {table} WHERE {column} = ?", number)
        db.query("DELETE FROM settings WHERE name = 'player' AND value = ?", name)


def find_player(db: Database, typed: str | None, last: str | None, *, anyone: bool) -> str | None:
    """Return the player named, or else the last or the only one.

    Until there is one, any name will do.
    """
    names = player_names(db)
    name = last if typed is None else clean_name(typed)
    spelt = next((each for each in names if name and each.casefold() == name.casefold()), None)
    if names and typed is not None and not spelt:
        raise CribError(f"there is no player called {name}; choose from: {', '.join(names)}")
    if len(names) > 1 and not (name or anyone):
        raise CribError(f"choose a player with --player: {', '.join(names)}")
    return spelt or name or (names[0] if len(names) == 1 else None)
