import io

import pytest

from crib.live.game import Prompt
from crib.live.session import Session
from crib.live.settings import PACE
from tests.review.games import careless, store
from tests.tui.seat import run_async, sit


@pytest.fixture
def session(home, engine):
    with Session(home, player="Ada", opponent="novice", seed=3) as session:
        session.settings[PACE] = "instant"
        yield session


def test_plain_steps_through_an_earlier_game(session, crib, monkeypatch):
    store(session.db, careless(1))
    monkeypatch.setattr("sys.stdin", io.StringIO("review\n\nmistake\ndeal 2\n99\nwhat\ndone\n"))
    out = crib("play").out
    for words in ("An even start", "The cards are dealt", "it gave up", "Deal 2.", "deals are 1"):
        assert words in out
    assert "The review is over" in out
    assert out.isascii() and max(map(len, out.splitlines())) < 80


def test_auto_declines_the_offer(session, crib, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("auto\n" * 400))
    out = crib("play").out
    assert out.count("Review this game?") == 1
    assert "An even start" not in out


@run_async
async def test_the_full_screen_reviews_the_game_just_ended(session):
    store(session.db, careless(1)[:-1])
    async with sit(session) as seat:
        await seat.until(lambda: seat.game)
        while seat.game.prompt is not Prompt.OVER or "V Review" not in seat.text:
            await seat.press("1", "enter") if seat.scene.turn else await seat.pilot.pause(0.05)
        await seat.press("v")
        await seat.see("The result")
        await seat.press("n")
        await seat.see("it gave up")
        assert "chosen" in seat.text
        await seat.press("escape")
        await seat.see("in 1 of 1 game")
