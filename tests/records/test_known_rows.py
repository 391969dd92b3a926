"""Which rows of a sheet are here already, after games have been corrected, deleted or retold."""

import json
from datetime import timedelta

import pytest

from crib.storage import stored_game

HEADING = "Date,Opponent,Score\n"
DATED = f"{HEADING}2026-07-03,Bob,121-110\n2026-07-04,Bob,98-121\n"
UNDATED = "Opponent,Score\nBob,121-110\nBob,98-121\n"
NEXT_ROW = {DATED: "2026-07-05,Bob,121-77\n", UNDATED: "Bob,121-77\n"}
SHEETS = pytest.mark.parametrize("sheet", [DATED, UNDATED], ids=["dated", "undated"])


@pytest.fixture
def bring(load):
    """Import some text as Ada's, and give the answer in JSON."""
    return lambda text, *options: json.loads(load(text, "--player", "Ada", "--json", *options).out)


@pytest.fixture
def games(crib):
    def games():
        found = json.loads(crib("games", "--json").out)["games"]
        return [(game["opponent"], game["score"], game["their_score"]) for game in found]

    return games


def result(words, player="Ada", opponent="Bob"):
    return f"Player: {player}\nOpponent: {opponent}\nDate: 2026-07-03\nResult: {words}\n\n"


def test_a_second_game_just_like_the_first_is_listed_and_can_be_added_once(bring, load, games):
    bring(DATED)
    second = f"{HEADING}2026-07-03,Bob,121-110\n"
    said = load(second).out
    assert "Line 2: On 3 July 2026, Ada beat Bob 121 to 110. It is here as game 1." in said
    assert "--add-anyway 2" in said
    assert bring(second, "--add-anyway", "2")["added"] == [3]
    assert bring(second, "--add-anyway", "2")["added"] == []
    assert games().count(("Bob", 121, 110)) == 2


def test_a_result_from_the_other_side_is_added_anyway_only_once(bring):
    bring(result("110-121", "Bob", "Ada"))
    assert [bring(DATED, "--add-anyway", "2")["added"] for _ in range(2)] == [[2, 3], []]


@SHEETS
@pytest.mark.parametrize(
    ("correction", "corrected"),
    [
        ("Opponent: Bob\nScore: 121-111", ("Bob", 121, 111)),
        ("Opponent: Cy\nScore: 121-110", ("Cy", 121, 110)),
        ("Opponent: Bob\nDate: 2026-06-01\nScore: 121-110", ("Bob", 121, 110)),
    ],
    ids=["score", "opponent", "date"],
)
def test_a_correction_stands_when_the_sheet_grows(bring, load, games, sheet, correction, corrected):
    bring(sheet)
    assert load(correction, "--replace", "1", "--yes").status == 0
    assert bring(sheet + NEXT_ROW[sheet])["added"] == [3]
    assert games() == [corrected, ("Bob", 98, 121), ("Bob", 121, 77)]


def test_a_new_row_is_not_taken_for_the_correction_of_another(bring, load):
    bring(DATED)
    load("Opponent: Bob\nDate: 2026-07-03\nScore: 121-111", "--replace", "1", "--yes")
    assert bring(DATED.replace(HEADING, f"{HEADING}2026-07-03,Bob,121-111\n"))["added"] == [3]


def test_a_row_that_was_corrected_in_the_sheet_too_is_known(bring, load):
    bring(DATED)
    load("Opponent: Bob\nScore: 121-111", "--replace", "1", "--yes")
    assert bring(DATED.replace("110", "111"))["added"] == []


@SHEETS
def test_a_deleted_game_stays_deleted_until_it_is_asked_for(bring, crib, games, sheet):
    bring(sheet)
    crib("games", "--delete", "2", "--yes")
    grown = sheet + NEXT_ROW[sheet]
    assert bring(grown)["summary"]["known_rows"][1]["why"] == "You deleted this game."
    assert games() == [("Bob", 121, 110), ("Bob", 121, 77)]
    bring(grown, "--add-anyway", "3")
    assert games()[2:] == [("Bob", 98, 121)]


def test_a_sheet_whose_games_were_all_deleted_comes_back(bring, crib):
    bring(DATED)
    for number in "12":
        crib("games", "--delete", number, "--yes")
    assert bring(DATED)["added"] == [3, 4]


@SHEETS
@pytest.mark.parametrize(("who", "label"), [("Bob=Robert", "Robert"), ("Bob=new", "Bob (2)")])
def test_who_a_name_is_holds_when_the_sheet_grows(bring, games, sheet, who, label):
    bring(result("121-1") + result("121-2", opponent="Robert"))
    bring(sheet, "--who", who)
    bring(sheet + NEXT_ROW[sheet])
    bring(sheet + NEXT_ROW[sheet] * 2, "--who", who)
    assert [opponent for opponent, *_ in games()[2:]] == [label] * 4


def test_two_bare_wins_on_one_day_are_two_games_from_either_side(bring):
    assert bring(result("won") * 2)["added"] == [1, 2]
    assert bring(result("lost", "Bob", "Ada") * 2)["added"] == []
    assert bring(result("won") * 3 + result("lost"))["added"] == [3, 4]


def test_a_tally_is_known_by_the_scores_of_its_day(bring):
    bring(DATED)
    assert bring(result("won, skunk"))["added"] == [3]
    assert bring(result("won") + result("lost"))["added"] == [4]


def test_a_score_is_known_by_the_tally_of_its_day(bring):
    bring(result("won"))
    done = bring(DATED)
    assert done["added"] == [2]
    assert "has no score and takes this one" in done["summary"]["known_rows"][0]["why"]


def test_undated_cards_of_both_sides_count_once_on_a_later_day(bring, monkeypatch):
    cards = "Player,Opponent,Score\nAda,Bob,121-110\nBob,Ada,110-121\n"
    assert bring(cards)["added"] == [1]
    later = stored_game.now() + timedelta(days=7)
    monkeypatch.setattr(stored_game, "now", lambda: later)
    assert bring(f"{cards}Ada,Cy,121-77\n")["added"] == [2]
