"""Every table, counting your own points, matches and replays, through the routes."""

import pytest

from crib.core.rules import TABLES
from crib.core.scoring import Kind
from crib.engine import loading
from crib.players import novice
from tests.web.playing import caught_up, choose, next_move, play_until


def moment(table):
    return {"game": table["game"], "move": table["move"]}


def due(client):
    return client.home.tables.get(1).game.reckoning


def play_to(client, wanted):
    """Play until a test of the reckoning holds, at a question for the player."""
    table = client.get("/api/game").json()
    while not (table["turn"]["count"] and wanted(due(client))):
        table = caught_up(table, client.post("/api/game/move", json=next_move(table)).json())
    return table


@pytest.mark.parametrize("name", TABLES)
def test_a_whole_game_at_each_table_ends_in_its_own_career(open_client, name):
    client, rules = open_client(player="Ann", opponent="novice", seed=1), TABLES[name]
    choose(client, table=name)
    table = play_until(client, "over")
    won = table["entries"][-1]
    assert (len(table["seats"]), len(won["scores"])) == (rules.seats, rules.sides)
    assert (won["scores"][won["side"]] == rules.target) != rules.lowball
    assert ("loses" in table["rules"]["aim"]) == rules.lowball
    assert table["rules"]["teachable"] == table["reviewable"] == (name in ("standard", "short"))
    careers = {each: client.get(f"/api/career?table={each}").json()["games"] for each in TABLES}
    assert careers == {each: each == name for each in TABLES}


def test_the_engine_is_neither_awaited_nor_quoted_at_another_table(
    open_client, monkeypatch, engine
):
    monkeypatch.setattr(loading, "engine", lambda: pytest.fail("it waited for the engine"))
    client = open_client(player="Ann", opponent="expert", seed=1)
    choose(client, table="lowball", tutor="on")
    table = play_until(client, "toss")
    assert not table["turn"]["lesson"]
    assert client.post("/api/game/hint", json=moment(table)).json()["cards"]
    (notice,) = client.post("/api/game/move", json=next_move(table)).json()["notices"]
    play_until(client, "go on")
    review = client.get("/api/review?game=1").json()["error"]
    assert all("only the standard and short" in said for said in (notice, review))
    monkeypatch.setattr(loading, "engine", lambda: engine)
    analysis = client.post("/api/analyser", json={"text": "5 5 J Q 2 9"}).json()
    assert analysis["table"] == "This is for the standard game, to 121, not for the lowball table."


def test_the_rules_are_those_of_the_game_in_play(client):
    choose(client, table="lowball", counting="gentle")
    client.get("/api/game")
    choose(client, table="three")
    assert "first to 121 loses" in client.get("/api/rules").text
    assert "Counting your own points" in client.get("/api/rules").text
    assert "one count only" in client.get("/api/rules?table=five-card").text
    assert client.get("/api/rules?table=seven").status_code == 400


def test_what_a_table_cannot_have_is_explained(client):
    choose(client, counting="muggins", table="lowball")
    answer = client.get("/api/settings").json()
    refused = {each["name"]: each["refused"] for each in answer["settings"]}
    assert "would pay to miss points" in refused["counting"]["muggins"]
    assert answer["terms"]["counting"] == "gentle"
    assert any("Muggins is not for" in notice for notice in answer["notices"])


def test_a_refused_welcome_stores_nothing(open_client):
    client = open_client()
    body = {"name": "Ann", "opponent": "club", "table": "lowball"}
    assert client.post("/api/game/welcome", json=body).status_code == 400
    assert client.get("/api/game").json()["welcome"]["table"] == "standard"
    table = client.post("/api/game/welcome", json=body | {"opponent": "novice"}).json()
    assert table["rules"]["lowball"]


def test_the_question_is_the_same_whatever_the_answer(client):
    choose(client, counting="gentle")
    questions = [
        play_to(client, lambda r, pays=pays: not (r.starter or r.ending) and bool(r.worth) == pays)
        for pays in (False, True)
    ]
    assert questions[0]["turn"] == questions[1]["turn"]
    assert {table["entries"][-1]["kind"] for table in questions} == {"Played"}


