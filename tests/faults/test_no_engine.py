"""A computer on which wasmtime cannot load its library."""

import io
import json
import sys

import pytest
from starlette.testclient import TestClient

from crib.api.play import open_home
from crib.engine import NoEngineError, loading
from crib.table.prompts import Ask
from crib.table.session import sign_in
from crib.table.settings import OPPONENT, PACE, TUTOR
from crib.web.app import create_app
from tests.tui.seat import advance, run_async, sit

CAUSE = "wasmtime does not load"


@pytest.fixture(autouse=True)
def no_library(tmp_path, monkeypatch):
    """Put in place a wasmtime that fails as it does in a 32-bit Python."""
    (tmp_path / "wasmtime.py").write_text("raise RuntimeError('only works on 64-bit platforms')")
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("in_wasmtime", "machine", "analysis", "profile", "sampler", "fitting"):
        monkeypatch.delitem(sys.modules, f"crib.engine.{name}", raising=False)
    monkeypatch.delitem(sys.modules, "wasmtime", raising=False)
    monkeypatch.setattr(loading, "_shipped", loading._shipped.__wrapped__)


@pytest.fixture
def play(crib, monkeypatch):
    def run(typed, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status, out, err = crib("play", "--player", "Ada", "--seed", 1, *options)
        return status, " ".join((out + err).split())

    return run


def remember(home, choices):
    with open_home(home) as opened:
        sign_in(opened, "Ada").settings.remember(choices)


def test_a_game_is_played_without_its_hint_and_joins_the_career(play, crib):
    status, said = play("\n" * 3 + "hint\n" + "auto\n" * 300, "--opponent", "club", "--games", 1)
    assert (status, said.count(CAUSE)) == (0, 1)
    assert "Club" in crib("stats").out
    assert crib("review") == (2, "", f"crib: {NoEngineError()}\n")


def test_the_expert_is_refused_before_a_game_is_stored(play, crib):
    status, said = play("", "--opponent", "expert")
    assert (status, said.count(CAUSE)) == (2, 1)
    assert json.loads(crib("games", "--json").out) == {"games": []}


def test_a_remembered_expert_gives_way(play, home):
    remember(home, {OPPONENT: "expert"})
    status, said = play("")
    assert (status, said.count(CAUSE)) == (0, 1)
    assert "Classic" in said


def test_the_tutor_says_so_and_lets_the_move_be_made(play, home):
    remember(home, {OPPONENT: "club", TUTOR: "on"})
    status, said = play("\n" * 3 + "AD QD\n" + "\n" * 2 + "3H\n")
    assert (status, said.count(CAUSE)) == (0, 1)
    assert "You play 3H" in said


@run_async
async def test_the_full_screen_gives_the_whole_sentence_for_a_hint(home):
    remember(home, {OPPONENT: "club", PACE: "instant"})
    with open_home(home, seed=1) as opened:
        advance(ada := sign_in(opened, "Ada"), Ask.TOSS).table.mark_assisted()
        async with sit(ada) as seat:
            await seat.see("Choose two cards")
            await seat.press("h")
            await seat.see("The expert and the coach")
            assert "opponents." in seat.text


def test_the_page_gives_the_sentence_for_a_hint(home):
    remember(home, {OPPONENT: "club"})
    with open_home(home, seed=1) as opened:
        game = advance(sign_in(opened, "Ada"), Ask.TOSS).number
        with TestClient(create_app(opened), "http://127.0.0.1:8121") as client:
            version = client.get("/api/table").json()["version"]
            answer = client.post("/api/table/hint", json={"game": game, "version": version})
    assert (answer.status_code, answer.json()) == (400, {"error": NoEngineError().sentence})
