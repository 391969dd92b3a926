"""What the computer has learned is added once, and what it was made to forget stays forgotten."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from crib.features.scouting.stored import Scouted, scouting_keys
from crib.storage.card_history import CardHistory, Record, TrainingRun, merge
from crib.storage.card_reset import reset_card_history

RELEASED = Path(__file__).parents[1] / "release"
FOLDERS = ["9c94fb1/household", "9c94fb1/hosted/host/guests/1"]
FOLDERS += [f"folders/{name}" for name in ("career", "matches", "muggins", "unfinished")]


def test_a_run_of_training_is_added_once_however_far_it_had_got(device):
    computer, phone = device(), device()
    with closing(CardHistory(computer.folder)) as history:
        run = TrainingRun(history)
        run.add({7: Record(2, 50, 1)})
        early = computer.backup()
        run.add({7: Record(1, 5, 5), 8: Record(1, 0, 0)})
    for backup in (early, computer, early, computer):
        phone.add(backup)
    assert phone.records() == {7: Record(3, 55, 6), 8: Record(1, 0, 0)}


def test_the_deals_that_two_forks_share_are_learned_and_scouted_once(device):
    computer = device()
    computer.play(steps=24)
    phone = device(computer)
    computer.play()
    phone.play(last=True)
    ours, theirs = (set(d.cards("SELECT deal FROM scouted")) for d in (computer, phone))
    assert ours & theirs
    computer.add(phone)
    assert computer.records() == computer.lessons_of_its_games()
    assert sorted(computer.cards("SELECT deal FROM scouted")) == sorted(ours | theirs)


def test_a_reset_and_a_forgetting_are_not_undone_by_older_deals(device, crib):
    computer = device()
    computer.play(steps=24)
    phone = device(computer)
    phone.play()
    crib("train", "--games", 1, "--home", phone.folder)
    reset_card_history(computer.folder)
    with closing(CardHistory(computer.folder)) as history:
        Scouted(history.db).forget(scouting_keys(computer.db, computer.session().person))
    computer.add(phone)
    computer.home.computers.catch_up(computer.db)
    assert (computer.records(), computer.cards("SELECT * FROM scouted")) == ({}, [])
    phone.play()
    computer.add(phone)
    assert computer.records()


def test_two_copies_of_an_old_card_history_share_its_training(device, tmp_path):
    old = shutil.copytree(RELEASED / "9c94fb1/household", tmp_path / "old")
    computer = device(old)
    with closing(sqlite3.connect(old / "cardhistory.db")) as cards, cards:
        cards.execute("INSERT INTO situations VALUES (7, 2, 50, 1)")
    phone = device(old)
    before = computer.records()
    computer.play("Zed")
    phone.play("Zed")
    expected = {**computer.records()}
    for key, record in phone.records().items():
        merge(expected, key, record)
    for key, record in before.items():
        merge(expected, key, Record(*(-part for part in record)))
    backup = computer.backup()
    computer.add(phone)
    phone.add(backup)
    assert computer.records() == phone.records() == expected


@pytest.mark.parametrize("name", FOLDERS)
def test_a_released_folder_arrives_whole_and_adds_nothing_to_its_own_copy(device, tmp_path, name):
    zipped = Path(shutil.make_archive(tmp_path / "old", "zip", RELEASED / name)).read_bytes()
    migrated, empty = device(RELEASED / name), device()
    migrated.home.computers.catch_up(migrated.db)
    assert migrated.check(zipped).question is None
    empty.add(zipped)
    found, wanted = empty.facts(), migrated.facts()
    for facts in (found, wanted):  # A puzzle's name has its game's number, which may be new.
        for person in (each for each in facts.values() if "practice" in each):
            person["practice"] = sorted(person["practice"].values(), key=str)
    assert found == wanted


def test_the_released_backup_is_added(device):
    here = device()
    assert len(here.add((RELEASED / "9c94fb1/backup.zip").read_bytes()).added) > 10
