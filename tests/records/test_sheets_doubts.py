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


SCORES = ["121-110", "98-121", "121-77", "80-121"]
TALLY = ["W", "L", "L", "W"]


def against_bob(results):
    return "Opponent,Result\n" + "".join(f"Bob,{result}\n" for result in results)


@pytest.mark.parametrize(("answer", "games"), [("same", 5), ("new", 8)])
def test_an_undated_sheet_changed_above_its_foot_waits_for_an_answer(load, stats, answer, games):
    load(against_bob(SCORES))
    changed = against_bob(["121-111", *SCORES[1:]])
    refusal = load(changed, "--yes").err
    assert "3 of these games look like games that are here" in refusal
    assert f"--sheet {answer}" in refusal
    load(changed, "--sheet", answer)
    assert stats()["games"] == games


@pytest.mark.parametrize("at", range(3))
@pytest.mark.parametrize(("rows", "put_in"), [(SCORES, "121-60"), (TALLY, "W")])
def test_a_changed_sheet_counts_each_row_once_however_it_comes_again(load, stats, rows, put_in, at):
    changed = [*rows[:at], put_in, *rows[at:]]
    load(against_bob(rows))
    for sheet in changed, changed, [*changed, rows[0]]:
        if load(against_bob(sheet)).err:
            load(against_bob(sheet), "--sheet", "same")
        assert stats()["games"] == len(sheet)


def test_old_rows_are_noticed_among_many_more_new_ones(here):
    ada_imports(here, against_bob(f"{score}-121" for score in range(90, 95)) + "Cy,121-99\n")
    longer = against_bob(f"{score}-121" for score in range(70, 95))
    assert sheet_read(here, longer).questions[0].words.startswith("5 of these games")


def test_a_tally_changed_in_what_it_had_gained_is_asked_about(here):
    ada_imports(here, against_bob("WL"))
    ada_imports(here, against_bob("WLWWL"))
    assert sheet_read(here, against_bob("WLLWWL")).questions[0].words.startswith("3 of these")


def test_games_that_have_dates_are_not_taken_for_rows_that_have_none(here):
    ada_imports(here, "Date,Opponent,Result\n2025-07-03,Bob,W\n2025-07-04,Bob,L\n")
    assert sheet_read(here, against_bob("WL")).questions == []


def test_a_tally_that_grows_at_its_foot_brings_no_question(here):
    ada_imports(here, against_bob("WL"))
    assert sheet_read(here, against_bob("WLWL")).questions == []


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
