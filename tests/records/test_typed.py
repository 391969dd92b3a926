import csv
import io
import json
import re
from datetime import datetime
from pathlib import Path

import pytest

from crib.features.career.shame_report import hall_of_shame
from crib.features.records.importing import import_lines
from crib.features.records.records import Records
from crib.notation.dates import InvalidDateError, parse_moment
from crib.notation.files import LARGEST_FILE, Line
from crib.storage import games
from crib.storage.people import Person
from tests.records.tables import ONE_DEAL, as_typed, history, store

ROOT = Path(__file__).parents[2]


def test_what_was_not_seen_is_written_back_as_unseen(load, crib):
    assert load(ONE_DEAL).out == "Imported 1 game, as game 1.\n"
    assert crib("export").out.endswith(
        "Deal 1: Bob deals\n"
        "  Ada:     4 5 5 J         toss 2 9\n"
        "  Bob:     7 8 9 K         toss ?? ??\n"
        "  Starter: 3\n"
        "  Play:    4, 7, J, K for 2\n"
        "  Play:    5, 8, 5, 9, last for 1\n"
        "  Show:    Ada 13, Bob 5, crib 4\n"
        "  Score:   Ada 13, Bob 12\n"
    )


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("Ada: 5 5 J 4 toss 2 9", "me 55J429 discards two, nine  # a good hand"),
        ("Ada: 5 5 J 4 toss 2 9", "Ada: toss 2 9\nBob: ?? ?? ?? ?? toss ????"),
        ("Ada: 5 5 J 4 toss 2 9", "ADA: 5♥ five of spades, J-4, toss 2c9d"),
        ("Bob deals", "Cut for deal: Bob 2, Ada K\n\nDeal 1"),
        ("Starter: 3", "cut 3\nCrib: 9 2 ? ?"),
        ("J K 5", "J K (2)\nPlay 5"),
        ("J K 5 8 5 9", "J K (31-2) 5 8 5 9 (27-1)"),
        ("Ada 13, Bob 5, crib 4", "13 5 4"),
        ("Show: Ada 13, Bob 5, crib 4", "Show: Ada 13 crib 4\nScore: 13-12"),
    ],
)
def test_other_spellings_are_the_same_game(load, clean, typed):
    assert clean in ONE_DEAL
    load(ONE_DEAL)
    outcome = load(ONE_DEAL.replace(clean, typed).replace("\n", "\r\n"), encoding="utf-16")
    assert outcome.out == "No new games.\n1 game was already here.\n"


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("Player: Ada", "Crib record: 3", "line 1: this Crib reads records of version 1"),
        ("Opponent: Bob", "Table: pool", 'line 2: "pool" is not a choice for table'),
        ("Status: abandoned", "", "line 8: nobody has won at 13 to 12"),
        ("Bob deals", "Deal", "line 4: say who dealt first"),
        ("Bob deals", "Rob deals", 'line 4: "rob" is neither'),
        ("5 5 J 4", "5 5 J", "line 5: a hand is the 4 cards kept or the 6 dealt, not 3"),
        ("5 5 J 4", "5H 5H J 4", "line 5: 5H appears twice"),
        ("Starter: 3", "Starter: 3x", 'line 6: "3x" is not a card'),
        ("Starter: 3", "", "line 4: this deal has no starter"),
        ("4 7 J", "6 7 J", "line 7: Ada is to play at 0, and has no 6"),
        ("4 7 J", "4 go 7 J", "line 7: there is no go after 4: Bob can play at 4"),
        ("J K 5", "J K for 3 5", "line 7: K pegs 2, not 3"),
        ("8 5 9", "8 5 9 2", "line 7: 2 follows the last card"),
        ("8 5 9", "8 5", "line 7: the play stops short, with Bob to play"),
        ("Ada 13", "Ada 16", "line 8: Ada's hand counts 12, not 16"),
        ("crib 4", "crib 19", "line 8: the crib cannot count 19"),
        (", crib 4", ", crib 4\nScore: 13-14", "line 9: the score is Ada 13 to Bob 12, not"),
        ("crib 4", "crib 4\nBob deals", "line 9: it is Ada's deal"),
        ("J K 5", "J K (30-2) 5", "line 7: K makes the count 31, not 30"),
    ],
)
def test_a_fault_is_named_with_its_line(load, crib, right, wrong, fault):
    outcome = load(ONE_DEAL.replace(right, wrong))
    assert outcome.status == 2
    assert fault in outcome.err
    assert crib("games").out == "No games yet.\n"


def test_a_play_that_either_seat_could_have_made_is_not_guessed(load):
    deal = "Status: abandoned\nThey deal\nStarter: 9\nPlay: K Q 5 {} 2 8 7 8 9\nShow: none"
    assert "not clear who played 2" in load(deal.format("")).err
    assert load(deal.format("go")).status == 0


