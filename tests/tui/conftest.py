import pytest

from crib.api.play import open_home
from crib.table.session import sign_in
from crib.table.settings import OPPONENT, PACE


@pytest.fixture
def ann(home, monkeypatch):
    """A player with no pauses."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    with open_home(home, seed=7) as opened:
        session = sign_in(opened, "Ann")
        session.settings.remember({OPPONENT: "classic", PACE: "instant"})
        yield session
