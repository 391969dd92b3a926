"""Kills, full disks, undoing and files that are not what they seem."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from crib.core.errors import CribError
from crib.features.backups.adding import add_backup, open_backup
from crib.features.backups.making import make_backup
from crib.features.backups.packing import zipped
from crib.features.joining import adding
from crib.features.remarks.book import RemarkBook
from crib.storage.card_history import CardHistory, Record, TrainingRun
from crib.storage.database import StorageError
from crib.storage.undo.log import latest_changes
from crib.storage.undo.undoing import undo
from crib.table.work import finish
from tests.joining.devices import Device


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """A computer, and a phone that has finished its game and done much else."""
    root = tmp_path_factory.mktemp("safety")
    with closing(Device(root / "computer", seed=1)) as computer:
        computer.play(steps=20)
    with closing(Device(shutil.copytree(root / "computer", root / "phone"), seed=2)) as phone:
        phone.play()
        phone.play("Cy", steps=20)
        phone.load("Date: 2026-03-07\nOpponent: Bob\nScore: 121-89")
        RemarkBook(phone.db).add("win", "Hm.")
        with closing(CardHistory(phone.folder)) as history:
            TrainingRun(history).add({7: Record(1, 2, 3)})
        return computer.folder, phone.folder, phone.backup(), phone.facts()


def in_small_steps(here, backup):
    with open_backup(here.db, backup) as opened:
        yield from opened.add(finish(opened.plan()), seconds=0)


def test_after_a_kill_at_any_step_adding_again_completes_it(device, folders, monkeypatch):
    computer, _, backup, whole = folders
    here, killed, learn = device(computer), [], adding.learn

    def killed_while_writing(*arguments):
        learned = learn(*arguments)
        killed.append(device(here))  # The copy has the journals of a transaction that never ended.
        return learned

    with monkeypatch.context() as patch:
        patch.setattr(adding, "learn", killed_while_writing)
        killed += [device(here) for _ in in_small_steps(here, backup)]
    assert len(killed) > 6
    for each in killed:
        learned = {key: record for key, record in each.records().items() if key != 7}
        assert learned == each.lessons_of_its_games()
        each.add(backup)
        assert each.facts() == whole


def test_a_move_can_be_made_between_steps(device, folders):
    computer, _, backup, _ = folders
    here = device(computer)
    for _ in in_small_steps(here, backup):
        here.play("Di", steps=1)
    assert len(here.games()) == 4
    assert len(latest_changes(here.db)) == 1


def test_a_full_disk_changes_nothing(device, folders):
    computer, _, backup, whole = folders
    here = device(computer)
    here.db.query("VACUUM")
    before, [(pages,)] = here.rows(), here.db.query("PRAGMA page_count")
    for room in range(0, 100, 2):
        here.db.query(f"PRAGMA max_page_count = {pages + room}")
        try:
            list(in_small_steps(here, backup))
            break
        except StorageError as error:
            refusal = str(error)
        assert "the disk is full" in refusal
        assert here.rows() == before
    assert room > 0
    assert here.facts() == whole


def test_undoing_a_join_of_many_steps_leaves_all_as_it_was(device, folders):
    computer, _, backup, whole = folders
    here = device(computer)
    before = here.rows()
    list(in_small_steps(here, backup))
    finish(undo(here.db, latest_changes(here.db)[0].id))
    assert here.rows() == before
    here.add(backup)
    assert here.facts() == whole


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET action = 'play 0 5C' WHERE game = 2 AND number = 3",
        "UPDATE moves SET reasons = '[' WHERE game = 2 AND reasons NOTNULL",
        "UPDATE games SET status = 'finished', ended = started WHERE id = 2",
        "UPDATE games SET started = 'soon' WHERE id = 3",
        "UPDATE games SET uid = 'Two words' WHERE id = 3",
        "UPDATE seats SET name = 'exec:bot' WHERE game = 2 AND kind = 'computer'",
        "UPDATE people SET name = '' WHERE name = 'Cy'",
        "UPDATE remarks SET text = NULL",
    ],
)
def test_a_damaged_backup_gets_one_sentence_and_changes_nothing(device, folders, tmp_path, damage):
    computer, phone, *_ = folders
    here, copy = device(computer), shutil.copytree(phone, tmp_path / "copy")
    with closing(sqlite3.connect(copy / "playhistory.db")) as db, db:
        db.execute(damage)
    before = here.rows()
    with pytest.raises(CribError, match=r"^that backup is damaged: [^.]*; nothing was changed$"):
        here.add(zipped(copy))
    assert here.rows() == before


def test_a_career_is_counted_afresh_whatever_the_backup_says(device, folders):
    _, phone, *_ = folders
    there, here = device(phone), device()
    honest = there.career()
    there.db.query("UPDATE summaries SET won = NOT won")
    here.add(there)
    assert here.career() == honest


def test_a_backup_may_be_too_large_for_its_caller(device, folders):
    with pytest.raises(CribError, match=r"unpacks to more than 0\.01 MB"):
        finish(add_backup(device().db, folders[2], largest=10_000))


def test_a_game_that_one_backup_left_out_arrives_with_the_next(device, folders):
    _, phone, backup, _ = folders
    here = device()
    here.add(make_backup(phone, games_in_play=False).content)
    assert [game.status.value for game in here.games()] == ["finished", "finished"]
    assert len(here.add(backup).added) == 1