@pytest.mark.parametrize(
    ("deal", "show"),
    [
        ("me toss 9 9\nPlay 2 J 4 Q 8 10 6 7\nShow 4 4 6", "Ada 4, Someone 4, crib 6"),
        ("me toss 9 9\nPlay 2 J 4 Q 8 10 6 7\nCrib 9 9 A 3", "Ada 0, Someone 4, crib 2"),
        ("me toss 9 9\nPlay 2 J 4 Q 8 10 6 7\nShow 5 5 6", "Ada 5, Someone 5, crib 6"),
        ("me toss J 9\nPlay 2 J 4 J 8 10 6 7\nCrib J J 9 3", "Ada 0, Someone 2, crib 3"),
    ],
)
def test_suits_are_supposed_to_suit_the_counts(load, crib, deal, show):
    load(f"Player: Ada\nStatus: abandoned\nThey deal\nCut K\n{deal}")
    assert show in crib("export").out


def test_an_unseen_crib_is_found_when_the_hands_hold_three_jacks(load, crib):
    load(
        "Table: partners\nPlayer: Ada\nStatus: abandoned\nSeat 2 deals\nAda: 2 3 6 10 toss 2\n"
        "Starter: A\nPlay: J A 3 J 3 2 2, 5 6 K 6 4, J Q 10, 5\nScore: 15-20\n"
    )
    assert "Ada 15, Seat 2 20" in crib("export").out


def test_an_unseen_card_can_prevent_a_go(load):
    deal = "Status: abandoned\nThey deal\nStarter: 3\nPlay: A 9 2 7 6 A go\nScore: 0-0"
    assert load(deal).status == 0


def test_a_person_is_never_taken_for_the_computer(load, crib, home, tmp_path):
    with history(tmp_path / "other") as ada:
        for seed in range(12):
            store(ada, seed)
        text = as_typed("".join(Records(ada).export_all()))
    load(text.replace("Computer:", "Opponent:").replace("Club", "them"))
    listed = json.loads(crib("games", "--json").out)["games"]
    assert {(game["opponent"], game["computer"]) for game in listed} == {("Club (person)", False)}
    with history(home) as ada:
        assert games.unfinished_games(ada.db, Person("Ada")) == []
        beaten = [shame for shame in hall_of_shame(ada.db) if shame.winner == "Ada"]
        assert beaten
        assert not any(shame.computer_lost for shame in beaten)
    assert load(crib("export", "--all").out, "--json").out.startswith('{"added": [], "known": 12')


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2", "007", "May 5", "TRUE"])
def test_names_stay_text_in_a_spreadsheet(load, crib, name):
    load(f"Opponent: {name}\nStatus: abandoned", "--player", "Zoë, Jr")
    (row,) = csv.DictReader(io.StringIO(crib("games", "--csv").out.removeprefix("\ufeff")))
    assert (row["game"], row["player"], row["opponent"]) == ("1", "Zoë, Jr", f"'{name}")


def test_a_file_past_the_limit_is_refused_unread(crib, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    assert "larger than the limit" in crib("import", tmp_path / "huge.txt").err


def test_another_window_can_write_while_a_file_is_checked(home):
    with history(home) as ada, history(home) as other:

        def lines():
            texts = f"{ONE_DEAL}Crib record: 1\nStatus: abandoned".splitlines()
            yield from (Line(number, text) for number, text in enumerate(texts, 1))
            store(other, 1, stop=3)

        assert import_lines(ada.db, lines(), "games", Person("Ada")).added == (2, 3)


@pytest.mark.parametrize(
    "text",
    [
        *("2026-03-14", "14 March 2026", "Sat, Mar 14th, 2026", "14/3/2026", "3.14.2026 12:00pm"),
        *(
            "14-Mar-26",
            "3/14/26",
            "Saturday the 14th of March 2026",
            "2026/03/14",
            "14 Mar 2026 12 p.m.",
        ),
    ],
)
def test_dates_as_people_write_them(text):
    assert parse_moment(text) == parse_moment("2026-03-14T12:00")


@pytest.mark.parametrize(
    ("time", "same"),
    [
        ("7pm", "19:00"),
        ("at 7:30 p.m.", "19:30"),
        ("7.30PM", "19:30"),
        ("19:30pm", "19:30"),
        ("19:30 GMT", "19:30Z"),
        ("19:30 GMT+1", "18:30Z"),
        ("2:30 pm EST", "19:30Z"),
    ],
)
def test_times_as_people_write_them(time, same):
    assert (
        parse_moment(f"4 March 2026 {time}")
        == datetime.fromisoformat(f"2026-03-04T{same}").astimezone()
    )


@pytest.mark.parametrize(
    "text",
    [
        *("1/2/2026", "14-03-26", "30 Feb 2026", "soon", "0001-01-01", "14", "March 2026"),
        *("14 March", "14 March 2026 25:30pm", "14 March 2026 19:30 XYZ", "2026-14-03"),
    ],
)
def test_a_doubtful_date_is_refused(text):
    with pytest.raises(InvalidDateError):
        parse_moment(text)


def test_the_examples_in_the_manual_import(load):
    examples = re.findall(r"```text\n(.*?)```", (ROOT / "docs/records.md").read_text("utf-8"), re.S)
    assert [load(text).out[:10] for text in examples] == [f"Imported {n}" for n in "11111311"]
