"""A game's review beside the expert's play in it, and `crib review --all` beside another Crib's.

    python -m benchmarks.review_speed [--games 200] [--rounds 3] [--peer PYTHON]

Each Crib imports the same games, which the expert played against club, and analyses a fresh copy.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.expert_speed import Timed
from benchmarks.timing import medians, seconds
from crib.api.play import open_home
from crib.core.game import Game
from crib.features.review.finding import story
from crib.players.club import Club
from crib.players.expert import Expert
from crib.players.loop import moves
from crib.table.cores import usable_cores
from crib.table.session import sign_in
from tests.windows import store


def play_and_review(folder: Path, count: int) -> str:
    """Time the review of each new game, words and all. Return the games as text."""
    expert, reviewing = Timed(Expert()), 0.0
    with open_home(folder) as home:
        for seed in range(count):
            played = moves([expert, Club()], Game.new(), seed)
            stored = store(home.db, played, opponent="club", seed=seed)
            reviewing += seconds(partial(story, sign_in(home, stored.player), stored.id))
    playing = sum(map(sum, expert.times.values()))
    print(
        f"review: {reviewing / playing:.1f}x ({reviewing / count * 1e3:.0f} ms a game,"
        f" against {playing / count * 1e3:.0f} ms for the expert's own choices)"
    )
    return crib(sys.executable, "export", "--all", "--home", folder)


def crib(python: str, *arguments: object) -> str:
    command = [python, "-m", "crib", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def analyse_a_copy(python: str, folder: Path, count: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, "home"))
        answer = crib(python, "review", "--all", "--json", "--player", "Ada", "--home", copy)
    if json.loads(answer)["analysed"] != count:
        sys.exit(f"{python} did not analyse all {count} games: {answer}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--peer", metavar="PYTHON", help="one that has another Crib installed")
    options = parser.parse_args()
    pythons = {"ours": sys.executable}
    if options.peer:
        pythons["peer"] = options.peer
    with tempfile.TemporaryDirectory() as scratch:
        records = Path(scratch, "games.txt")
        records.write_text(play_and_review(Path(scratch, "played"), options.games), "utf-8")
        runs = {}
        for name, python in pythons.items():
            crib(python, "import", records, "--home", Path(scratch, name))
            runs[name] = partial(analyse_a_copy, python, Path(scratch, name), options.games)
        times = medians(runs, options.rounds)
    print(
        f"review --all: {times['ours'] / options.games * 1e3:.0f} ms a game"
        f" on {usable_cores()} cores"
    )
    if options.peer:
        print(f"  {times['peer'] / times['ours']:.2f}x as fast as the peer's")


if __name__ == "__main__":
    main()
