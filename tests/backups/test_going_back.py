"""`crib undo`, safety copies, and what the page and other windows are told."""

import io
import json

import pytest
from starlette.testclient import TestClient

from crib.api.play import open_home
from crib.features.backups.restoring import restore
from crib.table.prompts import Ask
from crib.web.app import create_app
from tests import windows
from tests.backups.test_backups import rows
from tests.plain.conftest import Typist
from tests.web.history import add_games
from tests.web.playing import answer_until, last_seen, sit


@pytest.fixture
def page(home):
    with open_home(home, seed=1) as opened:
        yield TestClient(create_app(opened), "http://127.0.0.1")


def typing(monkeypatch, answer):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(answer)))


def test_undo_says_what_it_will_do_and_asks(crib, home, monkeypatch):
    add_games(home, 1)
    crib("games", "--delete", 1, "--yes")
    typing(monkeypatch, b"no\n")
    assert "Game 1 is deleted.\nUndoing it brings back 1 game.\nUndo this?" in crib("undo").out
    assert json.loads(crib("games", "--json").out)["games"] == []


@pytest.mark.parametrize(
    "slip", ["games --delete 1", "players --remove Bea", "players --rename Bea Cy"]
)
def test_a_correction_is_undone_without_a_copy_of_the_files(crib, backup, tmp_path, slip):
    phone = "--home", tmp_path / "phone"
    shown = [("export", "--all"), ("stats", "--json", "--player", "Bea"), ("players",)]
    before = [crib(*command, *phone).out for command in shown]
    assert crib(*slip.split(), "--yes", *phone).status == crib("undo", "--yes", *phone).status == 0
    assert [crib(*command, *phone).out for command in shown] == before
    assert not (tmp_path / "phone/backups").exists()


def test_any_listed_change_can_be_undone_or_made_final(crib, home):
    add_games(home, 1, 2)
    for game in (1, 2):
        crib("games", "--delete", game, "--yes")
    second, first = json.loads(crib("undo", "--list", "--json").out)["changes"]
    crib("undo", first["change"], "--yes")
    crib("undo", second["change"], "--forget", "--yes")
    assert [game["game"] for game in json.loads(crib("games", "--json").out)["games"]] == [1]
    assert "no change to undo" in crib("undo").err


def test_the_page_lists_and_undoes(home, page):
    add_games(home, 1)
    change = page.post("/api/games/delete", json={"game": 1, "agreed": True}).json()["change"]
    (listed,) = page.get("/api/changes").json()["changes"]
    assert (listed["change"], listed["label"]) == (change, "Game 1 is deleted.")
    assert page.post("/api/changes/undo", json={"change": change}).json()["question"]
    page.post("/api/changes/undo", json={"change": change, "agreed": True})
    assert len(page.get("/api/games").json()["games"]) == 1


def test_a_remark_alone_is_worth_a_safety_copy_that_restores(crib, backup, tmp_path):
    assert crib("remarks", "add", "twenty-nine", "Mind how you go.").status == 0
    crib("restore", backup, "--yes")
    (copy,) = json.loads(crib("backup", "--list", "--json").out)["copies"]
    crib("backup", file := tmp_path / "kept.crib", "--kept", copy["name"])
    crib("restore", file, "--yes")
    assert "Mind how you go." in crib("remarks", "list").out


def test_a_safety_copy_is_deleted_only_once_agreed(home, backup, page):
    add_games(home, 3)
    page.post("/api/restore", content=backup.read_bytes())
    (kept,) = page.get("/api/backups").json()["kept"]
    assert page.post("/api/backups/delete", json={"name": kept["name"]}).json()["question"]
    assert page.post("/api/backups/delete", json={"name": "..", "agreed": True}).status_code == 400
    assert page.get("/api/backups").json()["kept"] == [kept]
    page.post("/api/backups/delete", json={"name": kept["name"], "agreed": True})
    assert list((home / "backups").iterdir()) == []


def test_another_tab_is_told_of_a_restore_and_shown_no_other_game(crib, backup, page):
    view = sit(page, name="Bea", opponent="novice")
    crib("restore", backup, "--yes")
    look = page.get(f"/api/table?game={view['game']}&version={view['version']}")
    move = page.post("/api/table/answer", json=last_seen(view))
    for refused in (look, move):
        assert (refused.status_code, "backup was restored" in refused.text) == (409, True)
    fresh = page.get("/api/table").json()
    assert page.get(f"/api/table?game=3&version={fresh['version']}").status_code == 200


def test_the_page_knows_how_much_has_been_played_since_a_backup(home, page):
    def at_risk():
        found = page.get("/api/backups").json()
        return found["last"] is not None, found["games_since"]

    add_games(home, 1, 2)
    assert at_risk() == (False, 2)
    page.get("/api/backup")
    assert at_risk() == (True, 0)
    view = answer_until(page, sit(page, name="Ann", opponent="novice"), "play")
    page.post("/api/table/abandon", json=last_seen(view))
    assert at_risk() == (True, 1)


def test_plain_text_is_told_of_a_restore(crib, home, backup, monkeypatch):
    def script():
        restore(home, backup.read_bytes(), agreed=True)
        yield "auto"

    monkeypatch.setattr("sys.stdin", Typist(script()))
    done = crib("play", "--plain", "--player", "Bea", "--opponent", "novice")
    assert "a backup was restored in another window" in done.err


def test_deletions_undone_in_any_order_leave_the_scouting_as_it_was(crib, backup, tmp_path):
    with open_home(phone := tmp_path / "phone", seed=6) as opened:
        window = windows.sit(opened, "Bea", resume=3)
        windows.until(window, Ask.OVER)
        window = windows.sit(opened, "Bea")
        windows.until(window, lambda _: window.table.game.deal_number == 2)
    before = rows(phone / "cardhistory.db", "scouted")
    for line in ("games --delete 4", "games --delete 3", "undo 1", "undo 2"):
        assert crib(*line.split(), "--yes", "--home", phone).status == 0
    assert rows(phone / "cardhistory.db", "scouted") == before != []
