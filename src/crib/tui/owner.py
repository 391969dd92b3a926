"""The player whose screen it is. Others may sit at the table, but these settings hold."""

from crib.table.home import Home
from crib.table.people import DEFAULT_NAME, sign_in_notices
from crib.table.session import session_for, sign_in


class ScreenOwner:
    def __init__(self, home: Home, player: str | None) -> None:
        self.home = home
        self.session = session_for(home, player or DEFAULT_NAME)
        self.settings = self.session.settings
        self.notices: list[str] = []

    def sign_in(self, name: str) -> None:
        """Make this the screen's player. They are told any notices at their next game."""
        self.notices = sign_in_notices(self.home.db, name)
        self.session = sign_in(self.home, name)
        self.settings = self.session.settings
