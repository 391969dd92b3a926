"""Start-up and `crib stats` with 10,000 stored games, against the same with 1,000."""

import argparse
import shutil
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import medians, run_crib
from crib.api.play import open_home
from crib.core.game import Game
from crib.players.classic import Classic
from crib.players.loop import moves
from crib.storage.folder import PLAY_HISTORY
from tests.windows import store


def store_games(folder: Path, seeds: range) -> None:
    with open_home(folder) as home, home.db.transaction():
        for seed in seeds:
            store(home.db, moves([Classic(), Classic()], Game.new(), seed), seed=seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    many, few = options.games, options.games // 10
    with tempfile.TemporaryDirectory() as scratch:
        homes = {size: Path(scratch, str(size)) for size in (few, many)}
        store_games(homes[few], range(few))
        shutil.copytree(homes[few], homes[many])
        store_games(homes[many], range(few, many))
        print(f"{many} games take {(homes[many] / PLAY_HISTORY).stat().st_size / 1e6:.0f} MB")
        for command in (("play", "--plain", "--opponent", "classic"), ("stats",)):
            runs = {
                str(size): partial(run_crib, *command, "--player", "Ada", "--home", home)
                for size, home in homes.items()
            }
            short, long = medians(runs, options.rounds).values()
            print(
                f"{command[0]}: {long / short:.2f}x ({long * 1e3:.0f} ms against {short * 1e3:.0f})"
            )


if __name__ == "__main__":
    main()
