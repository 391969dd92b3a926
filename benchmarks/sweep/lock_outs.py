"""How long a move waits while a command in another window makes a long change."""

import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.sweep.careers import PLAYER, RIVAL, copy_of
from benchmarks.sweep.visits import RefusedError
from benchmarks.timing import CRIB, seconds
from crib.api.play import open_home
from crib.table.prompts import Ask
from tests import windows

_BETWEEN_MOVES = 0.02


def print_lock_outs(career: Path) -> None:
    print(f"\nMoves in another window, with {career.name}")
    with tempfile.TemporaryDirectory() as scratch:
        home, backup = copy_of(career, Path(scratch)), Path(scratch, "all.crib")
        _play_during(home, "backup", backup)
        _play_during(home, f"players --merge Cy {RIVAL} --yes")
        _play_during(home, f"players --remove {PLAYER} --yes")
        _play_during(home, "undo --yes")
        empty = Path(scratch, "empty")
        _play_during(empty, "import --yes", backup)
        _play_during(empty, "undo --forget --yes")


def _play_during(folder: Path, name: str, *more: object) -> None:
    """Make moves until a command ends, and print how long the slowest took by the clock."""
    words = [*CRIB, *name.split(), *map(str, more), "--home", str(folder)]
    with open_home(folder, seed=1) as home:
        window = windows.sit(home, "Wyn", opponent="classic", new=True)

        def move() -> None:
            nonlocal window
            if windows.step(window).prompt.ask is Ask.OVER:
                window = windows.sit(home, "Wyn", opponent="classic", new=True)

        move()
        began, waits = time.perf_counter(), []
        with subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        ) as command:
            while not waits or command.poll() is None:
                waits.append(seconds(move))
                time.sleep(_BETWEEN_MOVES)
    if command.returncode:
        raise RefusedError(f"crib {name} failed")
    print(
        f"{f'crib {name}':<48}{time.perf_counter() - began:7.1f} s;"
        f" the slowest of {len(waits)} moves took {1000 * max(waits):.0f} ms",
        flush=True,
    )
