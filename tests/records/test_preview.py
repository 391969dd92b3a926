"""Seeing an import before it is saved, with the command and with the page's routes."""

import json
import shlex

import pytest

from crib.api.routes import ROUTES
from crib.core.errors import CribError
from crib.storage.people import everyone

SHEET = "Date,Opponent,Score\n2026-07-03,Bob,121-98\n2026-07-04,Bobby,85-121\n"
ADA = ("--player", "Ada")


def ask(session, path, text, **choices):
    return ROUTES["POST", path].call(session, f"{json.dumps(choices)}\n{text}".encode())


def test_a_preview_tells_the_games_and_the_totals_and_makes_no_file(load, home):
    said = load(SHEET, *ADA, "--preview").out.splitlines()
    assert said[0] == "This adds 2 games."
    assert "  On 3 July 2026, Ada beat Bob 121 to 98." in said
    assert "  On 4 July 2026, Ada lost to Bobby 85 to 121, a skunk." in said
    assert "  Ada (new here), 2 games: 1 won and 1 lost" in said
    assert not list(home.glob("*.db"))


def test_an_import_prints_the_summary_of_its_preview(load):
    preview = json.loads(load(SHEET, *ADA, "--preview", "--json").out)
    assert json.loads(load(SHEET, *ADA, "--json").out)["summary"] == preview


def test_records_are_previewed_too(load):
    record = "Opponent: Bob\nDate: 2026-03-14\nStatus: abandoned"
    said = load(record, *ADA, "--preview").out
    assert "On 14 March 2026, Ada played Bob, but did not finish." in said


def test_a_backup_is_previewed_and_not_added(crib, tmp_path, load):
    load(SHEET, *ADA)
    crib("backup", tmp_path / "all.crib")
    elsewhere = tmp_path / "elsewhere"
    said = crib("import", tmp_path / "all.crib", "--preview", "--json", "--home", elsewhere).out
    assert json.loads(said)["new"] == 2
    assert not list(elsewhere.glob("*.db"))


def test_a_long_sheet_has_a_short_preview(here):
    rows = "".join(f"2026-07-03,Guest {number},98-121\n" for number in range(300))
    preview = ask(here, "/api/import/preview", f"Date,Opponent,Score\n{rows}")["preview"]
    assert (preview["new"], preview["games"][-1]) == (300, "And 295 more games.")
    assert len(preview["people"]) == len(preview["names"]) == 50


def test_the_page_saves_what_it_previewed(here):
    before, choices = everyone(here.db), {"people": {"Bobby": "Bob"}}
    preview = ask(here, "/api/import/preview", SHEET, **choices)["preview"]
    assert [(each["name"], each["games"]) for each in preview["people"]] == [("Ada", 2), ("Bob", 2)]
    assert everyone(here.db) == before
    assert ask(here, "/api/import/save", SHEET, **choices)["added"] == [1, 2]
    assert [person.name for person in everyone(here.db)] == ["Ada", "Bob"]


def test_a_fault_comes_with_the_columns_so_that_one_can_be_changed(here):
    preview = ask(here, "/api/import/preview", SHEET.replace("121-98", "100-98"))["preview"]
    assert (preview["can_save"], len(preview["columns"])) == (False, 3)
    assert preview["faults"][0].startswith("Line 2: ")


@pytest.mark.parametrize("line", ["", "[]", '{"roles": {"1": "x"}}', '{"people": {"Bob": 1}}'])
def test_choices_that_make_no_sense_are_refused(here, line):
    with pytest.raises(CribError, match="choices in JSON"):
        ROUTES["POST", "/api/import/save"].call(here, f"{line}\n{SHEET}".encode())


def test_undo_takes_back_the_new_people_too(load, crib, here):
    load(SHEET, *ADA)
    before = everyone(here.db)
    load(SHEET.replace("Bobby", "Cy"), *ADA, "--who", "Bob=new", "--add-anyway", "all")
    load(SHEET.replace("07", "08"), "--player", "Di", "--who", "Bobby=new")
    for _ in range(2):
        crib("import", "--undo", "--yes")
    assert everyone(here.db) == before
    assert len(json.loads(crib("games", "--json").out)["games"]) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--column Score=points", "choose from: date, time"),
        ("--column Points=score", "Date, Opponent and Score"),
        ("--column Score", "two parts"),
        ("--dates backwards", "day-first or month-first"),
        ("--who Cy=Bob", "which has Ada, Bob and Bobby"),
        ("--who Bob=Ada", "cannot be one person"),
        ("--add-anyway 9", "no game begins on line 9"),
        ("--add-anyway some", "takes lines such as"),
    ],
)
def test_a_wrong_option_is_refused_with_the_right_ones(load, options, cause):
    refused = load(SHEET, *ADA, *shlex.split(options))
    assert refused.status == 2
    assert cause in refused.err


def test_a_heading_cannot_steer_the_terminal(load):
    said = load("Opponent,Score,\x1b[2JNotes\nBob,121-98,\x1b[31m", *ADA, "--preview")
    assert "Notes" in said.out
    assert "\x1b" not in said.out + said.err


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Opponent,Score\n1/12/2026,Bob,121-98\n8/12/2026,Bob,100-121",
        "Date,Name,Game points,Plus,Minus\n17 Nov 2026,Harold,2,12,",
    ],
)
def test_a_doubtful_sheet_is_refused_with_the_options_that_settle_it(load, sheet):
    refused, previewed = load(sheet, *ADA), load(sheet, *ADA, "--preview", "--json")
    assert (refused.status, previewed.status) == (2, 2)
    for answer in json.loads(previewed.out)["questions"][0]["answers"][:2]:
        assert answer["option"] in refused.err
        assert load(sheet, *ADA, "--preview", *shlex.split(answer["option"])).status == 0


def test_a_column_can_be_given_another_role(load):
    sheet = "Opponent,My score,Their score\nBob,121,98"
    swapped = ("--column", "my score=their-score", "--column", "3=score")
    assert "Ada lost to Bob 98 to 121." in load(sheet, *ADA, *swapped).out
