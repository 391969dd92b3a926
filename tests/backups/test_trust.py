"""Backups are whole or absent, private, honest about what they lack, and wary of strangers."""

import io
import json
import os
import resource
import shutil
import signal
import sqlite3
import stat
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from starlette.testclient import TestClient

from crib.api.hosting import open_hall
from crib.api.play import open_home
from crib.features.backups.packing import UnfitBackupError, unpacked
from crib.storage import replacing
from crib.web.app import create_app
from crib.web.hosting import Hosting
from tests.backups.test_backups import CARDS, PLAYS, RELEASED, names, rows, zipped
from tests.web.history import add_games
from tests.web.playing import sit

PAGE = 4096
KILLED_AT = """
import os, signal, sys
from importlib import import_module
from crib.cli.main import main
module, name = import_module(sys.argv[1]), sys.argv[2]
setattr(module, name, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
main(sys.argv[3:])
"""


def killed_at(module, function, *arguments):
    command = [sys.executable, "-c", KILLED_AT, module, function, *map(str, arguments)]
    assert subprocess.run(command, check=False).returncode == -signal.SIGKILL


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def numbers(crib, *more):
    return [game["game"] for game in json.loads(crib("games", "--json", *more).out)["games"]]


def overwrite_a_page_of_moves(path):
    data = bytearray(path.read_bytes())
    pages = [at for at in range(0, len(data), PAGE) if data[at : at + PAGE].count(b"play ") > 50]
    at = pages[len(pages) // 2]
    data[at : at + PAGE] = b"\xaa" * PAGE
    path.write_bytes(data)


def test_a_damaged_page_is_told_of_and_the_other_games_are_saved(crib, home, tmp_path):
    add_games(home, *range(1, 11))
    overwrite_a_page_of_moves(home / PLAYS)
    exported = crib("export", "--all")
    done = crib("backup", file := tmp_path / "left.crib")
    assert (done.status, "damaged" in done.err, "Everything" in done.out) == (2, True, False)
    assert crib("restore", file, "--yes").status == 0
    lost = set(range(1, 11)) - set(numbers(crib))
    assert 1 <= len(lost) <= 3
    assert all(str(number) in done.err for number in lost)
    _, _, saved = crib("export", "--all").out.partition(" games.\n")  # It counts those left out.
    assert saved and saved in exported.out


@pytest.mark.parametrize("table", ["people", "summaries"])
def test_games_outlast_damage_to_their_people_or_summaries(crib, home, tmp_path, table):
    add_games(home, 1, 2)
    (page,) = [row[3] for row in rows(home / PLAYS, "sqlite_master") if row[1] == table]
    with (home / PLAYS).open("rb+") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))
    assert "Every game could still be read" in crib("backup", left := tmp_path / "left.crib").err
    assert "Restored 2 games" in crib("restore", left, "--yes").out
    assert len({row[4] for row in rows(home / PLAYS, "summaries")}) == 2


def test_the_page_gives_a_damaged_backup_only_as_a_rescue(home):
    add_games(home, *range(1, 6))
    overwrite_a_page_of_moves(home / PLAYS)
    with open_home(home) as opened:
        client = TestClient(create_app(opened), "http://127.0.0.1")
        assert "could not be read" in client.get("/api/backup").json()["error"]
        assert client.get("/api/backup?rescue=true").content.startswith(b"PK")


def test_a_file_that_is_cut_short_still_gives_its_first_games(crib, home, tmp_path):
    add_games(home, *range(1, 11))
    os.truncate(home / PLAYS, (home / PLAYS).stat().st_size - PAGE)
    assert "damaged" in crib("backup", file := tmp_path / "left.crib").err
    assert crib("restore", file, "--yes").status == 0
    assert 1 in numbers(crib)


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE moves SET action = 'nonsense' WHERE game = 2 AND number = 9",
        "UPDATE games SET started = 'never' WHERE id = 2",
    ],
)
def test_an_export_names_a_damaged_game_and_gives_the_rest(crib, home, tmp_path, harm):
    add_games(home, 1, 2, 3)
    run_sql(home / PLAYS, harm)
    done = crib("export", "--all")
    assert (done.status, "game 2 is damaged" in done.err) == (2, True)
    (file := tmp_path / "rest.txt").write_text(done.out)
    assert json.loads(crib("import", file, "--json", "--home", tmp_path / "b").out)["added"] == [
        1,
        2,
    ]


def test_a_disk_with_room_for_only_one_file_restores_neither(
    crib, home, backup, tmp_path, monkeypatch
):
    add_games(home, 3)
    lessons = "SELECT value + 1e9, 1, 1, 1 FROM json_each(?)"
    with closing(sqlite3.connect(tmp_path / "phone" / CARDS)) as db, db:
        db.execute(f"INSERT INTO situations {lessons}", [json.dumps(list(range(80_000)))])
    crib("backup", large := tmp_path / "large.crib", "--home", tmp_path / "phone")
    limits, note_restore = resource.getrlimit(resource.RLIMIT_FSIZE), replacing.note_restore

    def fill_the_disk(*arguments):
        note_restore(*arguments)
        resource.setrlimit(resource.RLIMIT_FSIZE, (800_000, limits[1]))

    monkeypatch.setattr(replacing, "note_restore", fill_the_disk)
    try:
        done = crib("restore", large, "--yes")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (done.status, "the disk is full" in done.err) == (2, True)
    assert (names(crib), rows(home / CARDS, "situations")) == (["Ann"], [])
    assert list((home / "backups").iterdir()) == []


