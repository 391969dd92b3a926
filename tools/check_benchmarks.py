"""Run every benchmark at a tiny size, to show that it still works. No figure is judged.

python -m tools.check_benchmarks [NAME ...]
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]

TINY = {
    "adaptation": "club timid trap match --learners 2 --stops 1 2 --lure-games 1 --deals 30"
    " --games 4 --chart {scratch}/chart.svg",
    "arena_speed": "--games 2 --scaling-games 4 --rounds 1",
    "engine_cost": "--python {python} --rounds 1 --games 1",
    "expert_grain": "--deals 2",
    "expert_parts": "--deals 2",
    "expert_self_play": "--games 2 --chart {scratch}/chart.svg",
    "expert_speed": "--games 1",
    "expert_strength": "expert club --games 10",
    "exploitability": "--ranks 2 --lessons 2 --pairs 2 --deals 1",
    "first_frame": "--rounds 1",
    "grades": "--games 2",
    "habits": "--games 2 --runs 1 --habits lead_five --puzzles 1",
    "hosting": "--tables 2 --seconds 0.5 --gap 0.1 --lone-moves 4 --rows 30 --opponents 5",
    "importing": "--games 10 --rounds 1",
    "last_street": "--hands 8 --plays 4 --only street --jobs 1",
    "learning": "--games 2 --runs 1 --deals 4 --chart {scratch}/chart.svg",
    "pocket": "--career 1 --added 2 --rounds 1 --games 0 --settle 0 --slower 1",
    "reasons": "--errors 3",
    "referee": "--deals 5",
    "remarks": "--games 1",
    "review_speed": "--games 1 --rounds 1",
    "schell": "{scratch}/cribs.csv {scratch}/cribs.csv --deals 30",
    "scoring": "--hands 100 --rounds 1",
    "sweep": "--games 5 10 --results 5 --opponents 5 --nights 1 --people 4 --site-games 5"
    " --rounds 1 --on 10-games",
    "tables": "--games 6",
    "trained_start": "--games 2 --rounds 1",
    "web": "--games 1",
}
"""Each benchmark's arguments."""

SHARED = {"heavy_guest", "paired_deals", "rough_play", "second_opinion", "styles", "timing"}
"""The modules that benchmarks import, which measure nothing themselves."""

HANG_SECONDS = 600


def require_all_listed() -> None:
    folder = ROOT / "benchmarks"
    packages = {path.parent.name for path in folder.glob("*/__main__.py")}
    found = ({path.stem for path in folder.glob("*.py")} | packages) - SHARED
    if unlisted := found - TINY.keys():
        sys.exit(f"Give these a tiny size in {Path(__file__).name}: {', '.join(sorted(unlisted))}")


def write_made_up_cribs(path: Path) -> None:
    """Write a table in the form of Schell's, in which every toss makes a crib of five."""
    ranks = "A23456789TJQK"
    rows = [["", *ranks], *([rank, *["5"] * len(ranks)] for rank in ranks)]
    path.write_text("".join(",".join(row) + "\n" for row in rows))


def run_tiny(name: str) -> bool:
    """Run a benchmark, and return whether it ended well. Only a failure's output is shown."""
    began = time.perf_counter()
    with TemporaryDirectory() as scratch:
        write_made_up_cribs(Path(scratch, "cribs.csv"))
        words = [word.format(scratch=scratch, python=sys.executable) for word in TINY[name].split()]
        # At this size, Numba's optimising would take longer than the work.
        environment = os.environ | {"CRIB_HOME": str(Path(scratch, "home")), "NUMBA_OPT": "0"}
        done = subprocess.run(
            [sys.executable, "-m", f"benchmarks.{name}", *words],
            cwd=ROOT,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=HANG_SECONDS,
        )
    if done.returncode:
        print(f"{name} failed:\n{done.stdout}", flush=True)
        return False
    print(f"{name:<18}{time.perf_counter() - began:5.1f} s", flush=True)
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, all")
    names = parser.parse_args().names or list(TINY)
    require_all_listed()
    if unknown := [name for name in names if name not in TINY]:
        parser.error(f"there is no benchmark {unknown[0]}")
    if failed := [name for name in names if not run_tiny(name)]:
        sys.exit(f"These benchmarks failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
