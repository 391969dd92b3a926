"""The routes of the career, the review, practice, the analyser and fairness."""

import hashlib
import json
import re

import pytest

from crib.table.prompts import Ask
from tests import windows
from tests.records.tables import ONE_DEAL
from tests.web.history import add_games
from tests.web.playing import (
    answer_until,
    look_again,
    report,
    sit,
    verbatim,
)

pytestmark = pytest.mark.usefixtures("engine")


@pytest.fixture
def game(client):
    """The game on the table, at the toss of its second deal."""
    return answer_until(client, answer_until(client, sit(client), "go on"), "toss")


def test_the_career_catches_up_a_few_games_at_a_time(home, client, crib):
    add_games(home, *range(1, 7))
    assert "does not yet cover 6 games" in str(report(client, "career"))
    notices = [analyse_some(client) for _ in range(2)]
    assert notices == ["Analysed 5 games; 1 to go.", "Analysed 1 game; none to go."]
    assert report(client, "career")["buttons"] == []
    assert json.loads(crib("stats", "--json").out)["errors"]["games"] == 6


def analyse_some(client):
    pressed = client.post("/api/report/press", json={"name": "career", "button": "analyse"})
    return pressed.json()["notice"]


def worth(option):
    return option["win"] + (option["skunks"] or 0) / 4


def test_a_review_adds_up_and_shows_the_choice_that_was_made(home, client):
    add_games(home, 1)
    review = client.get("/api/review?game=1").json()
    *parts, result = [part["percent"] for part in review["summary"]["parts"]]
    assert sum(parts) == result == 100 * review["steps"][-1]["chance"]
    mistakes = [step for step in review["steps"] if step["own_mistake"]]
    assert mistakes
    for step in mistakes:
        (chosen,) = [each for each in step["alternatives"] if each["chosen"]]
        assert worth(chosen) < worth(step["alternatives"][0])
        assert set(chosen["cards"]) <= set(step["spread"]["holders"][0]["held"])


def test_a_review_lists_every_mistake_of_the_players_own_worst_first(home, client):
    add_games(home, 1)
    review = client.get("/api/review?game=1").json()
    steps, listed = review["steps"], [each["step"] for each in review["mistakes"]]
    assert sorted(listed) == [at for at, step in enumerate(steps) if step["own_mistake"]] != listed
    costs = []
    for mistake in review["mistakes"]:
        options = steps[mistake["step"]]["alternatives"]
        (chosen,) = [each for each in options if each["chosen"]]
        if stated := re.search(r"([\d.]+)%\.$", mistake["words"]):
            costs.append(float(stated[1]))
            assert costs[-1] <= 100 * (worth(options[0]) - worth(chosen)) + 0.05
        assert (
            f"{' '.join(chosen['cards'])}, not {' '.join(options[0]['cards'])}" in mistake["words"]
        )
    assert len(costs) > 5 and costs == sorted(costs, reverse=True)


def test_a_typed_game_shows_only_what_was_seen(client):
    client.post("/api/import", content=ONE_DEAL)
    review = client.get("/api/review?game=1").json()
    assert review["steps"][-1]["spread"]["holders"][1]["tossed"] == ["?", "?"]
    assert "chose better" not in review["summary"]["verdict"]


def test_nothing_tells_of_the_deal_in_play(client, game):
    assert {step["deal"] for step in client.get("/api/review").json()["steps"]} == {0, 1}
    for path in ("/api/export", "/api/export?game=1"):
        assert not re.search("Deal 2|Seed", client.get(path).text)


def test_only_the_deck_of_a_finished_deal_is_opened(client, game):
    decks = [verbatim(report(client, "fair", game=1, choice=deal)) for deal in (1, 2, 3)]
    (fingerprint, *line), *sealed = decks
    assert hashlib.sha256("".join(line).encode()).hexdigest() == fingerprint
    assert [len(texts) for texts in sealed] == [1, 1]


def test_a_review_does_not_wait_for_the_table(client, game):
    with client.home.tables.get(1).lock:
        assert client.get("/api/review").json()["game"] == game["game"]


