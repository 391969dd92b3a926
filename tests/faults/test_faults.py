"""Real processes meet real faults. Each must say what is wrong and lose nothing."""

import ctypes
import json
import os
import random
import re
import resource
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from crib.api.play import open_home
from crib.storage.database import StorageError
from crib.table.session import sign_in
from tests.support import CRIB, run_crib

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses POSIX limits and permissions")

ONE_GAME = ("play", "--games", "1", "--seed", "7", "--player", "Ada", "--opponent", "classic")
AUTO = "auto\n" * 500


def rows(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def actions(home):
    return rows(home / "playhistory.db", "SELECT action FROM moves WHERE game = 1 ORDER BY number")


def learned(home):
    """The card history's rows, but for the random names of games."""
    with closing(sqlite3.connect(home / "cardhistory.db")) as db:
        return sorted(re.sub(r"'[0-9a-f]{16}'", "", line) for line in db.iterdump())


def games_in_career(crib):
    return json.loads(crib("stats", "--json").out)["games"]


def start():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*CRIB, *ONE_GAME], text=True, **pipes)


def read_until(process, text):
    seen = ""
    while text not in seen:
        seen += process.stdout.read(1) or pytest.fail(f"no {text!r} in {seen!r}")
    return seen


def assert_refused(done, cause):
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert cause in done.stderr


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    """The data folder after the same game with no fault."""
    home = tmp_path_factory.mktemp("undisturbed")
    assert run_crib(*ONE_GAME, "--home", home, input=AUTO).returncode == 0
    return home


def finish_and_compare(crib, home, undisturbed):
    assert crib(*ONE_GAME, input=AUTO).status == 0
    assert actions(home) == actions(undisturbed)
    assert learned(home) == learned(undisturbed)
    assert games_in_career(crib) == 1


@pytest.mark.exhaustive
def test_kills_at_any_moment_lose_nothing(crib, home, undisturbed):
    chance = random.Random(1)
    for _ in range(12):
        with start() as process:
            read_until(process, "Ada against")
            # Few enough moves that the game outlasts all the kills.
            process.stdin.write("auto\n" * 5)
            process.stdin.flush()
            time.sleep(chance.uniform(0, 0.03))
            process.kill()
            shown = re.findall(r"plays? (\w+)\. Count", process.stdout.read())
        saved = " ".join(action for (action,) in actions(home) if action.startswith("play"))
        assert all(card.replace("10", "T") in saved for card in shown)
    finish_and_compare(crib, home, undisturbed)


def test_two_windows_make_one_game(crib, home, undisturbed):
    with start() as slow:
        slow.stdin.write("auto\n")
        slow.stdin.flush()
        read_until(slow, "Toss 2")
        run_crib(*ONE_GAME, input="auto\n" * 3)
        out, err = slow.communicate("auto\n")
    assert "moved on in another window" in out
    assert (slow.returncode, err) == (0, "")
    finish_and_compare(crib, home, undisturbed)


@pytest.mark.exhaustive
def test_two_windows_racing_from_the_first_use(crib, home):
    with start() as one, start() as other:
        for process in (one, other):
            process.stdin.write("auto\n" * 25)
            process.stdin.close()
        assert [p.stdout.read().count("Everything is saved") for p in (one, other)] == [1, 1]
    assert crib(*ONE_GAME, input=AUTO).status == 0
    assert rows(home / "playhistory.db", "SELECT status FROM games") == [("finished",)]
    assert games_in_career(crib) == 1


def test_a_full_disk_stops_the_game_where_it_was_saved(crib, home, undisturbed):
    import resource

    crib(*ONE_GAME, input="auto\n" * 3)
    rows(home / "playhistory.db", "VACUUM")  # Or the game would fit in its free pages.
    room = (home / "playhistory.db").stat().st_size
    full = run_crib(
        *ONE_GAME,
        input=AUTO,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert_refused(full, "the disk is full")
    finish_and_compare(crib, home, undisturbed)


def obey_permissions():
    if os.geteuid() == 0:
        drop_capability, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0) == 0


@pytest.mark.exhaustive
def test_a_read_only_folder(crib, home, undisturbed):
    crib(*ONE_GAME, input="auto\n" * 3)
    home.chmod(0o555)
    refused = run_crib(*ONE_GAME, input=AUTO, preexec_fn=obey_permissions)
    stats = run_crib("stats", preexec_fn=obey_permissions)
    inside = run_crib(*ONE_GAME, "--home", home / "new", preexec_fn=obey_permissions)
    home.chmod(0o755)
    assert_refused(refused, "read-only")
    assert_refused(inside, "Permission denied")
    assert stats.returncode == 0
    finish_and_compare(crib, home, undisturbed)


