"""The form for a game from a real table."""

from datetime import datetime

import pytest

DEAL = {"hand": "4 5 5 J 2 9", "toss": "2 9", "starter": "3", "play": "4 7 J K 5 8 5 9"}
GAME = {"id": "one", "opponent": "Bob #2", "dealer": "them", "deals": [DEAL, {}]}


def test_a_game_is_saved_once(client):
    game = GAME | {"date": "14 March 2026", "result": ["121", "88"]}
    checked = client.post("/api/games/check", json=game).json()
    assert (
        checked["summary"]
        == "You won, 121 to 88, a skunk, on 14 March 2026, with 1 deal to review."
    )
    assert checked["understood"]["0.play"].startswith("4 (4), 7 (11), J (21), K (31), 5 (5)")
    assert client.get("/api/games").json()["games"] == []
    assert "3/1 +33" in client.post("/api/games/add", json=game).json()["lines"][1]
    assert client.post("/api/games/add", json=game).json()["game"] is None
    assert [game["opponent"] for game in client.get("/api/games").json()["games"]] == ["Bob #2"]


@pytest.mark.parametrize(("abandoned", "status"), [(False, "partial"), (True, "abandoned")])
def test_deals_without_a_result(client, abandoned, status):
    client.post("/api/games/add", json=GAME | {"abandoned": abandoned})
    assert client.get("/api/games").json()["games"][0]["status"] == status


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"dealer": ""}, "dealer", "Say who dealt first."),
        ({"date": "1/2/2026"}, "date", "either of two days"),
        ({"result": ["", "98"], "deals": []}, "result", "Say who won"),
        ({"result": ["121", ""], "best_hands": ["19", ""]}, "best_hands", "No hand scores 19"),
        ({"table": "three", "deals": [], "result": ["121", "9", "8"]}, "others", "each person"),
        ({"result": ["100", "98"], "deals": []}, "result", "Nobody has won at 100 to 98."),
        ({"deals": [DEAL | {"hand": "4 5 # 5"}]}, "0.hand", "not a card"),
        ({"deals": [DEAL | {"toss": "2 K"}]}, "0.toss", "not in the hand"),
        ({"deals": [DEAL | {"starter": ""}]}, "0.starter", "no starter"),
        ({"deals": [DEAL | {"play": "6"}]}, "0.play", "has no 6"),
        ({"deals": [DEAL | {"counts": ["9", "", ""]}]}, "0.counts", "counts 12, not 9"),
    ],
)
def test_a_fault_is_put_beside_its_field(client, change, field, cause):
    faults = client.post("/api/games/check", json=GAME | change).json()["faults"]
    assert list(faults) == [field]
    assert cause in faults[field]
    assert client.post("/api/games/add", json=GAME | change).status_code == 400


def add(client, **fields):
    added = client.post("/api/games/add", json={"id": "one", "opponent": "Bob"} | fields)
    assert added.status_code == 200, added.text
    return added.json()


def filled(client, game=1):
    return client.get("/api/games/form", params={"game": game}).json()["filled"]


def listed(client):
    games = client.get("/api/games").json()["games"]
    return [(game["game"], game["opponent"], game["result"]) for game in games]


def test_a_game_with_no_date_is_todays_and_the_message_names_the_day(client):
    today = datetime.now()
    assert (
        f"against Bob on {today.day} {today:%B %Y}." in add(client, result=["", "121"])["lines"][0]
    )
    assert listed(client) == [(1, "Bob", "lost")]


def test_the_people_played_last_are_offered_first(client):
    add(client, result=["121", "9"], date="2026-03-01")
    add(client, result=["121", "9"], date="2026-03-02", opponent="Cy", id="two")
    assert client.get("/api/games/form").json()["opponents"] == ["Cy", "Bob"]