def test_a_restore_that_is_killed_changes_neither_file(crib, home, backup):
    add_games(home, 3)
    killed_at("crib.storage.replacing", "note_restore", "restore", backup, "--yes")
    assert (names(crib), rows(home / CARDS, "situations")) == (["Ann"], [])


def test_a_safety_copy_that_is_killed_is_never_offered(crib, home, backup):
    add_games(home, 3)
    killed_at("crib.storage.backup", "whole_file", "restore", backup, "--yes")
    assert crib("backup", "--list").out == "There are no safety copies.\n"
    crib("restore", backup, "--yes")
    assert len(list((home / "backups").iterdir())) == 1


def test_a_migration_that_is_killed_leaves_no_half_copy(crib, home):
    shutil.copytree(RELEASED / "career", home)
    killed_at("crib.storage.folder", "move_into_place", "games")
    assert list(home.glob("*.v*.db")) == []
    assert crib("games").status == 0
    assert [file.name for file in home.glob("playhistory.v*")] == ["playhistory.v1.db"]


def test_a_backup_that_the_disk_refuses_leaves_no_file(crib, home, tmp_path, monkeypatch):
    def half(path, content):
        with path.open("wb") as file:
            file.write(content[:100])
        raise OSError(28, "No space left on device")

    add_games(home, 3)
    (out := tmp_path / "out").mkdir()
    monkeypatch.setattr("pathlib.Path.write_bytes", half)
    assert "No space left" in crib("backup", out).err
    assert (list(out.iterdir()), rows(home / PLAYS, "last_backup")) == ([], [])


def test_a_backup_says_that_a_hosts_guests_are_left_out(crib, home, tmp_path):
    open_hall(home).close()
    assert "crib host --backup" in crib("backup", tmp_path).err
    add_games(home, 3)
    said = crib("backup", tmp_path).out
    assert ("crib host --backup" in said, "Everything" in said) == (True, False)


def test_damaged_lzma_is_refused_in_words(crib, backup, tmp_path):
    with zipfile.ZipFile(backup, "w", zipfile.ZIP_LZMA) as archive:
        archive.write(tmp_path / "phone" / PLAYS, PLAYS)
    assert crib("restore", backup, "--yes").status == 0
    whole = backup.read_bytes()
    backup.write_bytes(whole[:80] + b"\xff" * 50 + whole[130:])
    assert "that backup is damaged" in crib("restore", backup, "--yes").err


def test_an_escape_character_in_a_name_is_refused(crib, backup, tmp_path):
    run_sql(
        path := tmp_path / "phone" / PLAYS,
        "UPDATE seats SET name = char(27) || '[2J' WHERE name NOTNULL",
    )
    backup.write_bytes(zipped(**{PLAYS: path.read_bytes()}))
    assert "a name or a remark in it cannot be shown" in crib("restore", backup, "--yes").err


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"


@pytest.mark.parametrize(
    "trap",
    [
        f"CREATE TRIGGER trap AFTER UPDATE ON games BEGIN {ENDLESS}; END",
        f"DROP TABLE open_matches; CREATE VIEW open_matches (uid) AS {ENDLESS}",
        "ALTER TABLE settings ADD COLUMN more TEXT",
    ],
)
def test_a_strangers_schema_is_refused_before_it_can_run(trap, tmp_path):
    run_sql(path := shutil.copy(RELEASED / "career" / PLAYS, tmp_path), trap)
    with open(path, "rb") as file:  # noqa: PTH123
        packed = zipped(**{PLAYS: file.read()})
    with pytest.raises(UnfitBackupError, match="damaged"), unpacked(packed):
        pass


def test_a_caller_can_lower_the_limit_of_size(backup):
    with (
        pytest.raises(UnfitBackupError, match="unpacks to more than"),
        unpacked(backup.read_bytes(), 10_000),
    ):
        pass


def test_nothing_of_a_deleted_game_travels_in_a_backup(crib, home, tmp_path):
    add_games(home, 1, 2)
    crib("games", "--delete", 1, "--yes")
    ((*_, old_moves),) = [row for row in rows(home / PLAYS, "changed_games") if row[1] == 1]
    crib("backup", file := tmp_path / "all.crib")
    with zipfile.ZipFile(io.BytesIO(file.read_bytes())) as archive:
        assert old_moves[-60:] not in archive.read(PLAYS)
    assert "Game 1 is deleted." in crib("undo", "--list").out


def open_to_others(folder):
    paths = [folder, *folder.rglob("*")]
    return [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]


def test_only_the_owner_can_read_what_crib_makes(crib, home, backup):
    add_games(home, 3)
    crib("restore", backup, "--yes")
    with open_hall(home) as hall, open_home(home) as opened, opened.db.transaction():
        sit(TestClient(create_app(None, hosting=Hosting(hall)), "http://127.0.0.1"), name="Bob")
        opened.db.query("DELETE FROM last_backup")
        assert (home / f"{PLAYS}-journal").exists()
        assert open_to_others(home) == open_to_others(backup) == []


@pytest.mark.parametrize(("old", "command"), [("household", "games"), ("hosted", "host --guests")])
def test_an_old_folder_is_closed_to_others(crib, home, old, command):
    shutil.copytree(RELEASED.parent / "9c94fb1" / old, home)
    assert open_to_others(home) != []
    assert crib(*command.split()).status == 0
    assert open_to_others(home) == []


def test_a_folder_that_everyone_shares_stays_open(home):
    home.mkdir()
    home.chmod(0o1777)
    add_games(home, 3)
    assert open_to_others(home) == [home]
