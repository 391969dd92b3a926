"""Importing sheets and cards into a club, with the command and with the page's routes."""

import json
import time
from datetime import UTC, date, datetime, timedelta

import pytest

from crib.api.routes import ROUTES
from crib.features.career import nights as career_nights
from crib.features.clubs import cards
from crib.features.clubs.stored import find_or_make_club
from crib.features.clubs.stored_nights import NightTable, find_or_make_night, save_tables
from crib.storage.people import person_called, players
from tests.joining.clubs import CARD, DAY, club_facts, night_of, results
from tests.joining.devices import Device

ROWS = "Winner,Loser,Spread\nAnn,Bob,10\nCy,Di,35\nAnn,Cy,4\n"
TWICE = f"{CARD}Ann,Bob,2,10\nAnn,Bob,2,10\nBob,Ann,0,-10\nBob,Ann,0,-10\n"
NUMBERED = "Player,Game,Opponent,Game points,Spread\n"


@pytest.fixture
def load(crib, tmp_path):
    def load(text, *options, club="Pegs"):
        (tmp_path / "night.csv").write_text(text)
        return crib("import", tmp_path / "night.csv", *(("--club", club) if club else ()), *options)

    return load


@pytest.fixture
def here(home):
    device = Device(home)
    yield device
    device.close()


@pytest.fixture
def after_midnight():
    """Move to the time zone in which it is now between one and two in the morning."""
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be changed here")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", f"LATE{datetime.now(UTC).hour - 1:+}")
        time.tzset()
        yield
    time.tzset()


def tonight():
    return career_nights.night_of(datetime.now(UTC))


def save_in_the_page(device, text, path="/api/import/save"):
    choices = json.dumps({"club": find_or_make_club(device.db, "Pegs").uid})
    return ROUTES["POST", path].call(device.session(), f"{choices}\n{text}".encode())


def test_rows_make_a_club_with_members_and_no_player_of_this_device(load, here):
    load(ROWS)
    assert results(here) == [("Ann", "Bob", 10), ("Ann", "Cy", 4), ("Cy", "Di", 35)]
    assert club_facts(here)["Pegs"]["people"] == dict.fromkeys(["Ann", "Bob", "Cy", "Di"], "member")
    assert list(club_facts(here)["Pegs"]["nights"]) == [tonight()]
    assert players(here.db) == []


def test_undated_rows_that_come_after_midnight_are_of_the_evening_before(
    after_midnight, load, here
):
    load(ROWS)
    assert list(club_facts(here)["Pegs"]["nights"]) == [date.today() - timedelta(days=1)]


@pytest.mark.parametrize("text", [ROWS, TWICE, "Winner,Loser\nAnn,Bob\nAnn,Bob\n"])
def test_importing_twice_changes_nothing_and_undo_takes_the_club_back(load, crib, here, text):
    before = here.rows()
    load(text)
    assert json.loads(load(text, "--json").out)["change"] is None
    crib("import", "--undo", "--yes")
    assert here.rows() == before


def test_the_same_result_twice_is_two_games_in_one_file_or_in_two(load, here):
    load("Opponent,Game points,Plus,Minus\nBob,2,10,\nBob,2,10,\n", "--player", "Ann")
    load("Opponent,Game points,Plus,Minus\nAnn,0,,10\nAnn,0,,10\n", "--player", "Bob")
    load(TWICE)
    assert results(here) == [("Ann", "Bob", 10)] * 2


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ("Bob,1,Ann,0,-12", "Bob’s card, on line 3, says that Ann beat Bob by 12."),
        ("Bob,1,Ann,2,10", "Bob’s card, on line 3, says that Bob beat Ann by 10."),
        ("Bob,1,Cy,0,-10", "Bob’s card, on line 3, says that Cy beat Bob by 10."),
    ],
)
def test_a_mismatch_is_named_and_adds_nothing(load, here, second, words):
    before, said = here.rows(), load(f"{NUMBERED}Ann,1,Bob,2,10\n{second}\nDi,1,Ed,2,3\n")
    assert said.status == 2
    assert f"Ann’s card, on line 2, says that Ann beat Bob by 10. {words}" in said.err
    assert here.rows() == before


def test_a_card_that_disagrees_with_an_earlier_file_is_refused(load, here):
    load(f"{CARD}Ann,Bob,2,10\n")
    assert "Crib has already that Ann beat Bob by 10." in load(f"{CARD}Bob,Ann,0,-12\n").err
    assert results(here) == [("Ann", "Bob", 10)]


def test_a_card_confirms_one_that_was_typed_in_the_page(load, here):
    load(f"Date,{CARD}{DAY},Ann,Cy,2,1\n{DAY},Bob,Di,2,1\n")
    night = find_or_make_night(here.db, find_or_make_club(here.db, "Pegs"), DAY)
    ann, bob = (person_called(here.db, name) for name in ("Ann", "Bob"))
    save_tables(here.db, night, [NightTable("club-2", 2, 1, (ann, bob))])
    cards.enter_line(here.db, night, "club-2", ann, "2", "10")
    load(f"Date,{CARD}{DAY},Bob,Ann,0,-10\n")
    assert results(here) == [("Ann", "Bob", 10), ("Ann", "Cy", 1), ("Bob", "Di", 1)]
    assert cards.table_states(here.db, night)[-1].table.spreads == (10, -10)


