"""Matches on a real Dask cluster, on the loopback address."""

import json
import logging
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest

from crib.arena.batches import MatchError
from crib.arena.entrants import entrant
from crib.arena.match import play_match
from crib.players.classic import Classic
from crib.players.loop import play_game
from crib.storage.card_history import CardHistory

distributed = pytest.importorskip("distributed")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address and process, and two workers that have no data folder."""
    contact = tmp_path / "scheduler.json"
    environment = os.environ | {
        "CRIB_HOME": str(tmp_path / "elsewhere"),
        "DASK_TEMPORARY_DIRECTORY": str(tmp_path),
    }
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file", contact]
            process = subprocess.Popen([*command, *LOOPBACK], env=environment, cwd=tmp_path)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start("scheduler", "--port", "0")
        workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.05)
        address = json.loads(contact.read_text())["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, scheduler, workers


@pytest.mark.exhaustive
def test_a_match_outlives_a_worker_but_not_the_scheduler(cluster, home, monkeypatch, caplog):
    address, scheduler, workers = cluster
    with closing(CardHistory(home)) as history:
        play_game([Classic(history), Classic()], seed=1)
    players = [entrant(name, folder=home) for name in ("classic:trained", "novice")]
    killed_at = []

    def kill_a_worker(tally):
        if not killed_at:
            killed_at.append(tally.games)
            workers[0].kill()

    result = play_match(*players, 100, seed=5, scheduler=address, progress=kill_a_worker)
    assert killed_at[0] < 50
    assert result.tally == play_match(*players, 100, seed=5).tally

    monkeypatch.setattr("crib.arena.cluster.CONNECT_SECONDS", 2)
    monkeypatch.setattr(logging.getLogger("distributed"), "propagate", True)
    with pytest.raises(MatchError, match="lost the Dask scheduler"):
        play_match(*players, 10_000, scheduler=address, progress=lambda _: scheduler.kill())
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}", "127.0.0.1:x"])
def test_a_scheduler_out_of_reach_gets_one_line(crib, monkeypatch, form):
    monkeypatch.setattr("crib.arena.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = form.format(deaf.getsockname()[1])
        status, _, err = crib("match", "club", "club", "--scheduler", address)
    assert (status, err) == (2, f"crib: cannot reach a Dask scheduler at {address!r}\n")
