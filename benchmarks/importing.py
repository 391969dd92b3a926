"""`crib import` of a long career: against a tenth of it, its export, and another Crib."""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.long_career import store_games
from benchmarks.timing import medians, run_crib
from crib.cli.options import open_session
from crib.features.records.records import Records


def import_afresh(file: Path, python: str = sys.executable) -> None:
    with tempfile.TemporaryDirectory() as home:
        command = [python, "-m", "crib", "import", str(file), "--home", home]
        subprocess.run(command, check=True, capture_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--peer", metavar="PYTHON", help="one that has another Crib installed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home, whole, tenth = (Path(scratch, name) for name in ("home", "whole.txt", "tenth.txt"))
        store_games(home, range(options.games))
        with open_session(home, anyone=True) as session:
            texts = list(Records(session, everyone=True).export_all())
        whole.write_text("".join(texts), encoding="utf-8")
        tenth.write_text("".join(texts[1 : 1 + options.games // 10]), encoding="utf-8")
        runs = {
            "import": partial(import_afresh, whole),
            "a tenth of it": partial(import_afresh, tenth),
            "export": partial(run_crib, "export", "--all", "--home", home),
        }
        if options.peer:
            runs["the peer's import"] = partial(import_afresh, whole, options.peer)
        print(f"{options.games} games take {whole.stat().st_size / 1e6:.1f} MB as text")
        times = medians(runs, options.rounds)
    ours = times.pop("import")
    print(f"import: {1000 * ours / options.games:.1f} ms a game")
    for name, seconds in times.items():
        print(f"  {ours / seconds:.2f}x {name}")


if __name__ == "__main__":
    main()
