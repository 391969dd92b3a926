"""What a guest has yet to be told of their games by link. It waits until they have read it."""

from typing import NamedTuple

from crib.storage.database import Database


class GameNews(NamedTuple):
    game: int
    words: str


def add_news(db: Database, guest: int, game: int, words: str) -> None:
    with db.transaction():
        db.query("INSERT INTO guest_news VALUES (?, ?, ?)", guest, game, words)


def news_for(db: Database, guest: int | None) -> list[GameNews]:
    """Return a guest's news, with all that is about one game together, newest game first."""
    by_game: dict[int, list[str]] = {}
    query = "SELECT game, words FROM guest_news WHERE guest = ? ORDER BY game DESC, rowid"
    for game, words in db.query(query, guest):
        by_game.setdefault(game, []).append(words)
    return [GameNews(game, " ".join(words)) for game, words in by_game.items()]


def clear_news(db: Database, guest: int, game: int) -> None:
    with db.transaction():
        db.query("DELETE FROM guest_news WHERE guest = ? AND game = ?", guest, game)
