"""An import of many steps: moves between them, kills, faults and undoing."""

import shutil
import signal
from contextlib import closing

import pytest

from crib.core.errors import CribError
from crib.features.corrections.correction import put_right, put_right_in_steps
from crib.features.corrections.people import removal, renaming
from crib.features.records.importing import import_file
from crib.storage.database import Database
from crib.storage.undo.log import latest_changes
from crib.storage.undo.undoing import preview_undo, undo
from crib.table.work import finish
from tests.joining.devices import Device
from tests.records.sheets import sheet_read

ROWS = 25
SHEET = "Date,Opponent,My score,Their score\n" + "".join(
    f"2026-01-{day + 1:02},Bob,121,{90 + day}\n" for day in range(ROWS)
)


@pytest.fixture
def device(home):
    with closing(Device(home, seed=1)) as opened:
        opened.play(steps=1)
        yield opened


def importing(device, text=SHEET):
    return import_file(device.db, sheet_read(device.session(), text), seconds=0)


def test_another_window_moves_between_the_steps_of_an_import_and_of_its_undo(device):
    with closing(Device(device.folder)) as window:
        versions = [window.play(steps=1).table.stored.version for _ in importing(device)]
        assert len(device.games()) == 1 + ROWS
        (change,) = latest_changes(device.db)
        versions += [window.play(steps=1).table.stored.version for _ in undo(device.db, change.id)]
    assert change.label == f"Imported {ROWS} games."
    assert len(set(versions)) > 5
    assert [game.version for game in device.games()] == versions[-1:]


def test_an_import_that_is_killed_is_completed_by_importing_again(device, tmp_path):
    next(importing(device))
    with closing(Device(shutil.copytree(device.folder, tmp_path / "killed"))) as killed:
        assert len(killed.games()) == 1 + 10
        assert latest_changes(killed.db)[0].label == "Imported 10 games, but did not finish."
        finish(importing(killed))
        assert len(killed.games()) == 1 + ROWS


def test_two_imports_of_one_file_at_once_add_each_game_once(device):
    first = importing(device)
    next(first)
    second = importing(device)
    next(second)
    done = [finish(first), finish(second)]
    assert [(len(each.added), each.known) for each in done] == [(15, 10), (10, 15)]
    assert len(device.games()) == 1 + ROWS


def test_an_undo_that_is_killed_can_be_finished(device):
    before, change = device.rows(), finish(importing(device)).change
    for _ in undo(device.db, change):
        if len(device.games()) <= ROWS:
            break
    assert len(device.games()) > 1
    finish(undo(device.db, change))
    assert device.rows() == before


def test_the_preview_of_an_undo_counts_every_part_and_changes_nothing(device):
    change = finish(importing(device)).change
    before, preview = device.rows(), finish(preview_undo(device.db, change))
    assert (len(preview.removed), preview.keeps_more) == (ROWS, False)
    assert device.rows() == before


def test_a_fault_in_the_last_step_leaves_nothing(device):
    before, steps = device.rows(), importing(device)
    next(steps)
    device.db.query(
        """CREATE TEMP TRIGGER fault BEFORE INSERT ON games
        WHEN NEW.started > '2026-01-24' BEGIN SELECT json('{'); END"""
    )
    with pytest.raises(CribError):
        finish(steps)
    assert device.rows() == before


def test_a_correction_between_steps_is_a_change_of_its_own(device):
    steps = importing(device)
    next(steps)
    put_right(device.db, lambda: renaming(device.db, "Ann", "Annie"), agreed=True)
    finish(undo(device.db, finish(steps).change))
    assert [game.player for game in device.games()] == ["Annie"]


def test_a_player_of_many_games_is_removed_in_steps_and_comes_back_whole(device):
    finish(importing(device))
    before = device.rows()
    steps = put_right_in_steps(device.db, lambda: removal(device.db, "Ann"), agreed=True, seconds=0)
    left = [len(device.games()) for _ in steps]
    assert (left, device.games()) == ([16, 6, 1], [])
    change = latest_changes(device.db)[0]
    assert change.label == "Ann is removed."
    finish(undo(device.db, change.id))
    assert device.rows() == before


@pytest.fixture
def press_ctrl_c(monkeypatch):
    """Make each transaction of a command tiny, and press Ctrl-C after those that are chosen."""

    def arrange(is_time):
        for module in "importing", "agreeing":
            monkeypatch.setattr(f"crib.cli.{module}.IN_A_COMMAND", 0)
        monkeypatch.setattr("crib.cli.importing.SECONDS_LOCKED", 0)

        def give_way(db):
            if is_time(db):
                signal.raise_signal(signal.SIGINT)

        monkeypatch.setattr(Database, "give_way", give_way)

    return arrange


def at_the_first_pauses(count):
    presses = iter([True] * count)
    return lambda db: next(presses, False)


@pytest.mark.parametrize("change", ["sheet", "club", "backup", "removal"])
def test_ctrl_c_takes_back_what_a_command_has_done(device, crib, press_ctrl_c, tmp_path, change):
    file = tmp_path / "file"
    file.write_text(SHEET)
    command = ["import", file, "--yes"]
    if change == "club":
        command += ["--club", "Hare"]
    elif change == "backup":
        with closing(Device(tmp_path / "there")) as there:
            there.load(SHEET)
            file.write_bytes(there.backup())
    elif change == "removal":
        finish(importing(device))
        command = ["players", "--remove", "Ann", "--yes"]
    before = device.rows(), latest_changes(device.db)
    press_ctrl_c(at_the_first_pauses(1))
    status, out, err = crib(*command)
    assert (status, out, err.splitlines()[-1]) == (130, "", "Stopped. Nothing was changed.")
    assert (device.rows(), latest_changes(device.db)) == before


def test_a_second_ctrl_c_says_that_part_may_remain(device, crib, press_ctrl_c, tmp_path):
    (tmp_path / "file").write_text(SHEET)
    press_ctrl_c(at_the_first_pauses(2))
    status, _, err = crib("import", tmp_path / "file")
    assert status == 130
    assert "part of the change may remain" in err
    assert "but did not finish" in crib("undo", "--list").out


def test_an_undo_that_is_stopped_says_how_to_finish_it(device, crib, press_ctrl_c):
    before = device.rows()
    finish(importing(device))
    press_ctrl_c(lambda db: db.path == device.db.path and len(device.games()) == 1 + 20)
    status, _, err = crib("undo", "--yes")
    assert status == 130
    assert err == "Stopped. Only part of the change was undone; undo it again to finish.\n"
    assert crib("undo", "--yes").status == 0
    assert device.rows() == before
