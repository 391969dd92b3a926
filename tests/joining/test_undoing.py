"""Undoing on one of two devices."""

import pytest

from crib.api import people
from crib.core.errors import CribError
from crib.storage.undo.log import latest_changes
from crib.storage.undo.undoing import undo
from crib.table.work import finish
from tests.joining.test_people import result


def undo_latest(device):
    return finish(undo(device.db, latest_changes(device.db)[0].id))


@pytest.fixture
def computer(device):
    computer = device()
    computer.load(result(1) + "\n\n" + result(2, opponent="Rob"))
    return computer


@pytest.mark.parametrize(
    "slip",
    [
        lambda session: people.rename(session, "Bob", "Grandpa"),
        lambda session: people.merge(session, "Rob", "Bob", agreed=True),
        lambda session: people.correct(session, 1, result(9), agreed=True),
    ],
    ids=["renaming", "merger", "corrected game"],
)
def test_an_undo_beats_the_correction_on_a_device_that_heard_of_it(device, computer, slip):
    facts = computer.facts()
    slip(computer.session())
    phone = device(computer)
    undo_latest(computer)
    computer.add(phone)
    phone.add(computer)
    assert computer.facts() == phone.facts() == facts


def test_changes_are_undone_in_turn_though_each_undo_moves_the_time_on(computer):
    people.rename(computer.session(), "Bob", "Grandpa")
    people.rename(computer.session(), "Grandpa", "Gramps")
    for day in (8, 9):
        people.correct(computer.session(), 1, result(day, opponent="Gramps"), agreed=True)
    for _ in range(4):
        undo_latest(computer)
    assert computer.names()["visitors"] == ["Bob", "Rob"]
    undo_latest(computer)
    assert (computer.games(), computer.names()) == ([], {"players": [], "visitors": []})


def test_undoing_a_renaming_gives_namesakes_their_labels_back(device, computer):
    phone = device()
    phone.load(result(3))
    computer.add(phone, apart=["Bob"])
    labels = {name: computer.session(name).person for name in ("Bob", "Bob (2)")}
    people.rename(computer.session(), "Bob", "Grandpa")
    undo_latest(computer)
    assert {name: computer.session(name).person for name in labels} == labels


def test_a_separation_is_not_undone_once_the_two_have_played_each_other(computer):
    people.merge(computer.session(), "Rob", "Bob", agreed=True)
    separation = people.separate(computer.session(), "Rob").change
    computer.load(result(3, "Bob", "Rob"))
    with pytest.raises(CribError, match="Rob and Bob both sat in game 3"):
        finish(undo(computer.db, separation))


def test_a_backup_that_was_undone_can_be_added_again(device, computer):
    phone = device(computer)
    people.rename(phone.session(), "Bob", "Grandpa")
    computer.add(phone)
    undo_latest(computer)
    computer.add(phone)
    assert computer.names()["visitors"] == ["Grandpa", "Rob"]


def test_undoing_a_backup_after_playing_on_leaves_each_person_one_career(device, computer):
    phone = device()
    phone.load(result(3))
    change = computer.add(phone).change
    computer.load(result(4))
    finish(undo(computer.db, change))
    assert computer.names() == {"players": ["Ann"], "visitors": ["Bob", "Rob"]}
    assert [computer.career(name)["games"] for name in ("Ann", "Bob")] == [3, 2]
