"""What is asked and said about a sheet that is in some doubt."""

import pytest

from tests.records.sheets import ada_imports, sheet_read, stored


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (
            "Date,Name,Game points,Plus,Minus\n17 Nov 2025,Harold,2,12,\n",
            ["Name=opponent", "Name=player", "Name=ignore"],
        ),
        ("Me,Him\n121,98\n90,121\n", ["Him=their-score"]),
        (
            "Opponent,Score,How\nBob,9-121,L\nBob,8-121,L\nBob,7-121,W\nBob,6-121,W\n",
            ["How=result", "How=their-result", "How=ignore"],
        ),
    ],
)
def test_only_answers_that_could_be_right_are_offered(here, text, options):
    answers = sheet_read(here, text).sheet.questions[0].answers
    assert [answer.option.removeprefix("--column ") for answer in answers] == options


def test_a_win_or_a_loss_under_each_name_is_read(here):
    ada_imports(here, "Date,Bob,Ada\n2025-07-03,L,W\n2025-07-04,W,\n")
    assert [words for _, words in stored(here)] == ["Ada beat Bob", "Ada lost to Bob"]


def test_scores_that_end_no_game_are_named_as_the_cause(load):
    refusal = load("Ada,Bob\n120,98\n110,120\n", "--player", "Ada").err
    assert 'Under "Ada" and "Bob", most rows do not have just one score of 121' in refusal


@pytest.mark.parametrize(("heading", "cell"), [("Margin", "{}"), ("Score", "121-10{}")])
def test_many_wins_with_no_column_for_a_loss_are_saved_only_once_confirmed(load, heading, cell):
    sheet = f"Opponent,{heading}\n" + "".join(f"Bob,{cell.format(n)}\n" for n in range(1, 6))
    refusal = load(sheet).err
    assert "all 5 rows read as wins" in refusal
    option = refusal.split("--column ")[1].split()[0]
    assert "Imported 5 games" in load(sheet, "--column", option).out


def test_an_undated_sheet_changed_above_its_foot_is_not_doubled_unasked(load, crib):
    sheet = "Opponent,Score\nBob,121-110\nBob,98-121\nBob,121-77\n"
    load(sheet)
    changed = sheet.replace("110", "111")
    assert "2 of these games look like games that were here" in load(changed, "--preview").out
    assert "Add them all the same?" in load(changed).out
    assert crib("games", "--csv").out.count("Bob") == 3
    load(changed, "--yes")
    assert crib("games", "--csv").out.count("Bob") == 6


def test_a_tally_that_grows_at_its_foot_brings_no_warning(here):
    tally = "Opponent,Result\nBob,W\nBob,L\n"
    ada_imports(here, tally)
    assert sheet_read(here, tally + "Bob,W\nBob,L\n").warnings == []


def test_the_opponents_result_is_read_from_their_side(load, stats):
    load("Opponent,Opponent result,Spread\nBob,W,8\nCy,L,3", "--player", "Ada")
    assert [(game["won"], game["score"]) for game in stats()["recent"]] == [
        (False, 113),
        (True, 121),
    ]


def test_a_winner_who_is_named_only_in_a_remark_brings_a_question(load, stats):
    sheet = "Opponent,Score,Notes\nBob,121-98,Bob won at last\nBob,121-110,"
    assert "--column Notes=ignore" in load(sheet, "--player", "Ada").err
    load(sheet, "--player", "Ada", "--column", "Notes=ignore")
    assert stats()["wins"] == 2


@pytest.mark.parametrize("typed", ["Ann.", "\uff21\uff4e\uff4e"])
def test_a_name_typed_another_way_is_the_same_person(here, typed):
    ada_imports(here, f"Date,Opponent,Result\n2025-07-03,Ann,W\n2025-07-04,{typed},L\n")
    ada_imports(here, f"Date,Opponent,Result\n2025-07-05,{typed},W\n")
    assert {words.split()[-1] for _, words in stored(here)} == {"Ann"}
