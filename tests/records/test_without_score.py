"""Results that are only a win or a loss, with what else is remembered of them."""

import json

import pytest


def games(*results, opponent="Bob"):
    return "\n".join(
        f"Player: Ada\nOpponent: {opponent}\nDate: {day} March 2026\nResult: {result}\n"
        for day, result in enumerate(results, 1)
    )


def test_a_bare_win_counts_in_wins_and_streaks_and_stays_out_of_margins(load, stats):
    load(games("100-121", "won", "121-110", "won"))
    career = stats()
    assert (career["games"], career["wins"], career["streak"]) == (4, 3, 3)
    assert (career["spread"], career["mean_margin"], career["without_score"]) == (-10, -5, 2)
    assert career["recent"][-1] == {"won": True, "score": None, "their_score": None, "skunk": 0}


def test_a_bare_result_is_the_opposite_in_the_opponents_career(load, stats):
    load(games("lost", "Bob won", "Bob lost"))
    assert [game["won"] for game in stats("--player", "Bob")["recent"]] == [True, True, False]


def test_a_skunk_with_no_score_earns_its_three_game_points(load, stats, crib):
    load(games("won, skunk", "lost, double skunk"))
    career = stats()
    assert career["game_points"] == 3
    assert (career["skunks_given"]["single"], career["skunks_taken"]["double"]) == (1, 1)
    assert "Ada, double skunked by Bob, on" in crib("remarks", "shame").out


def test_a_career_with_no_scores_shows_no_margin(load, crib, stats):
    load(games("won", "lost"))
    assert stats()["mean_margin"] is None
    assert "2 were noted without a score" in (shown := crib("stats").out)
    assert "margin" not in shown.lower()
    assert [line.split()[-1] for line in crib("games").out.splitlines()[-2:]] == ["won", "lost"]


def test_at_lowball_the_winner_is_still_the_winner(load, stats):
    load("Table: lowball\n" + games("won"))
    assert stats()["wins"] == 1


def test_best_hands_go_to_whoever_held_them(load, stats):
    load("Best hand: Bob 24, me 16\n" + games("121-98"))
    assert (stats()["best_hand"]["points"], stats()["best_hand"]["cards"]) == (16, [])
    assert stats("--player", "Bob")["best_hand"]["points"] == 24


def test_all_that_is_remembered_survives_an_export(load, crib, tmp_path):
    load("First deal: Bob\nBest hand: 16\n" + games("lost, skunk"))
    record = crib("export").out
    assert "First deal:  Bob\nBest hand:   Ada 16\n\nResult: Bob won, skunk\n" in record
    crib("delete", "1", "--yes")
    load(record)
    assert crib("export").out == record
    assert json.loads(crib("games", "--json").out)["games"][0]["skunk"] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Best hand: 19\n" + games("won"), "no hand scores 19"),
        ("First deal: Cy\n" + games("won"), "the first deal is Ada or Bob's"),
        ("Table: three\n" + games("lost"), "say who won"),
        ("Table: short\n" + games("won, double skunk"), "no such skunk"),
        ("Match: best of 3, game 1, easter\n" + games("won"), "needs the loser's score"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(load, text, cause):
    assert cause in load(text).err
