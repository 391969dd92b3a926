"""The scouting report in plain text, on the full screen and through the routes."""

import pytest
from starlette.testclient import TestClient

from crib.live.session import Session
from crib.live.settings import SCOUTING
from crib.web.app import create_app
from tests.scouting.sittings import sit_for
from tests.support import run_crib
from tests.tui.seat import run_async, sit

NAME = "[b]Ann[/i]"
HABIT = "You follow with your highest card every time."


@pytest.fixture(autouse=True)
def _played(home, engine):
    sit_for(home, 3, player=NAME)


def test_plain_text():
    typed = "scout", "scout up", "scout forget", "no", "Scout OFF", "scout forget", "yes", "scout"
    out = run_crib("play", "--plain", input="\n".join(typed)).stdout
    steps = HABIT, "Type scout alone", "Nothing was changed", "scouting: off", "has forgotten"
    places = [out.index(words) for words in (*steps, "Scouting is off", "It has no deals")]
    assert places == sorted(places)


def test_plain_text_goes_on_if_the_card_history_is_damaged(home):
    (home / "cardhistory.db").write_bytes(b"torn" * 100)
    done = run_crib("play", "--plain", input="scout\nscout forget\nyes\nset pace\n")
    assert (done.returncode, " ".join(done.stdout.split()).count("is damaged")) == (0, 3)
    assert "pace: steady" in done.stdout


@run_async
async def test_the_full_screen(home):
    with Session(home) as session:
        async with sit(session) as seat:
            await seat.turn()
            await seat.press("y")
            await seat.see(f"Scouting report on {NAME}")
            await seat.see("It costs you")
            await seat.press("f")
            await seat.see("Keep them")
            await seat.press("enter")
            await seat.see("It costs you")
            await seat.press("t")
            await seat.see("no deals are noted")
            assert session.settings[SCOUTING] == "off"
            await seat.press("f")
            await seat.see("Keep them")
            await seat.press("down", "enter")
            await seat.see("It has no deals to go by")


def test_the_routes(home):
    with TestClient(create_app(home), "http://127.0.0.1:8121") as client:
        report = client.get("/api/scouting").json()
        assert (report["player"], report["on"], report["games"]) == (NAME, True, 3)
        assert HABIT in [habit["lines"][0] for habit in report["habits"]]
        assert client.post("/api/scouting/forget", json={"player": "Bob"}).status_code == 409
        assert client.get("/api/scouting").json() == report
        assert "has forgotten" in client.post("/api/scouting/forget", json={"player": NAME}).text
        assert client.get("/api/scouting").json()["habits"] == []