@pytest.mark.parametrize(
    "fields",
    [
        {"result": ["121", "98"], "first_deal": 1, "best_hands": ["", "24"]},
        {"result": ["", "121"], "skunk": True},
        {"result": ["121", ""], "skunk": True},
        {"result": ["40", "61"], "table": "short"},
        {"result": ["90", "100", "121"], "table": "three", "others": ["Cy"], "first_deal": 2},
        {"result": ["121", "100"], "table": "partners", "others": ["Cy", "Di"]},
    ],
)
def test_correcting_a_result_shows_the_form_as_it_was_filled_in(client, fields):
    fields |= {"date": "2026-03-14", "opponent": "Bob"}
    add(client, **fields)
    assert {name: filled(client)[name] for name in fields} == fields


@pytest.mark.parametrize(
    "more",
    [
        {"result": ["121", "88"]},
        {"abandoned": True},
        {"opening": ["88", "95"]},
        {"deals": [{"toss": "2 9"}, DEAL | {"play": ""}], "result": ["", "121"]},
        {"deals": [DEAL | {"play": "4 ?? J", "counts": ["13", "5", "4"], "score": ["14", "12"]}]},
    ],
)
def test_a_game_with_deals_comes_back_in_the_form_and_saves_unchanged(client, more):
    add(client, **(GAME | more))
    record, form = client.get("/api/export?game=1").text, filled(client)
    assert sorted(form["deals"][0]["toss"].split()) == ["2", "9"]
    assert client.post("/api/games/amend", json=form | {"agreed": True}).status_code == 200
    lines = client.get("/api/export?game=1").text.splitlines()
    assert [line for line in lines if "Corrected" not in line] == record.splitlines()


def test_a_correction_asks_first_and_keeps_the_games_number(client):
    add(client, result=["121", "98"])
    form = filled(client) | {"result": ["98", "121"], "opponent": "Cy"}
    assert client.post("/api/games/amend", json=form).json()["question"]
    assert listed(client) == [(1, "Bob", "won 121-98")]
    client.post("/api/games/amend", json=form | {"agreed": True})
    assert listed(client) == [(1, "Cy", "lost 98-121")]


def test_a_game_that_the_form_would_spoil_is_not_put_in_it(client):
    record = "Opponent: Bob\nStatus: abandoned\nBob deals\nme: toss 2 9\nBob: toss K Q"
    assert client.post("/api/import", content=record).json()["added"] == [1]
    assert filled(client) is None


def test_two_tabs_that_share_a_draft_can_add_different_games(client):
    add(client, result=["121", "98"])
    assert add(client, result=["121", "98"])["lines"] == ["That game was already saved, as game 1."]
    add(client, result=["121", "98"], opponent="Cy")
    add(client, result=["121", "99"])
    assert [game[1:] for game in listed(client)] == [
        ("Bob", "won 121-99"),
        ("Cy", "won 121-98"),
        ("Bob", "won 121-98"),
    ]


def test_deals_can_join_the_result_that_the_opponent_added(client, open_client):
    add(client, result=["121", "98"], date="2026-03-14")
    bobs = open_client(player="Bob", opponent="club")
    game = {"id": "two", "opponent": "Ann", "result": ["98", "121"], "date": "2026-03-14"}
    game |= {"dealer": "me", "deals": [{"hand": "5 5 J 4 2 9", "toss": "2 9", "starter": "3"}]}
    assert add(bobs, **game)["can_join"]
    joined = add(bobs, **game, same_game=True)
    assert (joined["game"], joined["review"]) == (1, 1)
    assert add(bobs, **game, same_game=True)["lines"] == ["That game was already saved, as game 1."]
    assert len(listed(bobs)) == 1


def test_a_result_that_the_opponent_added_is_named_and_can_be_added_anyway(client, open_client):
    add(client, result=["121", "98"], date="2026-03-14")
    bobs = open_client(player="Bob", opponent="club")
    game = {"id": "two", "opponent": "Ann", "result": ["98", "121"], "date": "2026-03-14"}
    doubted = add(bobs, **game)
    assert (doubted["game"], doubted["may_be_another"]) == (None, True)
    assert doubted["lines"][0] == "Ann already added a game with this result on 14 March 2026."
    assert [add(bobs, **game, anyway=True)["game"] for _ in range(2)] == [2, None]
