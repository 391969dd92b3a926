"""The player whose screen it is. Others may sit at the table, but these settings hold."""

from crib.table.home import DEFAULT_NAME, Home, Session


class Host:
    def __init__(self, home: Home, player: str | None) -> None:
        self.home = home
        self.session = Session(home, player or DEFAULT_NAME)
        self.settings = self.session.settings

    def seat(self, name: str) -> None:
        self.session = self.home.seat(name)
        self.settings = self.session.settings
