"""Double taps, two tabs, the terminal, a kill and a slow review lose and double nothing."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx2

from crib.live.session import Session
from tests.serving import Server
from tests.support import run_crib
from tests.web.playing import caught_up, next_move, play_until


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def look(client):
    return client.get("/api/game").json()


def sender(client, body, path="/api/game/move"):
    return lambda: client.post(path, json=body)


def test_a_double_tap_on_every_move_makes_one_game_of_single_moves(client):
    table = look(client)
    while table["turn"]["prompt"] != "over":
        tap = sender(client, next_move(table))
        made, refused = sorted(together(tap, tap), key=lambda response: response.status_code)
        assert (made.status_code, refused.status_code) == (200, 409)
        assert made.json()["move"] == table["move"] + 1
        table = caught_up(table, made.json())
    assert look(client)["entries"] == table["entries"]
    assert client.get("/api/career").json()["games"] == 1


def test_a_double_tap_starts_one_new_game_and_abandons_one(client):
    play_until(client, "over")
    new = sender(client, {}, "/api/game/new")
    assert [response.json()["game"] for response in together(new, new)] == [2, 2]
    abandon = sender(client, {"game": 2}, "/api/game/abandon")
    assert sorted(response.status_code for response in together(abandon, abandon)) == [200, 409]
    assert look(client)["game"] == 3


def test_of_two_different_tosses_at_two_servers_only_one_stands(client, open_client):
    table = play_until(client, "toss")
    other = open_client()
    hand = [entry for entry in table["entries"] if entry["kind"] == "Dealt"][-1]["cards"]
    tosses = [next_move(table) | {"cards": cards} for cards in (hand[:2], hand[-2:])]
    statuses = [r.status_code for r in together(*map(sender, (client, other), tosses))]
    assert sorted(statuses) == [200, 409]
    assert look(client)["entries"] == look(other)["entries"]
    assert look(client)["entries"][-1]["cards"] == tosses[statuses.index(200)]["cards"]


def test_a_tab_left_on_another_players_game_cannot_move_in_this_one(client):
    stale = next_move(look(client))
    client.post("/api/settings/player", json={"name": "Bea"})
    assert client.post("/api/game/move", json=stale).status_code == 409
    assert (look(client)["game"], look(client)["move"]) == (2, 0)


def test_the_terminal_and_the_page_take_turns_at_one_game(client):
    table = play_until(client, "toss")
    move = next_move(table)
    assert run_crib("play", "--plain", input=" ".join(move["cards"]) + "\n").returncode == 0
    assert client.post("/api/game/move", json=move).status_code == 409
    news = client.get("/api/game", params={"game": 1, "seen": len(table["entries"])}).json()
    assert move["cards"] in [e["cards"] for e in news["entries"] if e["kind"] == "Tossed"]
    assert play_until(client, "over")["game"] == 1


def test_a_game_given_up_in_the_terminal_is_over_on_the_page(client, home):
    play_until(client, "play")
    with Session(home) as terminal:
        terminal.open_game().abandon()
        begun = terminal.open_game().number
    assert look(client)["turn"]["prompt"] == "over"
    assert client.post("/api/game/new").json()["game"] == begun


def test_a_server_killed_while_moves_arrive_goes_on_to_the_same_game(client, tmp_path):
    server = Server(tmp_path / "killed", "--player", "Ann", "--opponent", "club", "--seed", 1)
    with server, httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as page:
        for _ in range(2):
            table = play_until(page, "play")
            kill = threading.Timer(0.02, server.kill)
            kill.start()
            with suppress(httpx2.TransportError):
                while table["turn"]["prompt"] != "over":
                    answer = page.post("/api/game/move", json=next_move(table)).json()
                    table = caught_up(table, answer)
            kill.join()
            server.start()
            resumed = look(page)
            # The last move may have been saved with its answer still unsent.
            assert resumed["move"] - table["move"] in (0, 1)
            assert resumed["entries"][: len(table["entries"])] == table["entries"]
        disturbed, calm = play_until(page, "over"), play_until(client, "over")
    assert [e["lines"] for e in disturbed["entries"]] == [e["lines"] for e in calm["entries"]]


def test_play_goes_on_while_a_review_is_running(client, engine, monkeypatch):
    play_until(client, "over")
    client.post("/api/game/new")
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
