"""Who is whom after a join, and what is theirs."""

from datetime import date

import pytest

from crib.api import people
from crib.features.practice import daily
from crib.features.practice.schedule import Repetition, save_repetition, schedule
from crib.features.remarks.book import RemarkBook
from crib.table.settings import PACE, THEME
from crib.table.work import finish


def result(day, player="Ann", opponent="Bob"):
    return f"Date: 2026-03-{day:02}\nPlayer: {player}\nOpponent: {opponent}\nScore: 121-89"


@pytest.fixture
def strangers(device):
    """Two devices that have never met, each with an Ann and a Bob."""
    computer, phone = device(), device()
    computer.load(result(1))
    phone.load(result(2))
    return computer, phone


def test_namesakes_are_proposed_and_become_one_with_the_later_settings(strangers):
    computer, phone = strangers
    phone.session().settings[PACE] = "slow"
    phone.session().settings[THEME] = "light"
    computer.session().settings[PACE] = "brisk"
    assert [each.name for each in computer.check(phone).namesakes] == ["Ann", "Bob"]
    computer.add(phone)
    assert computer.names() == {"players": ["Ann"], "visitors": ["Bob"]}
    assert computer.career()["games"] == 2
    assert [computer.session().settings[each] for each in (PACE, THEME)] == ["brisk", "light"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_later_name_and_setting_win_though_their_device_had_not_heard_of_the_merger(
    strangers, first
):
    one, other = strangers[first], strangers[1 - first]
    one.session().settings[PACE] = "brisk"
    one.add(other)
    other.session().settings[PACE] = "slow"
    people.rename(other.session(), "Ann", "Annie")
    backup = one.backup()
    one.add(other)
    other.add(backup)
    assert [each.names()["players"] for each in strangers] == [["Annie"]] * 2
    assert [each.session("Annie").settings[PACE] for each in strangers] == ["slow"] * 2
    assert one.add(other).change is None


def test_a_refused_namesake_stays_apart_and_is_not_proposed_again(device):
    phone, computer = device(), device()
    phone.load(result(2))
    computer.load(result(1))
    bob = computer.session("Bob").person
    computer.add(phone, apart=["bob"])
    assert computer.names()["visitors"] == ["Bob", "Bob (2)"]
    assert computer.session("Bob").person == bob
    assert computer.check(phone).question is None


def test_people_who_were_separated_are_not_merged_again(strangers):
    computer, phone = strangers
    computer.add(phone)
    people.separate(computer.session(), "Bob")
    assert computer.add(phone).change is None
    assert [computer.career(name)["games"] for name in ("Bob", "Bob (2)")] == [1, 1]


def test_the_same_seat_of_the_same_game_is_the_same_person_unasked(device):
    computer, phone = device(), device()
    computer.load(result(1))
    phone.load(result(1))
    people.rename(phone.session(), "Bob", "Grandpa")
    assert computer.check(phone).namesakes == []
    computer.add(phone)
    assert computer.names() == {"players": ["Ann"], "visitors": ["Grandpa"]}


def test_a_merger_does_not_hold_for_people_who_sat_together_elsewhere(device):
    computer = device()
    computer.load(result(1) + "\n\n" + result(2, opponent="Rob"))
    phone = device(computer)
    people.merge(computer.session(), "Rob", "Bob", agreed=True)
    phone.load(result(3, "Bob", "Rob"))
    computer.add(phone)
    assert [computer.career(name)["games"] for name in ("Bob", "Rob")] == [2, 2]


def test_a_visitor_who_was_only_a_slip_is_gone_from_both_devices(device):
    computer = device()
    computer.load(result(1, opponent="Bbo"))
    phone, slipped = device(computer), computer.backup()
    people.correct(phone.session(), 1, result(1), agreed=True)
    computer.add(phone)
    assert phone.add(slipped).change is None
    assert computer.names()["visitors"] == phone.names()["visitors"] == ["Bob"]


def test_a_removed_player_does_not_return(device):
    computer = device()
    computer.load(result(1) + "\n\n" + result(2, "Cy", "Di"))
    computer.session("Cy").settings[PACE] = "slow"
    backup = computer.backup()
    finish(people.remove(computer.session(), "Cy", agreed=True))
    assert computer.add(backup).change is None


def test_a_new_name_arrives_though_one_of_that_persons_games_was_deleted_here(device):
    computer = device()
    computer.load(result(1) + "\n\n" + result(2))
    phone = device(computer)
    computer.delete(1)
    people.rename(phone.session(), "Bob", "Grandpa")
    computer.add(phone)
    assert computer.names()["visitors"] == ["Grandpa"]


def test_practice_and_analysis_follow_their_game_to_its_number_here(device, crib):
    computer, phone = device(), device()
    computer.load(result(1))
    phone.play()
    crib("review", "--home", phone.folder)
    ann = phone.session().person
    save_repetition(phone.db, ann, "GAME-1-5", Repetition(2, 99))
    daily.save_result(phone.db, ann, date(2026, 3, 1), solved=True)
    computer.add(phone)
    assert schedule(computer.db, ann) == {"GAME-2-5": Repetition(2, 99)}
    assert daily.results(computer.db, ann) == {date(2026, 3, 1): True}
    assert computer.career()["errors"] == phone.career()["errors"]
    assert computer.career()["errors"]["games"] == 1


def test_remarks_keep_their_ids_here_and_the_later_change_wins(device):
    computer = device()
    ours = RemarkBook(computer.db)
    ours.add("win", "First.")
    ours.add("win", "Doomed.")
    phone = device(computer)
    theirs = RemarkBook(phone.db)
    ours.add("win", "Ours.")
    ours.edit("own-1", "Earlier.")
    ours.delete("own-2")
    for change in (("own-1", "Later."), ("own-2", "Spared?"), ("skunk-1", "Pooh.")):
        theirs.edit(*change)
    theirs.add("win", "Theirs.")
    computer.add(phone)
    changed = {r.id: r.text for r in ours.list() if r.edited or not r.built_in}
    assert changed == {"own-1": "Later.", "own-3": "Ours.", "own-4": "Theirs.", "skunk-1": "Pooh."}
