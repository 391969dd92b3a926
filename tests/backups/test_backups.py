import io
import json
import random
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from crib.api.hosting import open_hall
from crib.api.play import open_home
from crib.storage.moves import BackupRestoredError
from crib.table.prompts import Answer, Ask
from crib.web.app import create_app
from crib.web.hosting import Hosting
from tests import windows
from tests.web.history import add_games
from tests.web.playing import answer_until, sit

RELEASED = Path(__file__).parents[1] / "release/folders"
PLAYS, CARDS = "playhistory.db", "cardhistory.db"


def zipped(**files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def rows(path, table):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT * FROM {table}").fetchall()


def names(crib):
    return [each["name"] for each in json.loads(crib("players", "--json").out)["players"]]


def test_everything_moves_and_what_it_replaces_is_kept(crib, home, backup, tmp_path):
    add_games(home, 3)
    done = json.loads(crib("restore", backup, "--yes", "--json").out)
    for command in (("export", "--all"), ("stats", "--json")):
        assert crib(*command).out == crib(*command, "--home", tmp_path / "phone").out != ""
    assert rows(home / CARDS, "situations") == rows(tmp_path / "phone" / CARDS, "situations") != []
    assert "Ann: 1 game" in crib("players", "--home", done["backup"]).out
    with open_home(home) as opened:
        assert windows.until(windows.sit(opened, "Bea"), Ask.OVER).frames[-1].result


def test_it_asks_first_and_says_what_would_go(crib, home, backup, monkeypatch):
    add_games(home, 3)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"no\n")))
    said = crib("restore", backup).out
    assert "has 3 games of Bea’s" in said
    assert "here: 1 game of Ann’s" in said
    assert names(crib) == ["Ann"]


@pytest.fixture
def question(crib, backup, monkeypatch):
    """Restores the backup, and gives a function for what restoring it again would ask."""

    def ask():
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"no\n")))
        return crib("restore", backup).out

    crib("restore", backup, "--yes")
    return ask


def test_it_warns_of_play_that_a_backup_of_the_same_games_lacks(home, question):
    assert "You would lose" not in question()
    with open_home(home) as opened:
        window = windows.sit(opened, "Bea")
        windows.until(window, lambda _: window.table.game.deal_number == 3)
    assert "lacks: later play or a correction in 1 game" in question()
    add_games(home, 3)
    assert "lacks: 1 game of Ann’s" in question()


@pytest.mark.parametrize(
    ("done", "words"),
    [
        (("remarks", "add", "twenty-nine", "Well!"), "lacks: 1 remark"),
        (("players", "--rename", "Bea", "Cy"), "the details of 1 player"),
        (("games", "--delete", 1, "--yes"), "no longer undo 1 earlier change"),
    ],
)
def test_it_names_what_else_would_go(crib, question, done, words):
    assert crib(*done).status == 0
    assert words in question()


def test_it_warns_of_a_game_that_went_differently(crib, home, backup, tmp_path, question):
    for folder, card in ((home, 0), (tmp_path / "phone", -1)):
        with open_home(folder) as opened:
            window = windows.sit(opened, "Bea")
            playable = windows.until(window, Ask.PLAY).prompt.playable
            window.answer(Answer((playable[card],)))
    backup.unlink()
    crib("backup", backup, "--home", tmp_path / "phone")
    assert "1 game that went differently here" in question()


def test_the_question_counts_the_games_that_would_go_without_replaying_them(home, question):
    add_games(home, 3)
    with closing(sqlite3.connect(home / PLAYS)) as db, db:
        db.execute("UPDATE moves SET action = 'nonsense' WHERE game = 4")
    assert "You would lose what the backup lacks: 1 game of Ann’s" in question()


def test_a_damaged_game_here_does_not_stop_the_question(home, question):
    add_games(home, 3)
    with closing(sqlite3.connect(home / PLAYS)) as db, db:
        db.execute("UPDATE games SET started = 'nonsense' WHERE id = 4")
    assert "cannot tell what you would lose" in question()


def test_it_mends_a_damaged_folder(crib, home, backup):
    home.mkdir()
    for name in (PLAYS, CARDS):
        (home / name).write_text("nonsense")
    kept = json.loads(crib("restore", backup, "--yes", "--json").out)["backup"]
    assert (names(crib), Path(kept, PLAYS).read_text()) == (["Bea"], "nonsense")


def test_a_zip_of_the_releases_folder_will_do(crib, tmp_path):
    folder = shutil.copytree(RELEASED / "career", tmp_path / "old/crib-cribbage")
    shutil.copytree(RELEASED / "matches", folder / "backups/earlier")
    file = shutil.make_archive(tmp_path / "old", "zip", folder.parent)
    assert crib("restore", file, "--yes").status == 0
    assert crib("export", "--all").out == crib("export", "--all", "--home", folder).out != ""


