from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from crib.web.app import create_app

ADDRESS = "http://127.0.0.1:8121"


@pytest.fixture
def open_client(home):
    """Start an app on the test's data folder, with any options of `create_app`."""
    with ExitStack() as clients:

        def start(**options):
            return clients.enter_context(TestClient(create_app(home, **options), ADDRESS))

        yield start


@pytest.fixture
def client(open_client):
    """Ann against club, with fixed cards. The sitting is `client.app.state.sitting`."""
    return open_client(player="Ann", opponent="club", seed=1)
