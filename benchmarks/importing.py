"""Import and export, by command and by route: time and peak memory, beside another Crib."""

import argparse
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

from crib.core.game import Game
from crib.features.records.format.record import FINISHED, Headers
from crib.features.records.format.writer import write_record
from crib.players.classic import Classic
from crib.players.loop import moves
from crib.table.cores import map_on_cores, usable_cores
from tests.serving import Server

FIRST_GAME = datetime(2020, 1, 1, microsecond=1, tzinfo=UTC)
BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    """Of every process. A server's include its start."""
    megabytes: float
    """The peak of the largest process."""


def record(seed: int) -> str:
    """Play a game between two computers, and return it as Crib would export it."""
    played = moves([Classic(), Classic()], Game.new(), seed)
    started = FIRST_GAME + timedelta(hours=seed)
    headers = Headers("Ada", "classic", computer=True, status=FINISHED, seed=seed)
    headers.uid, headers.started = f"{seed:016x}", started
    headers.ended = started + timedelta(minutes=20)
    return write_record(headers, [(action, (game, events)) for action, game, events in played])


def write_files(files: dict[int, Path]) -> None:
    """Write so many games to each file. The shorter files are the start of the longest."""
    for seed, text in enumerate(map_on_cores(record, range(max(files)))):
        for size, file in files.items():
            if seed < size:
                with file.open("a", encoding="utf-8") as written:
                    written.write(text + "\n\n")


def cost_of(python: str, *arguments: object) -> Cost:
    start = time.perf_counter()
    command = [python, "-m", "crib", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        used = used_by(process)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start, *used)


def cost_of_route(python: str, home: Path, path: str, file: Path | None = None) -> Cost:
    """Ask a fresh server once, sending any file. Neither that nor the answer is kept in memory."""
    with Server(home, python=python) as server, ExitStack() as opened:
        request = Request(server.url + path)
        if file:
            request.data = opened.enter_context(file.open("rb"))
            request.add_header("Content-Length", str(file.stat().st_size))
        start = time.perf_counter()
        with build_opener(ProxyHandler({})).open(request) as answer:
            while answer.read(1 << 16):
                pass
        seconds = time.perf_counter() - start
        os.kill(server.process.pid, signal.SIGKILL)
        return Cost(seconds, *used_by(server.process))


def used_by(process: subprocess.Popen[Any]) -> tuple[float, float]:
    """Wait for a process to end, and return its processor seconds and its peak megabytes."""
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return used.ru_utime + used.ru_stime, used.ru_maxrss * BYTES_A_UNIT / 1e6


def measure(file: Path, pythons: dict[str, str], rounds: int) -> dict[tuple[str, str], Cost]:
    """Return the median cost of each command and route in each Crib. They take turns."""
    costs = defaultdict(list)
    for _ in range(rounds):
        for who, python in pythons.items():
            with tempfile.TemporaryDirectory() as home:
                costs["import", who].append(cost_of(python, "import", file, "--home", home))
                costs["export", who].append(cost_of(python, "export", "--all", "--home", home))
            with tempfile.TemporaryDirectory() as home:
                for path, sent in ("/api/import", file), ("/api/export", None):
                    costs[path, who].append(cost_of_route(python, Path(home), path, sent))
    return {
        run: Cost(*map(statistics.median, zip(*each, strict=True))) for run, each in costs.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="the smaller size is a fifth")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--peer", metavar="PYTHON", help="one that has another Crib installed")
    options = parser.parse_args()
    pythons = {"this": sys.executable} | ({"peer": options.peer} if options.peer else {})
    with tempfile.TemporaryDirectory() as scratch:
        sizes = max(options.games // 5, 1), options.games
        files = {size: Path(scratch, f"{size}.txt") for size in sizes}
        write_files(files)
        for size, file in files.items():
            print(f"{size:,} games, {file.stat().st_size / 1e6:.1f} MB, on {usable_cores()} cores")
            costs = measure(file, pythons, options.rounds)
            for (command, who), cost in sorted(costs.items(), key=lambda item: item[0][0]):
                ratio = cost.seconds / costs[command, "this"].seconds
                print(
                    f"  {command}, {who}: {cost.seconds:5.1f} s, {cost.processor_seconds:5.1f} s of"
                    f" processor, {cost.megabytes:4.0f} MB"
                    + (f", {ratio:.2f}x as long" if who == "peer" else "")
                )


if __name__ == "__main__":
    main()
