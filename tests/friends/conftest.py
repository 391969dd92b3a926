from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from crib.api.hosting import open_hall
from crib.table.seeds import Seeds
from crib.web.app import create_app
from crib.web.hosting import Hosting
from tests.friends.visitors import Visitor

ADDRESS = "http://127.0.0.1:8121"


class Host:
    """`crib host` in this process. `restart` leaves it only what is on the disk."""

    def __init__(self, folder):
        self.folder, self._open = folder, ExitStack()
        self.restart()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._open.close()

    def restart(self):
        self.stop()
        self.hall = self._open.enter_context(open_hall(self.folder))
        self.hall.seeds = Seeds(98765432109876543210)
        self.hosting = Hosting(self.hall)
        self.client = self._open.enter_context(
            TestClient(create_app(None, hosting=self.hosting), ADDRESS)
        )

    def request(self, *arguments, **options):
        self.client.cookies.clear()
        return self.client.request(*arguments, **options)

    def visitor(self):
        return Visitor(self)

    def table(self, *names, **offer):
        """The people, seated at a game that has begun."""
        first, *others = people = [self.visitor() for _ in names]
        made = first.post("tables", name=names[0], people=len(names), **offer)
        for person, name in zip(others, names[1:], strict=True):
            person.post("tables/join", invite=made["invite"], name=name)
        for person in people:
            person.game = made["game"]
        return people


@pytest.fixture
def host(home):
    with Host(home) as running:
        yield running
