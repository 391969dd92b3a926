"""Who is asking."""

from dataclasses import dataclass

from crib.storage.database import Database
from crib.storage.games import numbered_game
from crib.storage.people import Person, add_person, people_numbered
from crib.storage.settings import store_setting
from crib.storage.stored_game import StoredGame
from crib.table.home import Home
from crib.table.people import DEFAULT_NAME, person_meant, usual_person
from crib.table.settings import Settings
from crib.table.table import Table
from crib.table.window import Window

_UNNAMED = Person(DEFAULT_NAME)


@dataclass(frozen=True)
class Session:
    """One person, in one data folder. They need not have played yet."""

    home: Home
    person: Person = _UNNAMED

    @property
    def player(self) -> str:
        """The person's label, for showing."""
        return self.person.name

    @property
    def db(self) -> Database:
        return self.home.db

    @property
    def settings(self) -> Settings:
        """The player's settings as they stand now."""
        return Settings(self.db, self.person)

    def game(self, number: int | str) -> StoredGame:
        """Return a game by its number as typed, from this player's side if they have a seat."""
        return self.side_of(numbered_game(self.db, number))

    def side_of(self, game: StoredGame) -> StoredGame:
        """Return a game as this player sees it."""
        return game.for_person(self.person)

    def has_seat(self, game: StoredGame) -> bool:
        return game.seat_of(self.person) is not None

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
    return Session(home, usual_person(home.db))


def session_for(home: Home, name: str) -> Session:
    """Return a session for the person with that label or id, or a newcomer. It stores nothing."""
    return Session(home, person_meant(home.db, name))


def sign_in(home: Home, who: str | Person) -> Session:
    """Return a session for a person, who is added if new and remembered as the last to play."""
    db = home.db
    with db.transaction():
        number = add_person(db, person_meant(db, who) if isinstance(who, str) else who)
        person = people_numbered(db, [number])[number]
        store_setting(db, None, "player", person.uid)
    return Session(home, person)
