"""The card history's size after training, and start-up with it against start-up with none."""

import argparse
import shutil
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import medians, run_crib
from crib.storage.folder import CARD_HISTORY

MOST_MEGABYTES = 50
MOST_SLOWDOWN = 1.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="how many games to train for")
    parser.add_argument("--home", type=Path, help="copy this folder's card history instead")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        empty, trained = Path(scratch, "empty"), Path(scratch, "trained")
        if options.home:
            trained.mkdir()
            shutil.copy(options.home / CARD_HISTORY, trained)
        else:
            run_crib("train", "--games", options.games, "--seed", 1, "--home", trained)
        megabytes = (trained / CARD_HISTORY).stat().st_size / 1e6
        play = ("play", "--plain", "--opponent", "classic", "--player", "Ada", "--seed", 1)
        for home in (empty, trained):
            run_crib(*play, "--home", home)
        # The game is resumed from here on, so that both sides do the same work each time.
        runs = {
            home.name: partial(run_crib, *play[:-2], "--home", home) for home in (empty, trained)
        }
        without, with_history = medians(runs, options.rounds).values()
    slowdown = with_history / without
    print(f"card history: {megabytes:.1f} MB (at most {MOST_MEGABYTES})")
    print(
        f"start-up: {slowdown:.2f}x (at most {MOST_SLOWDOWN}x):"
        f" {with_history * 1e3:.0f} ms against {without * 1e3:.0f} with none"
    )


if __name__ == "__main__":
    main()
