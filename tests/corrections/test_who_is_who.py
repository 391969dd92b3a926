"""One person has one career, whatever they are called and whoever tells of their games."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crib.api import adding_games, people
from crib.features.records.form.fields import GameForm
from crib.features.scouting.stored import Scouted, scouting_keys
from crib.storage.card_history import CardHistory
from crib.storage.families import any_was_deleted
from crib.storage.people import WhoAreYouError, new_person, person_called, person_with_id
from crib.storage.stored_game import Seat
from crib.table.session import last_session, sign_in
from crib.table.settings import PACE
from crib.table.work import finish
from tests.records.tables import (
    ONE_DEAL,
    everything,
    history,
    load,
    store,
)

RELEASE = Path(__file__).parents[1] / "release"
DATED = "Date,Opponent,Score\n2026-03-07,Bob,121-98\n2026-03-07,Dot,85-121\n"
UNDATED = "Opponent,Score\nBob,121-98\nDot,85-121\n"
TYPED = ONE_DEAL.replace("Player: Ada\n", "").replace("Ada", "me")


@pytest.fixture
def here(home):
    with history(home) as session:
        yield session


def career(crib, name):
    return json.loads(crib("stats", "--json", "--player", name).out)


def listed(crib):
    found = json.loads(crib("players", "--json").out)
    return {each["name"]: each["games"] for kind in found.values() for each in kind}


@pytest.mark.parametrize("both_sides", [False, True])
def test_a_night_of_ten_gives_each_of_them_nine_games(here, crib, both_sides):
    names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]
    rows = ["Date,Player,Opponent,Score"]
    for at, winner in enumerate(names):
        for loser in names[:at]:
            rows.append(f"2026-03-07,{winner},{loser},121-100")
            if both_sides:
                rows.append(f"2026-03-07,{loser},{winner},100-121")
    assert len(load(here, "\n".join(rows)).added) == 45
    assert listed(crib) == dict.fromkeys(names, 9)
    assert [career(crib, name)["wins"] for name in ("Ann", "Cy", "Jo")] == [0, 2, 9]


def test_somebody_who_has_never_sat_down_has_a_career(here, crib):
    load(here, "Ada Score,Bob Score\n121,98\n80,121\n")
    bobs = career(crib, "bob")
    assert (bobs["player"], bobs["games"], bobs["spread"]) == ("Bob", 2, 18)
    assert (list(bobs["opponents"]), bobs["skunks_given"]["single"]) == (["Ada"], 1)


def test_nobody_is_picked_by_the_alphabet(here, crib, tmp_path):
    for name in ("Ann", "Bob", "Cy"):
        sign_in(here.home, name)
    finish(people.remove(here, "Cy", agreed=True))
    form = GameForm(opponent="Dot", result=["121", "98"])
    with pytest.raises(WhoAreYouError):
        adding_games.add_game(last_session(here.home), form)
    (tmp_path / "sheet.csv").write_text(DATED)
    assert "say who you are" in crib("import", tmp_path / "sheet.csv").err
    assert listed(crib) == {"Ann": 0, "Bob": 0}


@pytest.mark.parametrize("text", [DATED, UNDATED, TYPED])
def test_after_a_renaming_the_same_file_adds_nothing(here, text):
    ada = sign_in(here.home, "Ada")
    added = load(ada, text).added
    people.rename(ada, "Ada", "Ida")
    people.rename(ada, "Bob", "Rob")
    again = load(last_session(here.home), text)
    assert (again.added, again.known) == ((), len(added))


def test_nor_does_a_file_that_an_older_release_imported(home):
    shutil.copytree(RELEASE / "9c94fb1/household", home)
    with history(home) as session:
        people.rename(session, "Ada", "Ida")
        people.rename(session, "Dot", "Dorothy")
        sheet = "Date,Opponent,Score\n2026-03-07,Bob,121-98\n2026-03-07,Dot,85-121\n"
        assert load(last_session(session.home), sheet)[:2] == ((), 2)


@pytest.mark.parametrize("date", ["2026-03-07", ""])
def test_a_result_told_from_the_other_side_is_the_same_game(here, date):
    load(here, f"Date,Opponent,Score\n{date},Bob,121-98\n")
    bobs = f"Date,Opponent,Score\n{date},Ada,98-121\n{date},Ada,121-110\n"
    assert load(sign_in(here.home, "Bob"), bobs)[:2] == ((2,), 1)


def test_a_deal_told_from_the_other_side_is_the_same_game(here):
    load(here, ONE_DEAL)
    bobs = ONE_DEAL.replace("Player: Ada\nOpponent: Bob", "Player: Bob\nOpponent: Ada")
    assert load(here, bobs)[:2] == ((), 1)


def test_two_people_who_export_one_game_have_one_game(here, tmp_path):
    with history(tmp_path / "other") as other:
        store(other, 1, seats=(Seat("Ada"), Seat("Bob")), table="short")
        both = everything(other)
    adas = both.replace("Player:      Bob", "Opponent:    Bob")
    bobs = both.replace("Player:      Ada", "Opponent:    Ada")
    assert load(here, f"{adas}\n\n{bobs}")[:2] == ((1,), 1)
    assert load(here, bobs)[:2] == ((), 1)


def test_namesakes_have_two_records_and_either_label_or_id_picks_one(here, crib):
    other = new_person("Bob")
    store(here, 1, seats=(Seat("Ada"), Seat("Bob")), table="short")
    store(here, 2, seats=(Seat("Ada"), Seat.of(other)), table="short")
    assert list(career(crib, "Ada")["opponents"]) == ["Bob", "Bob (2)"]
    assert career(crib, "bob (2)") == career(crib, other.uid) != career(crib, "Bob")


def test_a_name_can_be_shared_without_a_merger(here, crib):
    load(here, DATED)
    assert crib("players", "--rename", "Bob", "Dot", "--keep-apart").status == 0
    assert listed(crib) == {"Ada": 2, "Dot": 1, "Dot (2)": 1}
    assert career(crib, "Dot")["wins"] == 1


def test_a_merger_can_be_undone_after_more_play(here, crib):
    ada, cy = sign_in(here.home, "Ada"), sign_in(here.home, "Cy")
    ada.settings[PACE], cy.settings[PACE] = "slow", "brisk"
    store(ada, 1, table="short")
    store(cy, 2, table="short")
    before = career(crib, "Cy")
    crib("players", "--merge", "Cy", "Ada", "--yes")
    store(ada, 3, table="short")
    assert (listed(crib), cy.settings[PACE]) == ({"Ada": 3}, "slow")
    assert people.separate(here, "cy").question is None
    assert (listed(crib), cy.settings[PACE]) == ({"Ada": 2, "Cy": 1}, "brisk")
    assert career(crib, "Cy") == before


def test_mergers_in_opposite_directions_make_one_person_who_can_be_separated(here, crib):
    ada, cy = (sign_in(here.home, name).person for name in ("Ada", "Cy"))
    with here.db.transaction():
        query = "UPDATE people SET same_as = ?, same_changed = ? WHERE uid = ?"
        here.db.many(query, [(cy.uid, 1, ada.uid), (ada.uid, 2, cy.uid)])
    assert person_with_id(here.db, cy.uid) == person_with_id(here.db, ada.uid) == ada
    crib("players", "--separate", "Cy")
    assert list(listed(crib)) == ["Ada", "Cy"]


def test_a_renaming_leaves_the_card_history_alone_so_no_kill_can_part_them(home):
    shutil.copytree(RELEASE / "folders/career", home)
    with history(home) as session, closing(CardHistory(home)) as cards:
        before = Scouted(cards.db).deals(scouting_keys(session.db, session.person))
        file = cards.db.path.read_bytes()
        people.rename(session, "Ada", "Ida")
        assert cards.db.path.read_bytes() == file
        ida, newcomer = (sign_in(session.home, name).person for name in ("Ida", "Ada"))
        assert Scouted(cards.db).deals(scouting_keys(session.db, ida)) == before != []
        assert Scouted(cards.db).deals(scouting_keys(session.db, newcomer)) == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ß" + "a" * 39, "with its capital"), ("\u200d\u2060", "invisible"), ("\u3164", "invisible")],
)
def test_a_name_that_could_not_be_used_again_is_refused(here, crib, name, cause):
    assert cause in crib("practice", "--json", "--player", name).err
    assert listed(crib) == {}


def test_a_corrected_game_keeps_its_id_and_both_its_records_are_known(here):
    load(here, slip := "Date: 2026-03-07\nOpponent: Bob\nScore: 121-89")
    uid, right = here.game(1).uid, slip.replace("89", "98")
    people.correct(here, 1, right, agreed=True)
    assert (here.game(1).uid, any_was_deleted(here.db, uid)) == (uid, False)
    assert here.game(1).corrected is not None
    assert [load(here, text).known for text in (slip, right)] == [1, 1]
    people.delete(here, 1, agreed=True)
    assert any_was_deleted(here.db, uid)


def test_two_copies_of_an_old_folder_give_their_people_the_same_ids(tmp_path):
    ids = []
    for copy, change in enumerate(
        [
            "UPDATE players SET name = 'Ida', folded = 'ida' WHERE name = 'Ada'",
            "INSERT INTO players VALUES (NULL, 'Eve', 'eve')",
        ]
    ):
        folder = shutil.copytree(RELEASE / "9c94fb1/household", tmp_path / str(copy))
        with closing(sqlite3.connect(folder / "playhistory.db")) as old, old:
            old.execute(change)
            old.execute(
                "INSERT INTO games (uid, table_name, started, assisted, taught, counting)"
                " VALUES (?, 'standard', '2027-01-01T00:00:00+00:00', 0, 1, 'auto')",
                [f"later-{copy}"],
            )
            seats = [(0, "player", 2, None), (1, "visitor", None, "Gus")]
            old.executemany(
                "INSERT INTO seats VALUES ((SELECT max(id) FROM games), ?, ?, ?, ?)", seats
            )
        with history(folder) as session:
            names = ("Ada" if copy else "Ida", "Bob", "Zoë", "Cy", "Dot", "Gus")
            ids.append([person_called(session.db, name).uid for name in names])
    assert ids[0][:-1] == ids[1][:-1]
    assert len({*ids[0], *ids[1]}) == 7  # Each copy has met a Gus of its own.


def test_a_name_replaced_all_through_a_record_is_corrected(crib, tmp_path):
    record = tmp_path / "game.txt"
    record.write_text("Date,Player,Opponent,Score\n2026-03-01,Ann,Bob,121-100\n")
    crib("import", record)
    record.write_text(crib("export", 1).out.replace("Bob", "Cy"))
    assert crib("import", record, "--replace", 1, "--yes").status == 0
    assert json.loads(crib("games", "--json").out)["games"][0]["opponent"] == "Cy"


def test_an_old_visitor_becomes_the_player_of_that_name(home, crib):
    shutil.copytree(RELEASE / "9c94fb1/household", home)
    with closing(sqlite3.connect(home / "playhistory.db")) as old, old:
        old.execute("UPDATE seats SET name = 'Cy' WHERE name = 'Uncle Bob'")
    assert listed(crib)["Cy"] == 4  # One is the game that Cy had queued.
    crib("players", "--separate", "Cy")
    assert (listed(crib)["Cy"], listed(crib)["Cy (2)"]) == (2, 2)
