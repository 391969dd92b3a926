"""Clubs in backups, and between two directors' devices."""

import pytest

from crib.api import people
from crib.core.errors import CribError
from crib.features.clubs import cards
from crib.features.clubs.stored import club_called, delete_club
from crib.features.clubs.stored_nights import NightTable, save_tables
from crib.storage.people import add_person, person_called, players
from crib.storage.salvage import salvage
from crib.storage.undo.undoing import undo
from crib.table.work import finish
from tests.joining.clubs import club_facts, enter, night_of, results


def test_a_club_arrives_whole_is_counted_and_can_be_undone(device):
    here, there = device(), device()
    enter(there, "Ann,1,Bob,+10")
    before = here.rows()
    offer = here.check(there).lines[0]
    assert "a club called Pegs, 2 club memberships and 1 club night" in offer
    change = here.add(there).change
    assert (club_facts(here), players(here.db)) == (club_facts(there), [])
    finish(undo(here.db, change))
    assert here.rows() == before


@pytest.mark.parametrize("number", ["1", ""])
@pytest.mark.parametrize("have_met", [False, True])
def test_two_halves_make_one_night_and_a_disagreement_a_dispute(device, have_met, number):
    one = device()
    if have_met:
        enter(one, "Ann,2,Cy,+1", "Bob,2,Di,+1")
    other = device(one) if have_met else device()
    enter(one, f"Ann,{number},Bob,+10", f"Cy,{number},Di,+5")
    enter(other, f"Bob,{number},Ann,-10", f"Di,{number},Cy,-7", f"Ed,{number},Flo,-3")
    mine, theirs = one.backup(), other.backup()
    assert "The cards disagree on 1 club game." in " ".join(one.add(theirs).lines)
    other.add(mine)
    earlier = [("Ann", "Cy", 1), ("Bob", "Di", 1)] if have_met else []
    assert results(one) == sorted([("Ann", "Bob", 10), ("Flo", "Ed", 3), *earlier])
    assert len(one.games()) == len(other.games()) == len(results(one))
    assert club_facts(one) == club_facts(other)
    assert len(club_facts(one)["Pegs"]["people"]) == 6
    assert one.add(theirs).change is None

    (state,) = [each for each in cards.table_states(one.db, night_of(one)) if each.is_disputed]
    cards.choose_card(one.db, night_of(one), state.table.game, person_called(one.db, "Cy"))
    assert one.add(theirs).change is None
    other.add(one)
    assert ("Cy", "Di", 5) in results(other) == results(one)


def test_a_night_that_was_seated_in_two_ways_loses_no_result(device):
    one = device()
    enter(one, "Ann,1,Bob,+1", "Cy,1,Di,+2")
    other = device(one)
    ann, bob, cy, di = (person_called(one.db, name) for name in ("Ann", "Bob", "Cy", "Di"))
    for each, pairs in ((one, [(ann, cy), (bob, di)]), (other, [(ann, di), (bob, cy)])):
        uids = [f"club-{first.uid}{second.uid}" for first, second in pairs]
        tables = [NightTable(uids[at], 2, at + 1, pair) for at, pair in enumerate(pairs)]
        save_tables(each.db, night_of(each), tables)
        cards.enter_line(each.db, night_of(each), uids[0], ann, "2", "9")
    mine = one.backup()
    one.add(other)
    other.add(mine)
    assert results(one) == [("Ann", "Bob", 1), ("Ann", "Cy", 9), ("Ann", "Di", 9), ("Cy", "Di", 2)]
    assert club_facts(one) == club_facts(other)


def test_a_club_that_was_deleted_here_stays_deleted(device):
    here = device()
    enter(here, "Ann,1,Bob,+10")
    there = device()
    enter(there, "Bob,1,Ann,-10", "Cy,1,Di,+3")
    backup = there.backup()
    delete_club(here.db, club_called(here.db, "Pegs"))
    assert "The club Pegs, which you deleted here, stays deleted." in here.add(backup).lines
    assert (club_facts(here), len(here.games())) == ({}, 1)
    assert here.names()["visitors"] == ["Ann", "Bob"]


@pytest.mark.parametrize(
    "damage",
    ["clubs SET games = 0", "club_nights SET day = 'soon'", "night_tables SET one_spread = 500"],
)
def test_a_damaged_club_is_refused(device, damage):
    here, there = device(), device()
    enter(there, "Ann,1,Bob,+10")
    with there.db.transaction():
        there.db.query(f"UPDATE {damage}")
    with pytest.raises(CribError, match="that backup is damaged"):
        here.add(there)
    assert here.games() == []


def test_a_club_follows_renaming_merging_separating_and_removing(device):
    here = device()
    enter(here, "Ann,1,Bob,+10", "Ann,2,Rob,+4", "Cy,1,Di,+1", "Di,1,Cy,+1")
    add_person(here.db, person_called(here.db, "Ann"))
    session = here.session()
    people.rename(session, "Ann", "Anne")
    people.merge(session, "Rob", "Bob", agreed=True)
    assert results(here) == [("Anne", "Bob", 4), ("Anne", "Bob", 10)]
    assert "Rob" not in club_facts(here)["Pegs"]["people"]
    with pytest.raises(CribError, match="a game against each other"):
        people.merge(session, "Cy", "Di", agreed=True)
    people.separate(session, "Rob")
    finish(people.remove(session, "Anne", agreed=True))
    assert (results(here), players(here.db)) == ([("Anne", "Bob", 10), ("Anne", "Rob", 4)], [])
    fresh = device()
    fresh.add(here)
    assert club_facts(fresh) == club_facts(here)


def test_a_club_is_restored_and_salvaged(device, crib, tmp_path):
    there = device()
    enter(there, "Ann,1,Bob,+10")
    (tmp_path / "all.crib").write_bytes(there.backup())
    crib("restore", tmp_path / "all.crib", "--yes", "--home", tmp_path / "restored")
    (tmp_path / "saved").mkdir()
    salvage(there.db.path, tmp_path / "saved" / there.db.path.name)
    for folder in ("restored", "saved"):
        assert club_facts(device(tmp_path / folder)) == club_facts(there)


def test_a_dispute_does_not_spread_to_a_second_game_with_the_same_result(device):
    one, other = device(), device()
    enter(one, "Ann,,Bob,+25", "Ann,,Bob,+5")
    enter(other, "Bob,,Ann,-5", "Bob,,Ann,-5")
    mine = one.backup()
    one.add(other)
    other.add(mine)
    one.add(other)
    assert results(one) == [("Ann", "Bob", 5)]


@pytest.mark.parametrize(("spread", "games"), [("+2", 2), ("+9", 4)])
def test_a_night_under_another_clubs_name_is_not_counted_twice(device, spread, games):
    one, other = device(), device()
    enter(one, "Ann,1,Bob,+1", "Cy,1,Di,+2")
    enter(other, "Ann,1,Bob,+1", f"Cy,1,Di,{spread}", club="Peggers")
    said = " ".join(one.add(other).lines)
    assert (len(one.games()), "another club’s name" in said) == (games, games == 2)
    assert one.add(other).change is None