def overwrite(path):
    path.write_bytes(b"Dear diary, " * 1000)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:5000])


def cut_to_a_byte(path):
    path.write_bytes(b"S")


def lose_the_end(path):
    path.write_bytes(path.read_bytes()[:-1000])


def empty(path):
    path.write_bytes(b"")


def scribble(path):
    whole = path.read_bytes()
    path.write_bytes(whole[:4096] + b"\xaa" * (len(whole) - 4096))


def swap_for_a_strangers(path):
    path.unlink()
    rows(path, "CREATE TABLE recipes (name)")


def save_with_a_newer_crib(path):
    rows(path, "PRAGMA user_version = 999")


HARMS = [
    *((harm, "damaged") for harm in (overwrite, cut_short, cut_to_a_byte, scribble)),
    (lose_the_end, "cut short"),
    (empty, "it is empty"),
    (swap_for_a_strangers, "not a Crib"),
    (save_with_a_newer_crib, "newer Crib"),
]


@pytest.mark.parametrize(("harm", "cause"), HARMS)
def test_a_harmed_play_history_is_left_alone(harm, cause, crib, home, undisturbed):
    path = shutil.copytree(undisturbed, home) / "playhistory.db"
    harm(path)
    before = path.read_bytes()
    assert_refused(run_crib(*ONE_GAME, input=AUTO), cause)
    status, _, err = crib("stats")
    assert (status, cause in err) == (2, True)
    assert path.read_bytes() == before


@pytest.mark.parametrize(("harm", "cause"), HARMS)
def test_a_harmed_card_history_does_not_cost_the_career(harm, cause, crib, home, undisturbed):
    path = shutil.copytree(undisturbed, home) / "cardhistory.db"
    harm(path)
    before = path.read_bytes()
    done = crib(*ONE_GAME, input=AUTO)
    assert done.status == 0
    assert cause in " ".join(done.out.split())
    assert games_in_career(crib) == 2
    assert path.read_bytes() == before


def test_an_empty_file_points_to_its_backup(crib, home, undisturbed, tmp_path):
    shutil.copytree(undisturbed, home)
    crib("backup", tmp_path / "all.crib")
    crib("restore", tmp_path / "all.crib", "--yes")
    empty(home / "playhistory.db")
    assert f"a backup such as {next(home.glob('backups/*/playhistory.db'))}" in crib("stats").err


def test_an_old_sqlite_is_named_and_harms_nothing(crib, home, undisturbed, monkeypatch):
    shutil.copytree(undisturbed, home)
    crib("backup", backup := home.parent / "all.crib")
    before = sorted(home.iterdir())
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    for command in (["stats"], ["train", "--reset", "--yes"], ["restore", backup, "--yes"]):
        err = crib(*command).err
        assert "needs SQLite 3.37 or later" in err and "--managed-python" in err
    assert sorted(home.iterdir()) == before


def test_a_file_replaced_while_open_is_named(home):
    with open_home(home) as opened:
        shutil.copy(home / "playhistory.db", home / "synced").replace(home / "playhistory.db")
        with pytest.raises(StorageError, match="replaced or moved while Crib had it open"):
            sign_in(opened, "Ann")


def test_an_export_that_the_disk_takes_only_in_part_is_a_fault(home, undisturbed, tmp_path):
    shutil.copytree(undisturbed, home)
    with (tmp_path / "out").open("wb") as out:
        done = subprocess.run(
            [*CRIB, "export"],
            env={**os.environ, "PYTHONUNBUFFERED": "1"},
            stdout=out,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
            check=False,
        )
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_lessons_missed_are_caught_up(crib, home, undisturbed, tmp_path):
    home.mkdir()
    overwrite(home / "cardhistory.db")
    crib(*ONE_GAME, input=AUTO)
    (home / "cardhistory.db").unlink()
    crib(*ONE_GAME, input="")
    caught_up = learned(home)
    crib(*ONE_GAME, "--home", tmp_path / "unplayed", input="")
    assert len(caught_up) > len(learned(tmp_path / "unplayed"))
    crib(*ONE_GAME, input="")
    assert learned(home) == caught_up


def test_an_altered_move_is_named(crib, home):
    crib(*ONE_GAME, input="auto\n" * 5)
    rows(home / "playhistory.db", "UPDATE moves SET action = 'show 1' WHERE number = 3")
    assert_refused(run_crib(*ONE_GAME), "game 1 does not replay")


def test_a_closed_pipe_is_a_quiet_exit(crib, home, undisturbed):
    with start() as process:
        read_until(process, "Cut for")
        process.stdout.close()
        process.stdin.write(AUTO)
        process.stdin.close()
        assert process.stderr.read() == ""
    finish_and_compare(crib, home, undisturbed)
