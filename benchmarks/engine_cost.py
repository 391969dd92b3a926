"""What the engine costs its user, in a fresh install of this commit and of any other.

python -m benchmarks.engine_cost [COMMIT] [--keep FOLDER]
"""

import argparse
import json
import os
import subprocess
import tempfile
import venv
from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

ROOT = Path(__file__).parents[1]
SCORE = "score 5h 5s 5c jd 5d"
ADVICE = {"discard": "discard 5h 7h jd qd qs kd --dealer", "peg": "peg 4 5 6 J"}

# It uses only the public API, so that it runs in any release.
DECISIONS = """
import json, sys, time, crib
expert, times = crib.make_player("expert"), {"toss": [], "play": []}
class Timed(crib.Player):
    def choose(self, view):
        began = time.process_time()
        cards = expert.choose(view)
        times[view.phase.value].append(time.process_time() - began)
        return cards
crib.play_game([expert, crib.make_player("club")], seed=0)
for seed in map(int, sys.argv[1:]):
    crib.play_game([Timed(), crib.make_player("club")], seed=seed)
print(json.dumps(times))
"""


GAMES_A_TURN = 30


def install(commit: str, place: Path) -> Path:
    if not place.exists():
        venv.create(place, with_pip=True)
        source = f"git+{ROOT.as_uri()}@{commit}"
        subprocess.run([place / "bin/python", "-m", "pip", "install", "-q", source], check=True)
    return place / "bin/python"


def megabytes(python: Path) -> float:
    (packages,) = python.parents[1].glob("lib/*/site-packages")
    tools = ("pip", "setuptools", "pkg_resources", "_distutils")
    tops = [top for top in packages.iterdir() if not top.name.startswith(tools)]
    return sum(f.stat().st_size for top in tops for f in top.rglob("*") if f.is_file()) / 1e6


def cost(python: Path, line: str, scratch: Path, text: str = "") -> tuple[float, float]:
    """Seconds of processor time, and megabytes at the peak."""
    env = os.environ | {"CRIB_HOME": str(scratch / "home"), "CRIB_CACHE": str(scratch / "cache")}
    command, pipe = [python, "-m", "crib", *line.split()], subprocess.PIPE
    with subprocess.Popen(command, env=env, stdin=pipe, stdout=subprocess.DEVNULL) as process:
        assert process.stdin is not None
        process.stdin.write(text.encode())
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, line
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1e3


def first_use(python: Path, rounds: int) -> dict[str, float]:
    found = defaultdict(list)
    for _ in range(rounds):
        for name, line in ADVICE.items():
            with tempfile.TemporaryDirectory() as folder:
                before, advice, after = (
                    cost(python, x, Path(folder)) for x in (SCORE, line, SCORE)
                )
            found[f"First `{name}`, beside `score`"].append(2 * advice[0] / (before[0] + after[0]))
    return {name: median(ratios) for name, ratios in found.items()}


def memory(python: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        game = "play --plain --games 1 --player Ada --opponent club --seed 1"
        cost(python, game, Path(folder), "auto\n" * 1000)
        lines = {"peg": ADVICE["peg"], "review": "review"}
        return {f"MB for `{n}`": cost(python, x, Path(folder))[1] for n, x in lines.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", help="one to compare with")
    parser.add_argument("--python", type=Path, help="measure its Crib, and not a fresh install")
    parser.add_argument("--rounds", type=int, default=5, help="of each first use")
    parser.add_argument("--games", type=int, default=300, help="in which decisions are timed")
    parser.add_argument("--keep", type=Path, help="install here, and use what is already there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        if options.python:
            head, pythons = "Given", {"Given": options.python}
        else:
            head = subprocess.check_output(
                ["git", "rev-parse", "--short", "HEAD"], text=True
            ).strip()
            pythons = {head: install(head, folder / head)}
        if options.commit:
            pythons[options.commit] = install(options.commit, folder / options.commit)
        figures = {
            commit: {"MB installed": megabytes(python)}
            | first_use(python, options.rounds if commit == head else 1)
            | memory(python)
            for commit, python in pythons.items()
        }
        times = defaultdict(list)
        seeds = [str(seed) for seed in range(1, options.games + 1)]
        # They take turns, so that a busy spell slows both alike.
        for at in range(0, len(seeds), GAMES_A_TURN):
            turn = seeds[at : at + GAMES_A_TURN]
            for commit, python in pythons.items():
                answer = json.loads(subprocess.check_output([python, "-c", DECISIONS, *turn]))
                for phase, each in answer.items():
                    times[commit, phase] += each
    for (commit, phase), each in times.items():
        figures[commit][f"Mean {phase}, ms"] = 1000 * fmean(each)
    print(f"| Measure | {' | '.join(figures)} |")
    for name in figures[head]:
        print(f"| {name} | {' | '.join(f'{row[name]:.3g}' for row in figures.values())} |")


if __name__ == "__main__":
    main()
