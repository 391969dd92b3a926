"""What the timing benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping

CRIB = (sys.executable, "-m", "crib")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(rivals: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Median seconds. The rivals take turns, so that a busy spell slows them all alike."""
    times = [{name: seconds(work) for name, work in rivals.items()} for _ in range(rounds)]
    return {name: statistics.median(row[name] for row in times) for name in rivals}


def run_crib(*arguments: object) -> None:
    """Run the command with no input, so that a game leaves at its first question."""
    command = [*CRIB, *map(str, arguments)]
    subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
