import pytest

from crib.api.play import open_home, sit_down
from crib.features.new_game.request import NewGame
from crib.table.prompts import Answer
from crib.table.session import sign_in


def look(client, **query):
    return client.get("/api/game", params=query).json()


def post(client, path, state, **body):
    return client.post(
        f"/api/game/{path}", json={"game": state["game"], "move": state["move"], **body}
    )


def hand(client):
    return [e for e in look(client)["entries"] if e["kind"] == "Dealt"][-1]["cards"]


def advance(client, state):
    turn = state["turn"]
    cards = hand(client)[:2] if turn["prompt"] == "toss" else turn["playable"][:1]
    response = post(client, "move", state, cards=cards, insist=True)
    assert response.status_code == 200, response.text
    return response.json()


def play_until(client, prompt):
    state = look(client)
    while state["turn"]["prompt"] != prompt:
        state = advance(client, state)
    return state


def test_a_first_start_asks_for_a_name_and_an_opponent(open_client):
    client = open_client()
    assert "club" in look(client)["welcome"]["opponents"]
    refused = client.post("/api/game/welcome", json={"name": "Ann", "opponent": "nobody"})
    assert refused.status_code == 400
    assert look(client)["welcome"]["name"] == ""
    client.post("/api/game/welcome", json={"name": " Ann ", "opponent": "club"})
    assert [seat["name"] for seat in look(client)["seats"]] == ["Ann", "Club"]


def test_the_answers_to_moves_add_up_to_the_log_and_end_in_the_career(client):
    state, entries = look(client), []
    while state["turn"]["prompt"] != "over":
        assert bool(state["turn"]["lesson"]) == (state["turn"]["prompt"] != "wait")
        state = advance(client, state)
        assert state["seen"] == len(entries)
        entries += state["entries"]
    assert entries == look(client)["entries"]
    assert entries[-1]["kind"] == "Won"
    assert max(entries[-1]["scores"]) == state["rules"]["target"]
    for show in (entry for entry in entries if entry["kind"] == "Showed" and entry["points"]):
        assert show["beats"][-1]["total"] == show["points"]
    assert dict(client.get("/api/game/record").json()["facts"])["Games"].startswith("1 played")
    first, second = (client.post("/api/game/new").json()["game"] for _ in range(2))
    assert first == second == state["game"] + 1


def test_a_move_sent_twice_is_made_once(client):
    state = look(client)
    assert [post(client, "move", state).status_code for _ in range(2)] == [200, 409]
    assert [e["seat"] for e in look(client)["entries"] if e["kind"] == "Drew"] == [0]


def test_a_move_in_the_terminal_is_noticed(client, home):
    state = look(client)
    with open_home(home) as terminal:
        sit_down(sign_in(terminal, "Ann"), NewGame()).answer(Answer())
    assert post(client, "move", state).status_code == 409
    assert look(client)["entries"][0]["kind"] == "Drew"


def test_only_unseen_entries_of_the_same_game_are_sent(client):
    game = play_until(client, "toss")["game"]
    entries = look(client)["entries"]
    assert look(client, game=game, seen=2)["entries"] == entries[2:]
    assert look(client, game=game + 1, seen=2)["entries"] == entries
    assert look(client, game=game, seen=999)["entries"] == entries


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"cards": ["ZZ"]}, "not a card"),
        ({"cards": ["5H"], "cut": 3}, "only one of them"),
        ({"cut": 3}, "turn to toss"),
        ({}, "turn to toss"),
    ],
)
def test_a_wrong_move_is_refused_with_its_cause(client, body, cause):
    state = play_until(client, "toss")
    response = post(client, "move", state, **body)
    assert response.status_code == 400
    assert cause in response.json()["error"]
    assert look(client)["move"] == state["move"]


def test_why_waits_for_the_end_of_the_deal(client):
    state = play_until(client, "go on")
    assert client.get("/api/game/why").status_code == 400
    advance(client, advance(client, state))
    rows = client.get("/api/game/why").json()["rows"]
    assert len({card for row in rows for card in row["cards"]}) == 13
    assert client.get("/api/game/why?deal=2").status_code == 400


@pytest.mark.usefixtures("engine")
def test_a_hint_marks_the_game_as_assisted(client):
    hint = post(client, "hint", play_until(client, "toss")).json()
    assert set(hint["cards"]) < set(hand(client))
    assert look(client)["assisted"]


@pytest.mark.usefixtures("engine")
def test_the_tutor_stops_a_blunder_until_the_player_insists(client):
    client.post("/api/settings/choose", json={"name": "tutor", "value": "on"})
    state = play_until(client, "toss")
    blunder = [card for card in hand(client) if card[0] in "35"]
    stopped = post(client, "move", state, cards=blunder).json()
    assert "of win chance" in stopped["objection"][0]
    assert stopped["move"] == state["move"]
    assert post(client, "move", state, cards=blunder, insist=True).json()["move"] > state["move"]


def test_abandoning_twice_gives_up_one_game(client):
    game = play_until(client, "toss")["game"]
    answers = [client.post("/api/game/abandon", json={"game": game}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 409]
    assert look(client)["game"] == game + 1


def test_the_hand_is_the_cards_still_held(client):
    state = play_until(client, "toss")
    dealt = hand(client)
    assert state["hand"] == dealt
    assert play_until(client, "play")["hand"] == dealt[2:]
    assert advance(client, look(client))["hand"] == dealt[3:]


def test_a_move_is_taken_back_and_a_log_from_before_is_sent_afresh(client):
    before = play_until(client, "toss")
    log = look(client)["entries"]
    tossed = advance(client, before)
    seen = len(look(client)["entries"])
    undone = post(client, "undo", tossed).json()
    assert (undone["seen"], undone["entries"], undone["assisted"]) == (0, log, True)
    assert undone["move"] > tossed["move"]
    assert post(client, "undo", tossed).status_code == 409
    assert post(client, "move", before, cards=before["hand"][:2]).status_code == 409
    again = post(client, "move", undone, cards=undone["hand"][-2:]).json()
    assert again["seen"] == len(log)
    assert look(client, game=1, seen=seen)["seen"] == 0
    assert look(client, game=1, seen=seen, move=tossed["move"])["seen"] == 0
    assert look(client, game=1, seen=len(log), move=undone["move"])["seen"] == len(log)


def test_any_game_with_a_seat_for_the_player_can_be_looked_at(client):
    client.post("/api/game/abandon", json={"game": look(client)["game"]})
    assert (look(client, game=1)["abandoned"], look(client)["game"]) == (True, 2)
    client.post("/api/settings/player", json={"name": "Bea"})
    assert look(client, game=2)["game"] == 3


def test_the_pace_is_remembered(client):
    client.post("/api/game/pace", json={"pace": "instant"})
    assert look(client)["pace"]["seconds"] == 0
