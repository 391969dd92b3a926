import pytest

from crib.api.play import open_home
from crib.table.settings import OPPONENT, PACE


@pytest.fixture
def ann(home, monkeypatch):
    """A player with no pauses."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    with open_home(home, seed=7) as opened:
        session = opened.seat("Ann")
        session.settings.remember({OPPONENT: "classic", PACE: "instant"})
        yield session
