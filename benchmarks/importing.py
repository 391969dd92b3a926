"""`crib import` of 10,000 games, against the same with 1,000."""

import argparse
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.long_career import store_games
from benchmarks.timing import medians, run_crib
from crib.cli.records import open_records

LIMIT = 12


def import_afresh(file: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        run_crib("import", file, "--home", home)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    sizes = (options.games // 10, options.games)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        store_games(home, range(options.games))
        with open_records(home, None) as records:
            texts = list(records.export_all())
        runs = {}
        for size in sizes:
            file = Path(scratch, f"{size}.txt")
            file.write_text("".join(texts[:size]), encoding="utf-8")
            runs[str(size)] = partial(import_afresh, file)
        print(f"{options.games} games take {file.stat().st_size / 1e6:.1f} MB as text")
        short, long = medians(runs, options.rounds).values()
    print(f"import: {long / short:.1f}x ({long:.1f} s against {short:.1f}); the limit is {LIMIT}x")


if __name__ == "__main__":
    main()
