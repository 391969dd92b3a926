"""A record with cards joins the bare result that the opponent has noted of the same game."""

import json

import pytest

DEAL = """\
Bob deals
Ada: 5 5 J 4 toss 2 9
Starter: 3
Play: 4 7 J K 5 8 5 9
Show: Ada 13, Bob 5, crib 4
"""
OTHER_DEAL = "Ada deals\nAda: A 6 7 8 toss K Q\nStarter: 2\n"


def adas(result="121-110", deal=DEAL, more=""):
    return f"Player: Ada\nOpponent: Bob\nDate: 2026-07-03\n{more}{deal}Result: {result}\n\n"


def bobs(result="110-121", more=""):
    return f"Player: Bob\nOpponent: Ada\nDate: 2026-07-03\n{more}Result: {result}\n\n"


@pytest.fixture
def bring(load):
    """Import some text, and give the numbers of the new games and how many were updated."""

    def bring(text, *options):
        done = json.loads(load(text, "--json", *options).out)
        return done["added"], done["updated"]

    return bring


@pytest.fixture
def games(crib):
    """Bob's games: each one's two scores, and whether it has cards."""

    def games():
        found = json.loads(crib("games", "--player", "Bob", "--json").out)["games"]
        records = [crib("export", game["game"]).out for game in found]
        return [
            (game["score"], game["their_score"], "Starter" in record)
            for game, record in zip(found, records, strict=True)
        ]

    return games


@pytest.mark.parametrize(
    ("noted", "record"),
    [
        (bobs(), adas()),
        (bobs("lost"), adas(more="Id: from-her-phone\n")),
        (bobs(), adas("won")),
    ],
    ids=["typed", "exported, and he has no score", "she has no score"],
)
def test_the_result_gains_the_cards_once(bring, games, noted, record):
    bring(noted)
    assert bring(record * 2) == ([], 1)
    assert bring(record) == ([], 0)
    assert bring(noted) == ([], 0)
    assert games() == [(110, 121, True)]


def test_the_import_says_so_and_can_be_undone(bring, load, crib, games):
    bring(bobs())
    said = load(adas()).out
    assert "It is here as game 1, which has only the result and takes these cards." in said
    assert crib("undo", "--yes").status == 0
    assert games() == [(110, 121, False)]
    assert bring(adas()) == ([], 1)


@pytest.mark.parametrize(
    ("noted", "record"),
    [
        (bobs("109-121"), adas()),
        (bobs("won"), adas()),
        (bobs().replace("07-03", "07-04"), adas()),
        (bobs("3-121"), adas("won")),
        (adas(deal=""), adas()),
    ],
    ids=["score", "winner", "day", "a score that the cards have passed", "her own result"],
)
def test_different_games_stay_two(bring, noted, record):
    bring(noted)
    assert bring(record) == ([2], 0)


def test_a_result_stands_for_only_one_game(bring):
    bring(bobs())
    assert bring(adas()) == ([], 1)
    assert bring(adas(deal=OTHER_DEAL)) == ([2], 0)
    assert bring(adas() + adas(deal="", more="Id: her-third\n")) == ([3], 0)


def test_a_second_game_can_be_added_all_the_same(bring, games):
    bring(bobs())
    assert bring(adas(), "--add-anyway", "1") == ([2], 0)
    assert bring(adas() + adas("121-7", OTHER_DEAL)) == ([3], 0)
    assert games()[:2] == [(110, 121, False), (110, 121, True)]


def test_a_namesake_is_not_the_opponent(bring):
    bring(bobs())
    assert bring(adas(), "--who", "Bob=new") == ([2], 0)


def test_both_in_one_file_count_once(bring, games):
    both = bobs(more="Id: from-his-phone\n") + adas()
    assert [bring(both), bring(both)] == [([1], 0), ([], 0)]
    assert games() == [(110, 121, True)]
