"""Time to the first frame, and memory then, beside an empty Textual app.

    python -m benchmarks.first_frame [--rounds 15]

Each is a real process on an 80×24 pseudo-terminal. Crib's clock stops when the table asks the
player for a move. On a busy machine, go by the ratio of processor time.
"""

import argparse
import os
import sys
import time
from collections.abc import Sequence
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pexpect
import psutil

from benchmarks.timing import CRIB

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("first frame")

Empty().run()
"""


class Start(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def start(command: Sequence[str], awaited: str) -> Start:
    environment = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    # An installed package has its bytecode; without it this would time the compiler.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    began = time.perf_counter()
    with pexpect.spawn(command[0], [*command[1:]], env=environment, dimensions=(24, 80)) as child:
        child.expect_exact(awaited)
        seconds, process = time.perf_counter() - began, psutil.Process(child.pid)
        used = process.cpu_times()
        measured = Start(seconds, used.user + used.system, process.memory_info().rss / 1e6)
        child.sendcontrol("q")
        child.expect(pexpect.EOF)
    return measured


def one_round() -> dict[str, Start]:
    with TemporaryDirectory() as folder:
        crib = (*CRIB, "play", "--player", "Ann", "--opponent", "classic", "--home", folder)
        return {
            "empty Textual app": start((sys.executable, "-c", EMPTY_APP), "first frame"),
            "crib, first start": start(crib, "Cut for the deal"),
            "crib, resuming": start(crib, "Cut for the deal"),
            "crib, with --new": start((*crib, "--new"), "Cut for the deal"),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    count = parser.parse_args().rounds
    names = one_round()  # Also warms the caches.
    rounds = [one_round() for _ in range(count)]
    seconds = {name: median(row[name].seconds for row in rounds) for name in names}
    used = {name: median(row[name].processor_seconds for row in rounds) for name in names}
    for name in names:
        ratio = seconds[name] / seconds["empty Textual app"]
        megabytes = max(row[name].megabytes for row in rounds)
        print(
            f"{name:<18} {seconds[name]:6.3f} s  {ratio:4.2f}x  {megabytes:4.0f} MB"
            f"  ({used[name] / used['empty Textual app']:4.2f}x in processor time)"
        )


if __name__ == "__main__":
    main()