@pytest.mark.parametrize("kind", ["toss", "play", "count"])
def test_a_puzzle_keeps_its_answer_until_asked(client, kind):
    puzzle = client.post("/api/practice/next", json={"kind": kind}).json()
    assert puzzle["kind"] == kind
    assert not {"answers", "best"} & set(puzzle)
    best = client.post("/api/practice/hint", json={"id": puzzle["id"]}).json()["best"]
    typed = str(best) if kind == "count" else " ".join(best)
    marked = client.post("/api/practice/answer", json={"id": puzzle["id"], "answer": typed}).json()
    assert marked["right"]
    assert bool(marked["beats"]) == (kind == "count")


def test_a_mistake_comes_first_unless_it_is_skipped(home, client):
    add_games(home, 1)
    analyse_some(client)
    first, again = (client.post("/api/practice/next").json()["id"] for _ in range(2))
    assert first == again
    assert first.startswith("GAME-1-")
    assert client.post("/api/practice/next", json={"skip": [first]}).json()["id"] != first


@pytest.mark.parametrize(
    ("asked", "dealer", "scores"),
    [
        ({"text": "5 5 J Q 2 9"}, True, None),
        ({"text": "5 5 J Q 2 9", "dealer": False, "score": "95-102"}, False, [95, 102]),
        ({"text": "5 5 J Q 2 9 mine at 1-2", "dealer": False, "score": "95-102"}, True, [1, 2]),
    ],
)
def test_the_analyser_takes_what_is_typed_before_the_form(client, asked, dealer, scores):
    ranking = client.post("/api/analyser", json=asked).json()
    assert (len(ranking["options"]), ranking["dealer"], ranking["scores"]) == (15, dealer, scores)


def test_the_analyser_takes_any_score_during_a_short_game_and_says_which_game_it_is(client):
    window = windows.sit(client.home, "Ann", table="short")

    def target(extras):
        asked = {"text": f"5 5 J Q 2 9 {extras}", "game": window.number}
        return re.search(r"to (\d+)", client.post("/api/analyser", json=asked).json()["table"])[1]

    assert [*map(target, ("at 50-40", "at 95-102", "standard at 50-40"))] == ["61", "121", "121"]
    windows.until(window, Ask.TOSS)
    window.abandon()
    assert [*map(target, ("at 50-40", "short at 50-40"))] == ["121", "61"]


def test_the_hand_of_an_older_unfinished_game_needs_agreement_too(client, game):
    newer = client.post("/api/table/sit", json={"table": "short"}).json()
    assert newer["game"] != game["game"]
    asked = {"text": " ".join(game["frames"][-1]["hand"]), "game": newer["game"]}
    assert list(client.post("/api/analyser", json=asked).json()) == ["warning"]


def test_ranking_the_hand_in_play_needs_agreement_and_is_assistance(client, game):
    asked = {"text": " ".join(game["frames"][-1]["hand"])}
    assert list(client.post("/api/analyser", json=asked).json()) == ["warning"]
    assert not look_again(client, game)["assisted"]
    assert client.post("/api/analyser", json=asked | {"agreed": True}).json()["options"]
    assert look_again(client, game)["assisted"]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/review", None, "until a deal is over"),
        ("/api/review?game=9", None, "no game 9"),
        ("/api/review?game=" + "9" * 30, None, "by its number"),
        ("/api/analyser", {"text": "5H 5H 2 3 4 6"}, "5H"),
        ("/api/practice/next", {"kind": "bridge"}, "kind"),
        ("/api/practice/hint", {"id": "nonsense"}, "not a puzzle's ID"),
        ("/api/practice/answer", {"id": "HAND-5H5S5DJC5C", "answer": "lots"}, "from 0 to 29"),
    ],
)
def test_refusals(client, path, body, cause):
    response = client.request("GET" if body is None else "POST", path, json=body)
    assert response.is_client_error
    assert cause in response.json()["error"]
