"""A game begins when its player chooses it."""

import pytest
from starlette.testclient import TestClient

from crib.api.play import open_home
from crib.api.routes import ROUTES
from crib.core.duplicate import Deals, ScoreToBeat
from crib.features import REPORTS
from crib.notation.challenge import read_challenge, write_challenge
from crib.storage.people import player_names
from crib.web.app import create_app
from tests.web.conftest import ADDRESS
from tests.web.playing import (
    answer,
    answer_until,
    games_played,
    last_seen,
    report,
    sit,
    verbatim,
)

CODE = write_challenge(Deals("short", 1, 0, (), ScoreToBeat((61, 48), "novice")))


def post(client, path, **body):
    response = client.post(f"/api/table/{path}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def games(client):
    return [(game["game"], game["status"]) for game in client.get("/api/games").json()["games"]]


def rows(client):
    return client.get("/api/play").json()["games"]


def between_games(client):
    return [f"{row['occasion']}: {row['turn']}" for row in rows(client) if row["between_games"]]


def finished(client, **wish):
    return answer_until(client, sit(client, table="five-card", opponent="novice", **wish), "over")


def test_no_page_that_is_looked_at_makes_a_player_or_a_game(open_client):
    client = open_client()
    for method, path in ROUTES:
        if method == "GET":
            client.get(path)
    for name in REPORTS:
        client.get(f"/api/report?name={name}")
    assert (player_names(client.home.db), games(client)) == ([], [])


@pytest.mark.parametrize(
    ("wish", "label"),
    [
        ({"counting": "muggins"}, ""),
        ({"match": "best of 3"}, "Match, game 1"),
        ({"challenge": CODE}, "Challenge: beat 61\N{EN DASH}48"),
    ],
)
def test_a_different_choice_starts_at_once_beside_the_unfinished_game(client, wish, label):
    first = answer_until(client, sit(client), "toss")
    second = sit(client, **wish)
    assert (second["game"], second["about"]["label"]) == (2, label)
    assert sit(client, **wish)["game"] == sit(client)["game"] == 2
    assert last_seen(sit(client, resume=1)) == last_seen(first)


@pytest.mark.parametrize(
    "wish",
    [
        {"afresh": True},
        {"afresh": True, "company": ["bob"], "match": "best of 3"},
        {"challenge": CODE},
        {"score": "95-102", "dealer": True},
    ],
)
def test_twice_is_the_same_as_once(client, wish):
    client.post(
        "/api/settings/choose", json={"name": "cuts", "value": "automatic"}
    ).raise_for_status()
    assert [sit(client, **wish)["game"] for _ in range(2)] == [1, 1]


def test_a_new_game_starts_beside_one_in_which_the_player_has_tossed(client):
    answer_until(client, sit(client), "play")
    assert sit(client, afresh=True)["game"] == 2
    assert games(client) == [(2, "playing"), (1, "playing")]


def test_abandoning_before_the_deal_leaves_neither_game_nor_match(client):
    view = sit(client, match="best of 3")
    assert "no trace" in view["about"]["cost"][-1]
    assert answer(client, view, "abandon")["abandoned"]
    assert (games(client), between_games(client)) == ([], [])
    assert "1 abandoned" not in str(report(client, "career"))


def test_instead_of_gives_up_that_game_and_no_other(client):
    answer_until(client, sit(client), "toss")
    assert sit(client, instead_of=7)["game"] == 1
    assert [sit(client, instead_of=1)["game"] for _ in range(2)] == [2, 2]
    assert games(client) == [(2, "playing"), (1, "abandoned")]


def test_each_of_two_matches_has_its_own_next_game(client):
    finished(client, match="best of 3")
    finished(client, match="best of 5")
    views = [sit(client, next_of=1) for _ in range(2)]
    assert [(v["game"], *v["about"]["occasion"]) for v in views] == [(3, "Best of 3, game 2.")] * 2
    assert between_games(client)[0].startswith("Best of 5")


def test_a_match_is_left_between_two_games(client, open_client):
    finished(client, match="best of 3")
    later = open_client()
    assert later.get("/api/table").json() == {"welcome": True}
    assert between_games(later) == ["Best of 3: Game 2 is next"]
    post(later, "leave-match", game=1)
    assert (between_games(later), games(later)) == ([], [(1, "finished")])
    assert sit(later)["about"]["label"] == "Match, game 1"
    assert later.post("/api/table/leave-match", json={"game": 2}).status_code == 400
    assert "left unfinished" in report(later, "scorecard", choice=1)["blocks"][1]["text"]
    assert list(later.get("/api/report?name=scorecard").json()["choices"]) == ["2", "1"]


def test_play_lists_each_unfinished_game_and_names_the_usual_one(client):
    sit(client, score="95-102", dealer=False, opponent="novice")
    view = answer_until(client, sit(client, company=["Bob"], table="short"), "toss")
    answer(client, view, cards=view["frames"][-1]["hand"][:2])
    sit(client, opponent="club", match="best of 3", counting="muggins")
    names = "title", "occasion", "turn", "scores", "target"
    waited_for = "Bob's turn" if view["prompt"]["seat"] == 0 else "Your turn"
    assert [tuple(row[name] for name in names) for row in rows(client)] == [
        ("Club", "Short game \N{MIDDLE DOT} Match, game 1", "Your turn", [0, 0], 61),
        ("Bob", "Short game", waited_for, [0, 0], 61),
        ("Novice", "From a position", "Your turn", [95, 102], 121),
    ]
    usual = client.get("/api/play").json()["usual"].split(" \N{MIDDLE DOT} ")
    assert usual == ["Against Club", "Short game", "Muggins", "Best of 3"]


def test_a_code_names_the_opponent_and_the_score_to_beat(client):
    scores = finished(client)["frames"][-1]["scores"]
    (code,) = verbatim(report(client, "challenge"))
    assert read_challenge(code).mark == ScoreToBeat(tuple(scores), "novice")
    words = client.get("/api/table/code", params={"code": code}).json()["words"]
    assert f"{scores[0]} to {scores[1]}, against Novice" in words
    view = sit(client, name="Bob", challenge=code)
    assert view["about"]["company"] == "Bob against Novice"
    assert sit(client, name="Cy", challenge=CODE, opponent="club")["seats"][1]["name"] == "Club"


def test_the_welcome_offers_an_imported_name_and_their_career(client, tmp_path):
    answer_until(client, sit(client, challenge=CODE), "over")
    record = client.get("/api/export").content
    with open_home(tmp_path / "empty") as home, TestClient(create_app(home), ADDRESS) as there:
        assert there.post("/api/import", content=record).status_code == 200
        offer = there.get("/api/table/choices").json()
        assert offer["player"] == "Ann"
        assert games_played(report(there, "career")) == 1
        assert "beat 61" in there.get("/api/table?game=1").json()["about"]["label"]


def test_a_name_is_spelt_one_way_and_a_namesake_is_pointed_out(client):
    assert "taken for Ann" in post(client, "check", name="ann")["namesakes"][0]
    assert post(client, "check", name="Ann", company=["bob"])["namesakes"] == []
    sit(client, name="cy", company=["bob"])
    assert player_names(client.home.db) == ["Ann", "Bob", "Cy"]
    assert "taken for Ann" in sit(client, company=["ANN"])["notices"][0]


def test_a_damaged_game_leaves_play_open_and_a_new_game_can_begin(client):
    answer_until(client, sit(client, opponent="novice"), "toss")
    with client.home.db.transaction():
        client.home.db.query("UPDATE moves SET action = 'nonsense'")
    assert post(client, "sit", afresh=True)["game"] == 2
    turns = {row["game"]: row["turn"].split(".")[0] for row in rows(client)}
    assert turns == {1: "This game is damaged", 2: "Your turn"}


def test_a_guided_game_is_the_usual_one_only_for_a_newcomer(client):
    taught = {"table": "standard", "counting": "auto", "opponent": "novice", "match": "off"}
    post(client, "sit", name="Ann", afresh=True, guided=True, **taught)
    assert client.get("/api/play").json()["usual"] == "Against Novice"
    post(client, "sit", opponent="club", table="short", counting="muggins", match="best of 3")
    usual = client.get("/api/play").json()["usual"]
    assert post(client, "sit", afresh=True, guided=True, **taught)["guide"]["on"]
    assert client.get("/api/play").json()["usual"] == usual
