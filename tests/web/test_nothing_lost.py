"""Double taps, two tabs, the terminal, a kill and a slow review lose and double nothing."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2
import pytest

from crib.api.play import open_home, sit_down
from crib.table.session import sign_in
from tests.serving import Server
from tests.support import run_crib
from tests.web.playing import (
    answer,
    answer_until,
    games_played,
    held,
    last_seen,
    look_again,
    next_answer,
    play_until,
    report,
    sit,
    whole_log,
)
from tests.windows import way


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def without_remarks(log):
    return [line for line in log if line["kind"] != "remark"]


def sender(client, body, path="/api/table/answer"):
    return lambda: client.post(path, json=body)


def test_a_double_tap_on_every_move_makes_one_game_of_single_moves(client):
    view, log = sit(client), []
    while view["prompt"]["ask"] != "over":
        tap = sender(client, next_answer(view))
        made, refused = sorted(together(tap, tap), key=lambda response: response.status_code)
        assert (made.status_code, refused.status_code) == (200, 409)
        assert made.json()["version"] > view["version"]
        view = made.json()
        log += [line for frame in view["frames"] for line in frame["log"]]
    assert whole_log(client) == log
    assert games_played(report(client, "career")) == 1


def test_a_double_tap_starts_one_new_game(client):
    play_until(client, "over")
    new = sender(client, {}, "/api/table/sit")
    assert [response.json()["game"] for response in together(new, new)] == [2, 2]


def test_two_first_visits_at_once_start_one_game(open_client):
    play = sender(open_client(), {"name": "Ann", "afresh": True}, "/api/table/sit")
    assert [response.json()["game"] for response in together(play, play)] == [1, 1]


def test_a_double_tap_abandons_one_game(client):
    abandon = sender(client, last_seen(play_until(client, "toss")), "/api/table/abandon")
    assert sorted(response.status_code for response in together(abandon, abandon)) == [200, 409]
    assert [game["status"] for game in client.get("/api/games").json()["games"]] == ["abandoned"]


def test_of_two_different_tosses_at_two_servers_only_one_stands(client, open_client):
    view = play_until(client, "toss")
    other, hand = open_client(), held(view)
    tosses = [last_seen(view) | {"cards": cards} for cards in (hand[:2], hand[-2:])]
    statuses = [r.status_code for r in together(*map(sender, (client, other), tosses))]
    assert sorted(statuses) == [200, 409]
    assert whole_log(client) == whole_log(other)
    assert look_again(client, view)["frames"][-1]["tossed"] == tosses[statuses.index(200)]["cards"]


def test_a_tab_left_on_another_players_game_cannot_move_in_this_one(client):
    stale = next_answer(sit(client))
    theirs = sit(client, name="Bea")
    assert client.post("/api/table/answer", json=stale).status_code == 409
    assert (theirs["game"], look_again(client, theirs)["moved"]) == (2, False)


def test_the_terminal_and_the_page_take_turns_at_one_game(client):
    view = play_until(client, "toss")
    toss = next_answer(view)
    assert run_crib("play", "--plain", input=" ".join(toss["cards"]) + "\n").returncode == 0
    assert client.post("/api/table/answer", json=toss).status_code == 409
    assert look_again(client, view)["frames"][-1]["tossed"] == toss["cards"]
    assert play_until(client, "over")["game"] == 1


def test_a_game_given_up_in_the_terminal_is_over_on_the_page(client, home):
    view = play_until(client, "play")
    with open_home(home) as terminal:
        sit_down(sign_in(terminal, "Ann"), way()).abandon()
        begun = sit_down(sign_in(terminal, "Ann"), way()).number
    assert look_again(client, view)["prompt"]["ask"] == "over"
    assert sit(client)["game"] == begun


@pytest.mark.exhaustive
def test_a_server_killed_while_moves_arrive_goes_on_to_the_same_game(client, tmp_path):
    server = Server(tmp_path / "killed", "--player", "Ann", "--opponent", "club", "--seed", 1)
    with server, httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as page:
        for _ in range(2):
            view = play_until(page, "play")
            log = whole_log(page)
            kill = threading.Timer(0.02, server.kill)
            kill.start()
            with suppress(httpx2.TransportError):
                while view["prompt"]["ask"] != "over":
                    view = answer(page, view)
                    log += [line for frame in view["frames"] for line in frame["log"]]
            kill.join()
            server.start()
            # The last move may have been saved with its answer still unsent.
            assert look_again(page, view)["version"] >= view["version"]
            assert whole_log(page)[: len(log)] == log
        play_until(page, "over")
        play_until(client, "over")
        assert without_remarks(whole_log(page)) == without_remarks(whole_log(client))


def test_play_goes_on_while_a_review_is_running(client, engine, monkeypatch):
    play_until(client, "over")
    sit(client)
    reviewing, played = threading.Event(), threading.Event()

    def slow_engine():
        reviewing.set()
        assert played.wait(30), "the review held up play"
        return engine

    monkeypatch.setattr("crib.engine.loading.engine", slow_engine)
    with ThreadPoolExecutor(1) as pool:
        review = pool.submit(client.get, "/api/review?game=1")
        assert reviewing.wait(30)
        play_until(client, "go on")
        assert not review.done()
        played.set()
    assert review.result().status_code == 200


def test_a_second_window_follows_a_take_back_and_its_stale_answer_is_refused(client, open_client):
    other = open_client()
    first = answer_until(client, sit(client), "toss")
    hand = first["frames"][-1]["hand"]
    tossed = answer(client, first, cards=hand[:2])
    second = look_again(other, first)
    assert (second["moved"], second["afresh"], second["prompt"]) == (True, False, tossed["prompt"])
    answer(client, answer(client, tossed, "take-back"), cards=hand[-2:])
    for stale in (first, second):
        assert other.post("/api/table/answer", json=next_answer(stale)).status_code == 409
    second = look_again(other, second)
    assert (second["afresh"], second["assisted"]) == (True, True)
    assert second["frames"][-1]["tossed"] == hand[-2:]


def test_of_two_tosses_at_once_for_one_person_only_one_stands(client, open_client):
    view = answer_until(client, sit(client, company=["Bob"]), "toss")
    hand = view["frames"][-1]["hand"]
    tosses = [last_seen(view) | {"cards": cards} for cards in (hand[:2], hand[-2:])]
    responses = together(*map(sender, (client, open_client()), tosses))
    assert sorted(response.status_code for response in responses) == [200, 409]
    now = look_again(client, view)
    assert (now["version"], now["prompt"]["ask"]) == (view["version"] + 1, "hand over")


def test_another_persons_toss_makes_a_hand_over_stale_but_not_a_toss(client):
    waiting = answer_until(client, sit(client, company=["Bob"]), "hand over")
    passed = answer(client, answer(client, waiting))
    assert passed["prompt"]["name"] != waiting["prompt"]["name"]
    assert client.post("/api/table/answer", json=last_seen(waiting)).status_code == 409
    second = answer(client, passed) | {"version": waiting["version"]}
    assert answer(client, second)["frames"][-1]["crib"] == 4


@pytest.mark.exhaustive
def test_a_game_between_people_outlives_a_kill_and_comes_back_face_down(client, tmp_path):
    server = Server(tmp_path / "killed", "--player", "Ann", "--opponent", "club", "--seed", 1)
    wish = {"company": ["Bob"], "table": "short"}
    with server, httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as page:
        view = answer_until(page, sit(page, **wish), "toss")
        server.kill()
        server.start()
        resumed = sit(page, **wish)
        assert (resumed["game"], resumed["version"]) == (1, view["version"])
        assert (resumed["prompt"]["ask"], resumed["frames"][-1]["hand"]) == ("hand over", [])
        answer_until(page, view, "over")
        answer_until(client, sit(client, **wish), "over")
        assert whole_log(page) == whole_log(client)
