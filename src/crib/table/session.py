"""Who is asking."""

from dataclasses import dataclass

from crib.notation.text import clean_name
from crib.storage.database import Database
from crib.storage.games import StoredGame, numbered_game
from crib.storage.people import add_player
from crib.storage.settings import store_setting
from crib.table.home import Home
from crib.table.people import DEFAULT_NAME, likely_player, spelt
from crib.table.settings import Settings
from crib.table.table import Table
from crib.table.window import Window


@dataclass(frozen=True)
class Session:
    """One person, in one data folder. They need not have played yet."""

    home: Home
    player: str = DEFAULT_NAME

    @property
    def db(self) -> Database:
        return self.home.db

    @property
    def settings(self) -> Settings:
        """The player's settings as they stand now."""
        return Settings(self.db, self.player)

    def game(self, number: int | str) -> StoredGame:
        """Return a game by its number as typed, from this player's side if they have a seat."""
        return self.side_of(numbered_game(self.db, number))

    def side_of(self, game: StoredGame) -> StoredGame:
        """Return a game as this player sees it."""
        return game.for_player(self.player)

    def has_seat(self, game: StoredGame) -> bool:
        return game.seat_of(self.player) is not None

    def at(self, number: int) -> "Session":
        """Return the same person's session in the folder where that game is being played."""
        return self

    def table_of(self, number: int) -> Table:
        return self.home.tables.get(number)

    def window(self, number: int, version: int | None = None, holder: int | None = None) -> Window:
        """Return this person's window on a game."""
        return Window(self.table_of(number), version, holder)


def last_session(home: Home) -> Session:
    """Return a session for the last person to play, when a request names nobody."""
    return Session(home, likely_player(home.db) or DEFAULT_NAME)


def sign_in(home: Home, name: str) -> Session:
    """Return a session for a player, who is added if new and remembered as the last to play."""
    with home.db.transaction():
        name = add_player(home.db, spelt(home.db, clean_name(name)))
        store_setting(home.db, None, "player", name)
    return Session(home, name)
