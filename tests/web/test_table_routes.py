"""Every table, counting your own points, matches and replays, through the routes."""

import pytest

from crib.core.rules import TABLES
from crib.core.scoring import Kind
from crib.players import novice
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
    verbatim,
)


def due(client):
    return client.home.tables.get(1).game.reckoning


def play_to(client, wanted):
    """Play until a test of the reckoning holds, at a question for the player."""
    view = sit(client)
    while not (view["prompt"]["ask"] in ("claim", "call") and wanted(due(client))):
        view = answer(client, view)
    return view


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", TABLES)
def test_a_whole_game_at_each_table_ends_in_its_own_career(open_client, name):
    client, rules = open_client(player="Ann", opponent="novice", seed=1), TABLES[name]
    choose(client, table=name)
    view = play_until(client, "over")
    scores, about = view["frames"][-1]["scores"], view["about"]
    assert (len(view["seats"]), len(scores), max(scores)) == (
        rules.seats,
        rules.sides,
        rules.target,
    )
    assert ("loses" in about["aim"]) == rules.lowball
    assert view["rules"]["teachable"] == (name in ("standard", "short"))
    assert about["reviewable"]
    careers = {each: games_played(report(client, "career", choice=each)) for each in TABLES}
    assert careers == {each: each == name for each in TABLES}


def test_the_analyser_offers_each_table_and_begins_at_the_one_in_play(client):
    game = sit(client, table="three")["game"]
    offer = client.get(f"/api/analyser/tables?game={game}").json()
    assert offer["likeliest"] == "three" and list(offer["tables"]) == list(TABLES)
    asked = {"text": "5 5 J Q 2", "table": "three", "dealt_by": "left", "score": "9-8-7"}
    ranking = client.post("/api/analyser", json=asked).json()
    assert (ranking["scores"], ranking["crib_stake"], len(ranking["options"])) == (
        [9, 8, 7],
        -0.5,
        5,
    )


def test_the_rules_are_those_of_the_game_in_play(client):
    sit(client, table="lowball", counting="gentle")
    choose(client, table="three")
    assert "first to 121 loses" in str(report(client, "rules"))
    assert "Counting your own points" in str(report(client, "rules"))
    assert "one count only" in str(report(client, "rules", choice="five-card"))
    assert client.get("/api/report?name=rules&choice=seven").status_code == 400


def test_what_a_table_cannot_have_is_explained(client):
    choose(client, counting="muggins", table="lowball")
    now = client.get("/api/settings").json()
    refused = {each["name"]: each["refused"] for each in now["settings"]}
    assert "would pay to miss points" in refused["counting"]["muggins"]
    assert now["terms"]["counting"] == "gentle"
    assert any("Muggins is not for" in notice for notice in now["notices"])


def test_a_refused_welcome_stores_nothing(open_client):
    client = open_client()
    before = client.get("/api/table/choices").json()
    body = {"name": "Ann", "opponent": "club", "table": "lowball"}
    assert client.post("/api/table/sit", json=body).status_code == 400
    assert client.get("/api/table/choices").json() == before
    assert sit(client, **body | {"opponent": "novice"})["rules"]["lowball"]


def test_the_question_is_the_same_whatever_the_answer(client):
    choose(client, counting="gentle")
    views = [
        play_to(client, lambda r, pays=pays: not (r.starter or r.ending) and bool(r.worth) == pays)
        for pays in (False, True)
    ]
    first, second = (view["prompt"] | {"to_count": ""} for view in views)
    assert first == second
    for view in views:
        assert (view["frames"][-1]["lit"], view["frames"][-1]["points"]) == ([], 0)


def test_combinations_are_picked_and_the_rest_are_shown_afterwards(client):
    choose(client, counting="gentle")
    view = play_to(client, lambda r: r.starter is not None and len(r.items) > 1)
    assert view["frames"][-1]["show"]["points"] is None
    first, cards = due(client).items[0], view["prompt"]["countable"]

    def pick(codes):
        return answer(client, view, "pick", cards=codes)["prompt"]["picked"]

    assert pick([card for card in cards if card[0] != "J"][:1]) == []
    (picked,) = pick([card.code for card in first.cards])
    assert picked["points"] == first.points
    assert look_again(client, view)["prompt"]["picked"] == [picked]
    assert "Not picked" in str(answer(client, view, points=first.points)["frames"])


def test_muggins_takes_what_the_novice_missed(open_client, monkeypatch):
    monkeypatch.setattr(novice, "OVERLOOKS", dict.fromkeys(Kind, 1))
    client = open_client(player="Ann", opponent="novice", seed=1)
    choose(client, counting="muggins")
    view = play_to(client, lambda r: r.claimed is not None and r.missed)
    missed, before = due(client).missed, view["frames"][-1]["scores"][0]
    assert view["prompt"]["ask"] == "call"
    for points in (-1, 30):
        refused = client.post("/api/table/answer", json=last_seen(view) | {"points": points})
        assert refused.status_code == 400
    assert answer(client, view, points=missed)["frames"][-1]["scores"][0] == before + missed


def test_a_match_goes_on_until_it_is_abandoned(client):
    choose(client, table="short", match="best of 3")
    assert play_until(client, "over")["about"]["occasion"] == ["Best of 3, game 1."]
    second = play_until(client, "toss")
    assert second["about"]["occasion"] == ["Best of 3, game 2."]
    answer(client, second, "abandon")
    assert report(client, "scorecard", choice=1)["blocks"][1]["text"] == "The match was abandoned."


@pytest.fixture
def first_hands(open_client):
    """A client whose first game is over, and the cards that each seat was first dealt in it."""
    client = open_client(player="Ann", opponent="novice", seed=1)
    view = answer_until(client, sit(client, table="five-card"), "toss")
    dealt = [{card.code for card in hand} for hand in client.home.tables.get(1).game.dealt]
    answer_until(client, view, "over")
    return client, dealt


def test_a_duplicate_deals_the_other_seats_cards(first_hands):
    client, (_, theirs) = first_hands
    view = answer_until(client, sit(client, duplicate=1), "toss")
    assert set(held(view)) == theirs
    answer_until(client, view, "over")
    assert "over both games" in str(report(client, "compare", choice=2))


def test_a_code_deals_the_same_cards(first_hands):
    client, (mine, _) = first_hands
    (code,) = verbatim(report(client, "challenge", choice=1))
    assert client.post("/api/table/sit", json={"challenge": code[:-2]}).status_code == 400
    assert set(held(answer_until(client, sit(client, challenge=code.lower()), "toss"))) == mine


def test_a_game_in_play_has_no_code(client):
    sit(client)
    assert client.get("/api/report?name=challenge&choice=1").status_code == 400


def test_every_remark_is_restored_at_once(client):
    before = client.get("/api/remarks").json()
    for remark in before["occasions"][0]["remarks"]:
        assert client.post("/api/remarks/remove", json={"id": remark["id"]}).is_success
    assert client.post("/api/remarks/restore-all").json() == before
