"""What Learn shows, and the puzzles that it leads to."""

import pytest

from crib.features.practice.practice import Practice
from crib.features.review.analysis import mistakes
from crib.table.session import sign_in
from tests.web.history import add_games

pytestmark = pytest.mark.usefixtures("engine")


@pytest.fixture
def reviewed(home, client):
    """Ann's mistakes in one careless game."""
    add_games(home, 1)
    client.get("/api/review?game=1")
    ann = sign_in(client.home, "Ann")
    return list(mistakes(ann.db, ann.person))


def puzzle(client, **wish):
    return client.post("/api/practice/next", json=wish).json()


def test_someone_with_no_games_has_no_habit_and_no_review(client):
    shown = client.get("/api/learn").json()
    assert (shown["habit"], shown["review"], shown["solved_today"]) == (None, None, None)


def test_games_that_have_yet_to_be_studied_are_not_taken_for_a_clean_record(home, client):
    assert not client.get("/api/learn").json()["unstudied"]
    add_games(home, 1)
    assert client.get("/api/learn").json()["unstudied"]
    client.get("/api/review?game=1")
    assert not client.get("/api/learn").json()["unstudied"]


def test_the_costliest_habit_leads_and_is_drilled_with_new_positions(client, reviewed):
    shown = client.get("/api/learn").json()
    assert (shown["habit"]["name"], shown["review"]["game"]) == ("weak_hand", 1)
    one, other = (puzzle(client, habit="weak_hand") for _ in range(2))
    assert one["habit"] == "The habit to cure: you break up your best hand."
    assert one["hand"] != other["hand"]
    assert one["progress"].startswith("Before practising, you got ")


def test_a_habit_goes_with_its_game_and_comes_back_when_that_is_undone(client, reviewed):
    habit = client.get("/api/learn").json()["habit"]
    deleted = client.post("/api/games/delete", json={"game": 1, "agreed": True}).json()
    assert client.get("/api/learn").json()["habit"] is None
    client.post("/api/changes/undo", json={"change": deleted["change"], "agreed": True})
    assert client.get("/api/learn").json()["habit"] == habit is not None


def test_an_unknown_habit_is_refused(client):
    refused = client.post("/api/practice/next", json={"habit": "poor_lead"})
    assert (refused.status_code, "no habit of that name" in refused.text) == (400, True)


def test_a_daily_puzzle_that_is_solved_shows_as_solved(client):
    daily = puzzle(client, daily=True)
    assert daily["marked"] is None
    practice = Practice(sign_in(client.home, "Ann"))
    answer = practice.as_json(practice.daily())["answers"][0]
    client.post("/api/practice/answer", json={"id": daily["id"], "answer": " ".join(answer)})
    marked = puzzle(client, daily=True)["marked"]
    assert (marked["right"], marked["best"]) == (True, answer)
    assert marked["lines"][0] == "You have solved today's puzzle."
    assert client.get("/api/learn").json()["solved_today"] is True


def test_a_puzzle_whose_game_was_deleted_is_gone_and_no_fault(client, reviewed):
    asked = {"id": puzzle(client)["id"], "answer": "5"}
    client.post("/api/games/delete", json={"game": 1, "agreed": True})
    assert "here is the next" in client.post("/api/practice/answer", json=asked).json()["gone"]
    assert "gone" in client.post("/api/practice/hint", json={"id": asked["id"]}).json()