def test_the_page_shows_a_mismatch_and_counts_neither_until_the_director_chooses(here):
    text = f"Date,{CARD}{DAY},Ann,Bob,2,10\n{DAY},Bob,Ann,0,-12\n"
    preview = save_in_the_page(here, text, "/api/import/preview")["preview"]
    assert (preview["can_save"], preview["new"], len(preview["mismatches"])) == (True, 0, 1)
    save_in_the_page(here, text)
    assert (results(here), save_in_the_page(here, text)["change"]) == ([], None)
    (state,) = cards.table_states(here.db, night_of(here))
    cards.choose_card(here.db, night_of(here), state.table.game, person_called(here.db, "Bob"))
    assert save_in_the_page(here, text)["change"] is None
    assert results(here) == [("Ann", "Bob", 12)]


@pytest.mark.parametrize("text", [ROWS, TWICE, f"Date,{CARD}{DAY},Ann,Bob,2,10\n"])
def test_games_that_were_imported_without_a_club_are_filed_and_not_doubled(load, here, text):
    load(text, club=None)
    before = [game.uid for game in here.games()]
    load(text)
    assert [game.uid for game in here.games()] == before
    assert len(results(here)) == len(before)


def test_a_card_needs_its_holder_and_a_preview_stores_nothing(load, home):
    assert "whose card this is" in load("Opponent,Game points,Spread\nBob,2,10\n").err
    assert load(TWICE, "--preview").out.startswith("This adds 2 games to Pegs.")
    device = Device(home)
    assert not club_facts(device)
    device.close()


@pytest.mark.parametrize("rows", ["Ann,Bob,12", "Bob,Ann,10\nBob,Cy,7", "Ann,Bob,12\nDi,Ed,7"])
def test_another_result_in_a_later_sheet_is_a_mismatch(load, here, rows):
    load(ROWS)
    assert "Crib has already that Ann beat Bob by 10." in load(f"Winner,Loser,Spread\n{rows}").err
    assert len(results(here)) == 3


def test_people_who_have_met_everyone_can_meet_again_in_a_later_sheet(load, here):
    load(f"{ROWS}Bob,Di,5\nAnn,Di,6\nBob,Cy,7\n")
    load("Winner,Loser,Spread\nAnn,Bob,12\nDi,Cy,8\n")
    assert len(results(here)) == 8


def test_a_wrong_card_is_not_taken_for_a_game_that_is_only_seated(load, here):
    load(f"Date,{CARD}{DAY},Ann,Bob,2,10\n")
    pair = tuple(person_called(here.db, name) for name in ("Ann", "Bob"))
    save_tables(here.db, night_of(here), [NightTable("club-4", 4, 1, pair)])
    assert load(f"Date,{CARD}{DAY},Bob,Ann,0,-12\n").status == 2
    assert results(here) == [("Ann", "Bob", 10)]


SIX_ROWS = f"{ROWS}Bob,Di,5\nAnn,Di,6\nBob,Cy,7\n"


@pytest.mark.parametrize(("right", "wrong"), [("Bob,10", "Bob,11"), ("Cy,7", "Cy,8")])
def test_a_changed_row_of_an_undated_sheet_is_a_mismatch_on_a_later_day(load, here, right, wrong):
    load(f"Date: {DAY}\n{SIX_ROWS}")
    assert "On 6 October 2026, the cards disagree" in load(SIX_ROWS.replace(right, wrong)).err
    assert len(results(here)) == 6


def test_an_undated_sheet_that_has_grown_adds_only_its_new_night(load, here):
    load(f"Date: {DAY}\n{SIX_ROWS}")
    load(f"{SIX_ROWS}Ann,Bob,10\nDi,Cy,2\nCy,Ann,3\nDi,Bob,4\n")
    nights = club_facts(here)["Pegs"]["nights"]
    assert {day: tables.total() for day, tables in nights.items()} == {DAY: 6, tonight(): 4}


@pytest.mark.parametrize("again", [SIX_ROWS, f"Date: {DAY}\n{ROWS}"])
def test_a_night_is_refused_under_a_second_club(load, here, again):
    load(f"Date: {DAY}\n{SIX_ROWS}")
    assert "6 October 2026 are already under the club Pegs" in load(again, club="Peggs").err
    assert (list(club_facts(here)), len(here.games())) == (["Pegs"], 6)


@pytest.mark.parametrize("clubs", [("Pegs", None), (None, "Pegs")])
def test_a_night_that_another_device_has_with_no_club_joins_once(load, crib, here, tmp_path, clubs):
    there, backup = ("--home", tmp_path / "there"), tmp_path / "there.zip"
    load(f"Date: {DAY}\n{ROWS}", club=clubs[0])
    load(f"Date: {DAY}\n{ROWS}", *there, club=clubs[1])
    crib("backup", backup, *there)
    assert crib("import", backup, "--yes").status == 0
    assert (len(here.games()), len(results(here))) == (3, 3)


def test_a_director_who_has_never_played_can_export_the_clubs_games(load, crib):
    load(ROWS)
    assert crib("export", "--all").out.count("Crib record") == 3
