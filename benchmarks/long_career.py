"""Start-up and `crib stats` with 10,000 stored games, against the same with 1,000."""

import argparse
import shutil
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.timing import medians, run_crib
from crib.career.record import record_game
from crib.core.game import Game
from crib.players.classic import Classic
from crib.players.loop import moves
from crib.storage import games
from crib.storage.home import PLAY_HISTORY
from crib.storage.play_history import open_play_history


def store_games(folder: Path, seeds: range) -> None:
    with closing(open_play_history(folder)) as db, db.transaction():
        for seed in seeds:
            stored = games.add_game(db, player="Ada", opponent="classic", seed=seed)
            story = []
            played = moves([Classic(), Classic()], Game.new(), seed)
            for number, (action, _, events) in enumerate(played):
                games.add_move(db, stored, number, games.Move(action))
                story += events
            record_game(db, games.end_game(db, stored, games.Status.FINISHED), story)
            games.mark_taught(db, stored)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    many = parser.parse_args().games
    few = many // 10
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
            short, long = medians(runs, rounds=15).values()
            print(
                f"{command[0]}: {long / short:.2f}x ({long * 1e3:.0f} ms against {short * 1e3:.0f})"
            )


if __name__ == "__main__":
    main()
