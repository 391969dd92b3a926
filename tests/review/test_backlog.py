"""`crib review --all`."""

import json
import shutil
from contextlib import closing

import pytest

from crib.api.play import open_home
from crib.features.review import backlog
from crib.features.review.finding import games_waiting, story
from crib.storage.folder import PLAY_HISTORY
from crib.storage.schema import connect
from crib.table import cores
from crib.table.session import sign_in
from tests.review.games import careless, store

GAMES = 3


@pytest.fixture(autouse=True)
def career(home, monkeypatch):
    monkeypatch.setattr(backlog, "BATCH", 1)
    with open_home(home) as opened:
        for seed in range(GAMES):
            store(opened.db, careless(seed))


def findings(folder):
    with closing(connect(folder / PLAY_HISTORY)) as file:
        tables = "analyses", "errors", "occasions"
        return [sorted(file.execute(f"SELECT * FROM {table}")) for table in tables]


def test_several_cores_find_exactly_what_each_games_review_does(crib, home, tmp_path, monkeypatch):
    with open_home(shutil.copytree(home, tmp_path / "singly")) as opened:
        for number in range(1, GAMES + 1):
            story(sign_in(opened, "Ada"), number)
    monkeypatch.setattr(backlog, "FEWEST_TO_SHARE", 0)
    monkeypatch.setattr(cores, "usable_cores", lambda: 2)
    assert crib("review", "--all").out == "Analysed 3 games.\n"
    assert findings(home) == findings(tmp_path / "singly")
    assert all(findings(home))


def test_ctrl_c_keeps_what_is_done_and_the_next_run_goes_on(crib, monkeypatch):
    grade_game = backlog.grade_game

    def interrupted(game):
        if game.stored.id == 2:
            raise KeyboardInterrupt
        return grade_game(game)

    with monkeypatch.context() as patch:
        patch.setattr(backlog, "grade_game", interrupted)
        status, out, err = crib("review", "--all", "--json")
    assert (status, out) == (130, "")
    assert err.startswith("Stopped after 1 of 3 games.")
    assert json.loads(crib("review", "--all", "--json").out) == {"analysed": 2, "damaged": []}


def test_another_window_can_write_meanwhile_and_a_game_it_deletes_is_passed_over(crib, home):
    def delete_the_oldest(saved):
        if saved == 1:
            assert crib("games", "--delete", 1, "--yes").status == 0

    with open_home(home) as opened:
        waiting = games_waiting(sign_in(opened, "Ada"))
        assert backlog.analyse_on_cores(opened.db, waiting, delete_the_oldest) == []
    assert [row[0] for row in findings(home)[0]] == [2, 3]


def test_a_damaged_game_is_named_and_the_rest_are_analysed(crib, home):
    with closing(connect(home / PLAY_HISTORY)) as file:
        file.execute("UPDATE moves SET action = 'what' WHERE game = 2 AND number = 5")
    assert json.loads(crib("review", "--all", "--json").out) == {"analysed": 2, "damaged": [2]}