def test_combinations_are_picked_and_the_rest_are_shown_afterwards(client):
    choose(client, counting="gentle")
    table = play_to(client, lambda r: r.starter is not None and len(r.items) > 1)
    assert table["entries"][-1].keys() == {
        *("kind", "lines", "scores", "remark", "seat", "cards", "crib")
    }
    first, cards = due(client).items[0], table["turn"]["count"]["cards"]

    def pick(codes):
        return client.post("/api/game/pick", json=moment(table) | {"cards": codes}).json()

    assert pick([card for card in cards if card[0] != "J"][:1])["picked"] == []
    (picked,) = pick([card.code for card in first.cards])["picked"]
    assert picked["points"] == first.points
    assert client.get("/api/game").json()["turn"]["count"]["picked"] == [picked]
    client.post("/api/game/move", json=moment(table) | {"points": first.points})
    entries = play_until(client, "go on")["entries"][len(table["entries"]) :]
    checked = next(entry for entry in entries if entry["kind"] == "Checked")
    assert checked["slip"]
    assert "Not picked" in " ".join(checked["lines"])


def test_muggins_takes_what_the_novice_missed(open_client, monkeypatch):
    monkeypatch.setattr(novice, "OVERLOOKS", dict.fromkeys(Kind, 1))
    client = open_client(player="Ann", opponent="novice", seed=1)
    choose(client, counting="muggins")
    table = play_to(client, lambda r: r.claimed is not None and r.missed)
    missed, before = due(client).missed, table["entries"][-1]["scores"][0]
    assert table["turn"]["prompt"] == "call"
    for points in (-1, 30):
        answer = client.post("/api/game/move", json=moment(table) | {"points": points})
        assert answer.status_code == 400
    answer = client.post("/api/game/move", json=moment(table) | {"points": missed}).json()
    assert answer["entries"][-1]["scores"][0] == before + missed


def test_a_match_goes_on_until_it_is_abandoned(client):
    choose(client, table="short", match="best of 3")
    assert play_until(client, "over")["occasion"] == ["Best of 3, game 1."]
    assert client.get("/api/game/record").json()["coming"] == "game 2 of the match"
    assert client.post("/api/game/new").json()["occasion"] == ["Best of 3, game 2."]
    assert client.get("/api/next").json().items() >= {"game": 2, "in_match": True}.items()
    client.post("/api/game/abandon", json={"game": 2})
    assert client.get("/api/scorecard?game=1").json()["lines"][-1] == "The match was abandoned."


def test_a_duplicate_and_a_code_deal_the_same_cards(open_client):
    client = open_client(player="Ann", opponent="novice", seed=1)
    choose(client, table="five-card")
    client.get("/api/game")
    assert client.get("/api/challenge?game=1").status_code == 400

    def first(table, kind):
        return next(entry for entry in table["entries"] if entry["kind"] == kind)

    original = play_until(client, "over")
    client.post("/api/next/duplicate", json={"game": 1})
    client.post("/api/game/new")
    duplicate = play_until(client, "over")
    assert set(first(original, "DealEnded")["hands"][1]) < set(first(duplicate, "Dealt")["cards"])
    assert len(client.get("/api/comparison?game=2").json()["data"]["games"]) == 2
    code = client.get("/api/challenge?game=1").json()["code"]
    assert client.post("/api/next/challenge", json={"code": code[:-2]}).status_code == 400
    client.post("/api/next/challenge", json={"code": code.lower()})
    client.post("/api/game/new")
    assert first(play_until(client, "toss"), "Dealt") == first(original, "Dealt")


def test_every_remark_is_restored_at_once(client):
    before = client.get("/api/remarks").json()
    for remark in before["occasions"][0]["remarks"]:
        assert client.post("/api/remarks/remove", json={"id": remark["id"]}).is_success
    assert client.post("/api/remarks/restore-all").json() == before
