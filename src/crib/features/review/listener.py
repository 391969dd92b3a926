"""Analyses finished games unasked. What a quit cuts off is done when a table is next opened."""

from crib.features.review.finding import analyse, games_waiting, is_analysed
from crib.storage.stored_game import StoredGame
from crib.table.home import Home
from crib.table.listener import Listener
from crib.table.session import Session
from crib.table.work import Job

SETTLING_SECONDS = 3
"""A backlog waits this long, to let the table be drawn."""


class Analyst(Listener):
    def __init__(self, home: Home) -> None:
        self._home = home

    def opened(self, stored: StoredGame) -> None:
        self._home.jobs.start(self._catch_up(stored), after=SETTLING_SECONDS)

    def ended(self, stored: StoredGame) -> None:
        self._home.jobs.start(self._catch_up(stored))

    def _catch_up(self, stored: StoredGame) -> Job:
        """Analyse the waiting games of each player at a table.

        Imported games wait to be asked for.
        """
        for session in (Session(self._home, stored.seats[at].person) for at in stored.players):
            for game in games_waiting(session, imported=False):
                if not is_analysed(session, game):
                    yield from analyse(session, [game])
                yield


LISTENER = Analyst
