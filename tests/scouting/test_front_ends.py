"""The scouting report with its buttons, in plain text and through the routes."""

import pytest
from starlette.testclient import TestClient

from crib.api import reports
from crib.api.play import open_home
from crib.web.app import create_app
from tests.matches.sittings import seated, told
from tests.scouting.sittings import sit_for
from tests.support import run_crib

NAME = "[b]Ann[/i]"
LEARNED = "It has learned from your last"


@pytest.fixture(autouse=True)
def _played(home, engine):
    sit_for(home, 1, player=NAME)


def test_plain_text():
    typed = "scout", "scout up", "scout forget", "no", "Scout OFF", "scout forget", "yes", "scout"
    out = run_crib("play", "--plain", input="\n".join(typed)).stdout
    steps = LEARNED, "Type scout alone", "Nothing was changed", "scouting: off", "has forgotten"
    places = [out.index(words) for words in (*steps, "Scouting is off", "It has no deals")]
    assert places == sorted(places)


def test_plain_text_goes_on_if_the_card_history_is_damaged(home):
    (home / "cardhistory.db").write_bytes(b"torn" * 100)
    done = run_crib("play", "--plain", input="scout\nscout forget\nyes\nset pace\n")
    assert (done.returncode, " ".join(done.stdout.split()).count("is damaged")) == (0, 3)
    assert "pace: steady" in done.stdout


def test_the_buttons(home):
    with seated(home, NAME) as session:
        report = reports.report(session, "scouting")
        assert report.title == f"Scouting report on {NAME}"
        assert {b.name: bool(b.question) for b in report.buttons} == {"off": False, "forget": True}
        assert reports.press(session, "scouting", "off").startswith("Scouting is off.")
        assert "no deals are noted" in told(session, "scouting")
        assert reports.report(session, "scouting").buttons[0].name == "on"
        assert "has forgotten" in reports.press(session, "scouting", "forget")
        assert "It has no deals to go by" in told(session, "scouting")


def test_the_routes(home):
    with (
        open_home(home) as opened,
        TestClient(create_app(opened), "http://127.0.0.1:8121") as client,
    ):
        assert LEARNED in client.get("/api/report?name=scouting").text
        pressed = client.post("/api/report/press", json={"name": "scouting", "button": "forget"})
        assert "has forgotten" in pressed.text
        assert LEARNED not in client.get("/api/report?name=scouting").text
