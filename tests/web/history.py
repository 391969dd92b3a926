"""A past for Ann, for the pages to show."""

from crib.api.play import open_home
from crib.storage.people import Person
from crib.table.session import Session
from tests.records.tables import store


def add_games(home, *seeds, player="Ann", **heading):
    """Finished games of careless play."""
    with open_home(home) as opened:
        for seed in seeds:
            store(Session(opened, Person(player)), seed, **heading)
