"""Starting the engine, in real processes."""

import json
import shutil
import subprocess
import sys

import pytest

from crib.core.cards import Card
from crib.core.facts import play_view, toss_view
from crib.engine import EngineUnavailableError
from tests.support import cards, run_crib, without_numba

AGAINST_THE_EXPERT = ("play", "--opponent", "expert", "--player", "Ada", "--seed", 7, "--games", 1)
AUTO = "auto\n" * 500


def test_an_unwritable_cache_costs_only_time_and_the_wait_is_explained(tmp_path):
    (tmp_path / "file").touch()
    done = run_crib(*AGAINST_THE_EXPERT, input=AUTO, env={"CRIB_CACHE": str(tmp_path / "file")})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.index("You are dealt") < done.stdout.index("The expert is getting ready")
    assert "Career for Ada against expert" in done.stdout


@pytest.mark.exhaustive
def test_a_damaged_cache_costs_only_time(engine, tmp_path):
    from crib.engine.jit import cache_folder

    copy = shutil.copytree(cache_folder(), tmp_path / cache_folder().name)
    for file in copy.rglob("*.nbc"):
        file.write_bytes(b"torn")
    done = run_crib(*AGAINST_THE_EXPERT, input=AUTO, env={"CRIB_CACHE": str(tmp_path)})
    assert "Career for Ada against expert" in done.stdout
    assert not copy.exists()


def test_leaving_during_the_first_compile_is_clean(tmp_path):
    done = run_crib(*AGAINST_THE_EXPERT, input="auto\n", env={"CRIB_CACHE": str(tmp_path)})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("Run crib again to go on.\n")


def test_a_later_run_compiles_nothing(engine):
    count = (
        "from numba.core import event; from crib.engine import loading\n"
        "with event.install_recorder('numba:compile') as compiled: loading.engine()\n"
        "print(len(compiled.buffer))"
    )
    assert subprocess.check_output([sys.executable, "-c", count], text=True) == "0\n"


def test_without_numba_the_expert_says_why_and_the_game_goes_on(tmp_path, crib):
    env = without_numba(tmp_path)
    done = run_crib(*AGAINST_THE_EXPERT, input=AUTO, env=env)
    assert "no build for this processor" in " ".join(done.stdout.split())
    assert list(json.loads(crib("stats", "--json").out)["opponents"]) == ["club"]
    refused = run_crib("match", "expert", "club", "--games", 2, env=env)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "needs Numba" in refused.stderr


@pytest.mark.parametrize("command", ["score 5h5s5cjd5d", "stats", "--help"])
def test_light_commands_never_import_numba(command):
    done = run_crib(*command.split(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0
    assert "crib.cli" in done.stderr
    assert "numba" not in done.stderr
    assert "numpy" not in done.stderr


def test_the_book_is_read_once_and_only_for_the_play(engine):
    from crib.engine.analysis import Engine
    from crib.engine.book import Book

    reads = []
    fresh = Engine(engine.tables, lambda: reads.append(1) or Book.load())
    toss = toss_view(dealer=True, scores=(0, 0), hand=cards("5H 7H JD QD QS KD"))
    assert (fresh.tosses(toss), reads) == (engine.tosses(toss), [])
    facts = {"hand": cards("AC 4D 9H KS"), "discards": cards("2C QD"), "starter": Card("JS")}
    lead = play_view(dealer=False, scores=(0, 0), plays=(), **facts)
    assert fresh.but().plays(lead) == fresh.plays(lead) == engine.plays(lead)
    assert reads == [1]


def test_a_toss_near_the_end_is_the_same_whether_or_not_the_book_was_open(engine):
    from crib.engine.analysis import Engine
    from crib.engine.book import Book

    toss = toss_view(dealer=True, scores=(118, 117), hand=cards("AH 3H 5D 8D QS KD"))
    assert Engine(engine.tables, Book.load).tosses(toss) == engine.tosses(toss)


def test_a_damaged_book_is_named(tmp_path):
    from crib.engine.book import SHIPPED, Book

    (tmp_path / "book.xz").write_bytes(SHIPPED.read_bytes()[:1000])
    with pytest.raises(EngineUnavailableError, match=r"book\.xz, cannot be read"):
        Book.load(tmp_path / "book.xz")
