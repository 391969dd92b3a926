import gc
import io
import itertools
import random
import signal
from typing import NamedTuple

import pytest
from hypothesis import settings

from crib.cli.main import main
from crib.storage import database

settings.register_profile("crib", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("crib")

# A shell's background job ignores Ctrl-C, and so would the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# By default, a twentieth of the run goes on searching pytest's own objects for garbage.
gc.set_threshold(20_000, 20, 20)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty data folder, so that no test can touch a real career."""
    folder = tmp_path / "home"
    monkeypatch.setenv("CRIB_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """No test cuts the power. A Crib in a process of its own still waits, as a player's does."""
    monkeypatch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "synchronous = OFF"))


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Keys and clicks at a terminal come a minute apart, so that none is taken for a slip."""
    monkeypatch.setattr("crib.table.presses.monotonic", itertools.count(step=60).__next__)


@pytest.fixture(autouse=True)
def loaded_dice(monkeypatch):
    """Remarks, puzzles and bots roll dice that no seed fixes. Here they fall alike on every run."""
    seed, rolls = random.Random.seed, itertools.count()
    monkeypatch.setattr(
        random.Random,
        "seed",
        lambda dice, a=None, *more: seed(dice, next(rolls) if a is None else a, *more),
    )


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def crib(capsys, monkeypatch):
    """Run the command in this process, which is far quicker than `run_crib`."""

    def run(*arguments, input=None):
        if input is not None:
            monkeypatch.setattr("sys.stdin", io.StringIO(input))
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def engine():
    from crib.engine import loading

    return loading.engine()
