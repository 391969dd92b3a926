"""Loading the engine, sharing it between threads, and what a fault in it costs."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from crib.api import play
from crib.core.cards import Card
from crib.core.facts import play_view, toss_view
from crib.core.game import Game
from crib.core.view import Phase
from crib.engine import EngineError, analysis
from crib.engine.analysis import Engine
from crib.engine.interface import QuestionKind
from crib.engine.tables import BOOK, SOLUTIONS, read
from crib.table.prompts import Answer, Ask
from crib.table.session import sign_in
from tests import windows
from tests.support import cards, run_crib
from tests.windows import way

TOSS = toss_view(dealer=True, scores=(0, 0), hand=cards("5H 7H JD QD QS KD"))
LEAD = play_view(
    dealer=False,
    scores=(0, 0),
    plays=(),
    hand=cards("AC 4D 9H KS"),
    discards=cards("2C QD"),
    starter=Card("JS"),
)

traps = pytest.mark.skipif(
    "CRIB_NATIVE_ENGINE" in os.environ, reason="a native trap ends the process"
)


@pytest.mark.exhaustive
def test_only_the_tables_need_numpy_and_numba(tmp_path):
    for name in ("numba", "numpy"):
        (tmp_path / f"{name}.py").write_text(f"raise ModuleNotFoundError(name={name!r})")
    env = {"PYTHONPATH": str(tmp_path), "CRIB_CACHE": str(tmp_path / "cache")}
    game = ("play", "--opponent", "expert", "--player", "Ada", "--table", "short", "--games", 1)
    assert "Career for Ada against expert" in run_crib(*game, input="auto\n" * 500, env=env).stdout
    assert not (tmp_path / "cache").exists()
    refused = run_crib("tables", tmp_path, env=env)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "pip install 'crib-cribbage[tables]'" in refused.stderr


@pytest.mark.parametrize("command", ["score 5h5s5cjd5d", "stats", "--help"])
def test_light_commands_do_without_the_engine(command):
    done = run_crib(*command.split(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "crib.cli" in done.stderr
    assert "wasmtime" not in done.stderr


def test_the_book_is_read_once_and_only_when_it_is_needed(engine):
    reads = []
    fresh = Engine(engine.tables, lambda: reads.append(1) or read(BOOK))
    assert (fresh.tosses(TOSS), reads) == (engine.tosses(TOSS), [])
    late = TOSS._replace(scores=(112, 117))
    assert fresh.tosses(late) == engine.tosses(late)
    assert fresh.but().plays(LEAD) == fresh.plays(LEAD) == engine.plays(LEAD)
    assert reads == [1]


def test_the_last_holes_are_read_once_and_only_there(engine):
    reads = []
    fresh = Engine(engine.tables, None, lambda: reads.append(1) or read(SOLUTIONS))
    fresh.tosses(TOSS._replace(scores=(115, 120)))
    fresh.plays(LEAD)
    assert reads == []
    late = TOSS._replace(scores=(116, 120))
    assert fresh.tosses(late) == fresh.tosses(late) == engine.tosses(late)
    assert reads == [1]


def test_a_damaged_book_is_named(tmp_path):
    (tmp_path / "book.xz").write_bytes(BOOK.read_bytes()[:1000])
    with pytest.raises(EngineError, match=r"book\.xz cannot be read"):
        read(tmp_path / "book.xz")


def test_threads_get_the_answers_that_one_would(engine):
    played = engine.self_play(Game.new(dealer=0), seed=1, until=Phase.OVER)
    views = [view for view, _ in islice(played, 40)]
    asked = [(each, view) for view in views for each in (engine, engine.against_a_stranger())]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda pair: pair[0].options(pair[1]), asked))
    assert together == [each.options(view) for each, view in asked]


@traps
def test_a_spare_answers_while_the_first_instance_is_busy(engine):
    reading, answered = threading.Event(), threading.Event()

    def read_book():
        reading.set()
        assert answered.wait(30)
        return read(BOOK)

    shared = Engine(engine.tables, read_book)
    shared.machine.add_spare()
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(shared.plays, LEAD)
        assert reading.wait(30)
        assert shared.tosses(TOSS) == engine.tosses(TOSS)
        answered.set()
        assert slow.result() == engine.plays(LEAD)


@traps
@pytest.mark.parametrize(
    "kind", [QuestionKind.PLAYS_WORTH, QuestionKind.FIT, QuestionKind.LOAD_TABLES]
)
def test_a_trap_is_an_error_and_the_next_answer_is_right(engine, kind):
    before = engine.plays(LEAD)
    with pytest.raises(EngineError, match="the engine failed"):
        engine.machine.ask(kind, b"\xff" * 40)
    assert engine.plays(LEAD) == before


@traps
def test_a_trap_loses_no_game(home, monkeypatch):
    with play.open_home(home, seed=1) as opened:
        window = play.sit_down(sign_in(opened, "Ada"), way(opponent="expert"))
        windows.until(window, Ask.PLAY)
        card, saved = Answer(window.prompt().playable[:1]), len(window.table.moves)
        with monkeypatch.context() as broken:
            broken.setattr(analysis, "question", lambda *_, **__: b"nonsense")
            with pytest.raises(EngineError):
                play.answer(window, card)
        assert len(window.table.moves) == saved
        play.answer(window, card)
        assert len(window.table.moves) > saved
