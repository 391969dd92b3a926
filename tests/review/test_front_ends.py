import io
import re

import pytest

from crib.api.play import open_home
from crib.features.review.finding import story
from crib.table.session import sign_in
from crib.table.settings import OPPONENT, PACE
from tests.review.games import careless, store
from tests.tui.seat import run_async, sit


@pytest.fixture
def ada(home, engine):
    with open_home(home, seed=3) as opened:
        session = sign_in(opened, "Ada")
        session.settings.remember({OPPONENT: "novice", PACE: "instant"})
        yield session


def test_plain_steps_through_an_earlier_game(ada, crib, monkeypatch):
    store(ada.db, careless(1))
    monkeypatch.setattr(
        "sys.stdin", io.StringIO("review\nfigures\n\nmistake\ndeal 2\n99\nwhat\ndone\n")
    )
    out = crib("play").out
    for words in ("The cards dealt", "The cards are dealt", "move wins", "Deal 2.", "deals are 1"):
        assert words in out
    assert "The review is over" in out
    assert out.isascii() and max(map(len, out.splitlines())) < 80


def test_plain_goes_to_the_mistakes_that_it_lists(ada, crib, monkeypatch):
    store(ada.db, careless(1))
    first, second, *_ = (mistake.step for mistake in story(ada).mistakes)
    typed = "review\nfigures\nworst\nworst\nworst 1\nworst 99\ndone\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    out = crib("play").out
    assert "Your mistakes, worst first" in out and "The mistakes are 1 to" in out
    assert [*map(int, re.findall(r"Review, step (\d+)", out))] == [
        0,
        0,
        first,
        second,
        first,
        first,
    ]


def test_auto_declines_the_offer(ada, crib, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("auto\n" * 400))
    out = crib("play").out
    assert out.count("Review this game?") == 1
    assert "The cards dealt" not in out


@pytest.mark.exhaustive
@run_async
async def test_the_full_screen_reviews_the_game_just_ended(ada):
    store(ada.db, careless(1)[:-1])
    async with sit(ada) as seat:
        await seat.finish()
        await seat.press("v")
        await seat.see("moments that mattered")
        await seat.press("f")
        await seat.see("The cards dealt")
        told = story(ada)
        for key, mistake in (("2", 1), ("s", None), ("w", 0), ("w", 1)):
            await seat.press(key)
            step = told.steps[0 if mistake is None else told.mistakes[mistake].step]
            await seat.see(step.judgement or "moments that mattered")
        await seat.press("n")
        await seat.see("move wins")
        assert "chosen" in seat.text and "S Summary" in seat.text
        await seat.press("1", "y")
        await seat.see("Why not?")
        best = " ".join(told.steps[told.numbered[0]].best)
        await seat.press(*best.replace(" ", ""), "enter")
        await seat.see("Why not " + best[0])
        await seat.press("escape")
        await seat.see("V Review")
        await seat.press(*["down"] * 18)
        await seat.see("in 1 of 1 game")
