"""/api/table and /api/report, as the page uses them."""

import json
import subprocess
import sys

import pytest

from crib.api.routes import ROUTES
from crib.features import REPORTS
from crib.storage.people import Person
from crib.table.session import Session
from tests.web.playing import (
    answer,
    answer_until,
    choose,
    games_played,
    held,
    last_seen,
    look_again,
    play_until,
    report,
    sit,
    whole_log,
)


def test_the_routes_need_no_server(client):
    code = "import sys, crib.api.routes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"starlette", "pydantic", "uvicorn", "wasmtime"} & set(loaded)
    route = ROUTES["POST", "/api/table/sit"]
    view = route.call(Session(client.home, Person("Ann")), route.takes(company=["Bob"]))
    assert view == json.loads(json.dumps(view)) == client.get("/api/table?game=1").json()


def test_looking_starts_no_game(open_client):
    client = open_client()
    assert client.get("/api/table").json() == {"welcome": True}
    choices = client.get("/api/table/choices").json()
    assert (choices["player"], choices["players"]) == (None, [])
    assert "muggins" in choices["refused"]["lowball"]["counting"]
    view = sit(client, name=" Ann ", opponent="club")
    assert [seat["name"] for seat in view["seats"]] == ["Ann", "Club"]
    assert client.get("/api/table?game=&version=&holder=").json() == view


def test_the_frames_of_each_answer_add_up_to_the_log(client):
    view, log = sit(client, table="short", match="best of 3"), []
    while view["prompt"]["ask"] != "over":
        view = answer(client, view)
        assert (view["moved"], view["afresh"]) == (True, False)
        log += [line for frame in view["frames"] for line in frame["log"]]
    (frame,) = client.get("/api/table?game=1").json()["frames"]
    assert (frame["log"], max(frame["scores"])) == (log, 61)
    result = client.get("/api/table/result?game=1").json()
    assert result["way_on"]["label"] == "Next game"
    assert sit(client, **view["about"]["again"])["about"]["occasion"] == ["Best of 3, game 2."]


def test_a_game_between_people_is_in_each_career_and_can_be_had_again(client, engine):
    view = answer_until(client, sit(client, company=["Bob"], table="short"), "over")
    for name in ("Bob", "Ann"):
        review = client.get(f"/api/review?game=1&player={name}").json()
        assert review["players"] == ["Ann", "Bob"]
        assert review["steps"][-1]["chance"] == view["frames"][-1]["result"].startswith(name)
    for name in ("Bob", "Ann"):
        client.post("/api/settings/player", json={"name": name})
        assert games_played(report(client, "career")) == 1
    assert sit(client, **view["about"]["again"])["about"]["company"] == "Ann against Bob"


def test_a_game_is_only_for_those_with_a_seat(client):
    view = sit(client)
    client.post("/api/settings/player", json={"name": "Bea"})
    assert client.post("/api/table/answer", json=last_seen(view)).status_code == 409
    assert client.get("/api/table?game=1").json() == {"error": "Bea has no seat in game 1."}


def test_playing_on_leaves_the_unfinished_game_alone(client, engine):
    first = answer_until(client, answer_until(client, sit(client), "go on"), "toss")
    scored = sit(client, score="95-102", dealer=True)
    assert (scored["frames"][-1]["scores"], scored["about"]["counts"]) == ([95, 102], False)
    steps = client.get("/api/review?game=1").json()["steps"]
    step = next(s for s in steps if s["move"] is not None and s["position"])
    assert sit(client, from_game=1, from_move=step["move"])["game"] == 3
    assert sit(client, position=step["position"])["game"] == 4
    unfinished = client.get("/api/play").json()["games"]
    assert [row["game"] for row in unfinished] == [4, 3, 2, 1]
    assert last_seen(client.get("/api/table").json()) == last_seen(first)
    assert sit(client, resume=2)["version"] == scored["version"]


def test_the_tutor_objects_and_a_hint_gives_the_better_cards(client, engine):
    choose(client, tutor="on")
    view = answer_until(client, sit(client), "toss")
    blunder = [card for card in view["frames"][-1]["hand"] if card[0] in "35"]
    stopped = answer(client, view, cards=blunder)
    assert (stopped["moved"], stopped["assisted"]) == (False, True)
    assert stopped["objection"]["better"] == answer(client, view, "hint")["hint"]["cards"]
    assert answer(client, view, cards=blunder, insist=True)["moved"]


def test_a_hint_marks_the_game_as_assisted(client, engine):
    view = play_until(client, "toss")
    assert set(answer(client, view, "hint")["hint"]["cards"]) < set(held(view))
    assert look_again(client, view)["assisted"]


def test_why_waits_for_the_end_of_the_deal(client):
    view = play_until(client, "go on")
    assert client.get("/api/report?name=why&game=1").status_code == 400
    answer_until(client, view, "toss")
    assert client.get("/api/report?name=why&game=1").status_code == 200
    assert client.get("/api/report?name=why&game=1&choice=2").status_code == 400


def test_a_take_back_sent_twice_is_made_once(client):
    before = play_until(client, "toss")
    log, tossed = whole_log(client), answer(client, before)
    undone = answer(client, tossed, "take-back")
    assert client.post("/api/table/take-back", json=last_seen(tossed)).status_code == 409
    assert (undone["afresh"], undone["frames"][0]["log"]) == (True, log)


def test_a_wrong_pick_is_no_error(client):
    view = answer_until(client, sit(client, counting="gentle"), "claim")
    picked = answer(client, view, "pick", kind="thirty-one")
    assert (picked["words"], picked["prompt"]["picked"]) == ("That does not score as it is.", [])


def test_only_the_game_as_last_seen_is_abandoned(client):
    stale = sit(client)
    view = answer_until(client, answer(client, stale), "toss")
    assert client.post("/api/table/abandon", json=last_seen(stale)).status_code == 409
    assert answer(client, view, "abandon")["abandoned"]
    assert look_again(client, view)["prompt"]["ask"] == "over"
    assert client.get("/api/table").json() == {"welcome": True}


def test_a_report_is_blocks_and_its_buttons_can_be_pressed(client, engine):
    assert list(client.get("/api/reports").json()) == list(REPORTS)
    answer_until(client, answer_until(client, sit(client), "go on"), "toss")
    blocks = client.get("/api/report?name=why&game=1").json()["blocks"]
    rows = next(block["rows"] for block in blocks if block["kind"] == "hands")
    assert len({card for _, cards in rows for card in cards}) == 13
    *_, button = client.get("/api/report?name=scouting").json()["buttons"]
    assert button["question"]
    pressed = client.post("/api/report/press", json={"name": "scouting", "button": button["name"]})
    assert pressed.json()["notice"]
    assert "no deals to go by" in str(report(client, "scouting"))


@pytest.mark.parametrize("query", ["", "?name=nothing"])
def test_a_report_needs_a_name_that_is_registered(client, query):
    assert client.get(f"/api/report{query}").status_code == 400
