"""Matches. A match is its games, so all that is kept here is which one each player has open."""

from crib.storage.database import Database
from crib.storage.games import StoredGame, find_games, player_id

TABLES = (
    """CREATE TABLE open_matches (
        player INTEGER PRIMARY KEY REFERENCES players,
        uid TEXT NOT NULL
    ) STRICT""",
)


def games_of(db: Database, player: str, uid: str) -> list[StoredGame]:
    """In the order of play."""
    found = find_games(db, "player = ? AND match_uid = ?", player_id(db, player), uid)
    return sorted(found, key=lambda game: game.match.game if game.match else 0)


def latest_match(db: Database, player: str) -> str | None:
    condition = "player = ? AND match_uid IS NOT NULL ORDER BY games.id DESC LIMIT 1"
    found = find_games(db, condition, player_id(db, player))
    return next((game.match.uid for game in found if game.match), None)


def open_match(db: Database, player: str) -> str | None:
    """The match that the player began here. It may have ended with their last game."""
    rows = db.query("SELECT uid FROM open_matches WHERE player = ?", player_id(db, player))
    return rows[0][0] if rows else None


def set_open_match(db: Database, player: str, uid: str | None) -> None:
    with db.transaction():
        db.query("DELETE FROM open_matches WHERE player = ?", player_id(db, player))
        if uid is not None:
            db.query("INSERT INTO open_matches VALUES (?, ?)", player_id(db, player), uid)
