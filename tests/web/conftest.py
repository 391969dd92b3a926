from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from crib.api.play import open_home
from crib.table.session import sign_in
from crib.table.settings import OPPONENT
from crib.web.app import create_app

ADDRESS = "http://127.0.0.1:8121"


@pytest.fixture
def open_client(home):
    """Start an app on the test's data folder. The client's `home` is the one that it serves."""
    with ExitStack() as stack:

        def start(player=None, opponent=None, seed=None, **options):
            opened = stack.enter_context(open_home(home, seed=seed))
            if player:
                sign_in(opened, player).settings[OPPONENT] = opponent
            client = stack.enter_context(TestClient(create_app(opened, **options), ADDRESS))
            client.home = opened
            return client

        yield start


@pytest.fixture
def client(open_client):
    """Ann against club, with fixed cards."""
    return open_client(player="Ann", opponent="club", seed=1)
