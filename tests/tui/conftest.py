import pytest

from crib.live.session import Session
from crib.live.settings import PACE
from crib.tui import app


@pytest.fixture
def session(home, monkeypatch):
    """Ann's sitting, with no pauses and no guard against quick presses of Enter."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(app, "DOUBLE_PRESS_SECONDS", 0)
    with Session(home, player="Ann", opponent="classic", seed=7) as session:
        session.settings[PACE] = "instant"
        yield session