def test_games_are_restored_without_a_damaged_card_history(crib, backup, tmp_path):
    backup.write_bytes(zipped(**{PLAYS: (tmp_path / "phone" / PLAYS).read_bytes(), CARDS: "x"}))
    assert (crib("restore", backup, "--yes").status, names(crib)) == (0, ["Bea"])


def altered(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)
    return zipped(**{PLAYS: path.read_bytes()})


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda whole, _: b"", "not a backup"),
        (lambda whole, _: b"Crib record: 1\n", "import it under Past games"),
        (lambda whole, _: whole[:-40], "cut short"),
        (lambda whole, _: whole[:200] + bytes(50) + whole[250:], "damaged"),
        (lambda whole, _: zipped(photo="x"), "has no playhistory.db"),
        (lambda whole, db: zipped(**{PLAYS: db.read_bytes()[:5000]}), "damaged"),
        (lambda whole, db: altered(db, "PRAGMA user_version = 99"), "newer Crib"),
        (lambda whole, db: altered(db, "CREATE VIEW odd AS SELECT 1"), "damaged"),
    ],
)
def test_what_is_unfit_is_named_and_changes_nothing(crib, home, backup, tmp_path, spoil, words):
    add_games(home, 3)
    before = (home / PLAYS).read_bytes()
    backup.write_bytes(spoil(backup.read_bytes(), tmp_path / "phone" / PLAYS))
    refused = crib("restore", backup, "--yes")
    assert (refused.status, refused.err.count("\n")) == (2, 1)
    assert words in refused.err
    assert (home / PLAYS).read_bytes() == before


@pytest.mark.exhaustive
def test_any_spoilt_byte_is_refused_or_harmless(crib, backup):
    whole, dice = backup.read_bytes(), random.Random(1)
    for _ in range(60):
        spoilt = bytearray(whole)
        spoilt[dice.randrange(-160, 50)] = dice.randrange(256)  # The headers, at both ends.
        backup.write_bytes(spoilt)
        done = crib("restore", backup, "--yes")
        assert "nothing was changed" in done.err or names(crib) == ["Bea"]


def test_a_backup_overwrites_nothing_and_needs_something_to_hold(crib, home, backup, tmp_path):
    assert "nothing to back up" in crib("backup", tmp_path / "new.crib").err
    add_games(home, 3)
    assert "already exists" in crib("backup", backup).err
    assert Path(json.loads(crib("backup", tmp_path, "--json").out)["file"]).stat().st_size > 1000


def test_an_open_window_cannot_move_on_a_game_that_was_replaced(crib, home, backup, tmp_path):
    crib("restore", backup, "--yes")
    with open_home(home) as opened:
        window = windows.sit(opened, "Bea")
        windows.until(window, Ask.PLAY)
        card = window.prompt().playable[:1]
        crib("restore", backup, "--yes")
        with pytest.raises(BackupRestoredError):
            window.answer(Answer(card))
        with pytest.raises(BackupRestoredError):
            window.look()
        assert windows.step(windows.sit(opened, "Bea")).moved


def test_the_page_restores_and_undoes_it(home, backup):
    with open_home(home, seed=1) as opened:
        client = TestClient(create_app(opened), "http://127.0.0.1")
        first = answer_until(client, sit(client, name="Ann", opponent="expert"), "play")
        client.post("/api/restore", content=backup.read_bytes())
        assert answer_until(client, client.get("/api/table").json(), "play")["game"] == 3
        assert client.get("/api/backup?kept=..").status_code == 400
        (kept,) = client.get("/api/backups").json()["kept"]
        client.post("/api/restore", content=client.get(f"/api/backup?kept={kept['name']}").content)
        assert client.get("/api/table").json()["prompt"] == first["prompt"]


def test_a_table_by_link_is_not_left_to_hide_a_restored_game(crib, home, backup):
    with open_home(home) as opened, open_hall(home, owner=opened) as hall:
        app = create_app(opened, key="k", hosting=Hosting(hall))
        TestClient(app, "http://127.0.0.1").post("/api/tables?key=k", json={"name": "Ann"})
    assert "renumbered 1 game," in crib("restore", backup, "--yes").out
    with open_home(home) as opened, open_hall(home, owner=opened) as hall:
        client = TestClient(create_app(opened, key="k", hosting=Hosting(hall)), "http://127.0.0.1")
        assert [each["game"] for each in client.get("/api/tables?key=k").json()["tables"]] == [1]
        games = client.get("/api/games?key=k").json()["games"]
        assert [each["game"] for each in games] == [4, 3, 2]
        assert client.get("/api/export?game=4&key=k").status_code == 200
