"""Work shared among the cores."""

import itertools
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing

import pytest

from crib.features.records.format.record import RecordError
from crib.table import cores
from crib.table.cores import map_on_cores
from crib.table.workers import WorkerLostError, ctrl_c_held

SLEEPER = """
import time
from crib.table import cores
cores.usable_cores = lambda: 2
try:
    for _ in cores.map_on_cores(time.sleep, [0, 600, 600, 600]):
        print("begun", flush=True)
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.fixture(autouse=True)
def two_cores(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(cores, "usable_cores", lambda: 2)


def test_results_come_in_order_and_little_is_read_ahead() -> None:
    numbers = itertools.count()
    with closing(map_on_cores(str, numbers)) as results:
        assert list(itertools.islice(results, 20)) == [str(number) for number in range(20)]
    assert next(numbers) <= 24
    assert multiprocessing.active_children() == []


def test_inline_work_need_not_pickle() -> None:
    assert list(map_on_cores(lambda _: os.getpid(), [1], inline=True)) == [os.getpid()]


def test_an_error_arrives_whole() -> None:
    fault = f"from {RecordError.__module__} import RecordError; raise RecordError(7, 'no cut')"
    with pytest.raises(RecordError, match=r"^line 7: no cut$") as caught:
        list(map_on_cores(exec, [fault]))
    assert (caught.value.line, caught.value.cause) == (7, "no cut")


def test_an_error_in_reading_comes_after_the_results_before_it() -> None:
    def numbers() -> Iterator[int]:
        yield -1
        raise RecordError(2, "no cut")

    results = map_on_cores(abs, numbers())
    assert next(results) == 1
    with pytest.raises(RecordError):
        next(results)


def test_a_process_that_dies_is_reported() -> None:
    with pytest.raises(WorkerLostError):
        list(map_on_cores(os._exit, [1]))


def test_ctrl_c_is_held_even_when_another_thread_receives_it() -> None:
    is_held, reached_the_end = threading.Event(), False
    other = threading.Thread(target=lambda: is_held.wait() and signal.raise_signal(signal.SIGINT))
    other.start()
    with pytest.raises(KeyboardInterrupt), ctrl_c_held():
        is_held.set()
        other.join()
        reached_the_end = True
    assert reached_the_end


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("killed", [False, True])
def test_nothing_outlives_ctrl_c_or_a_kill(killed: bool) -> None:
    with subprocess.Popen(
        [sys.executable, "-c", SLEEPER],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert parent.stdout
        assert parent.stdout.readline() == "begun\n"
        if killed:
            parent.kill()
        else:
            os.killpg(parent.pid, signal.SIGINT)
        # The output ends only when every process that shares it has gone.
        assert parent.communicate(timeout=30)[0] == ("" if killed else "stopped\n")
