"""Adding a backup, merging two people and deleting a game, each beside `crib backup`."""

import argparse
import shutil
import statistics
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import run_crib, seconds
from crib.api.play import open_home
from crib.core.game import Game
from crib.players.classic import Classic
from crib.players.loop import moves
from crib.storage.moves import events_of, load_moves
from tests.windows import store

PLAYERS = ("Ada", "Adeline")


def play_games(folder: Path, seeds: range) -> None:
    """Store games against classic, half for each player, and have the computer learn from them."""
    with open_home(folder) as home, home.db.transaction():
        assert home.computers.history is not None
        with home.computers.history.db.transaction():
            for seed in seeds:
                played = moves([Classic(), Classic()], Game.new(), seed)
                game = store(home.db, played, player=PLAYERS[seed % 2], seed=seed)
                home.computers.learn(game, events_of(load_moves(home.db, game)))


def game_with_the_best_hand(folder: Path) -> int:
    with open_home(folder) as home:
        return int(home.db.query("SELECT game, max(best_points) FROM summaries")[0][0])


def median_on_a_copy(folder: Path, command: tuple[object, ...], rounds: int) -> float:
    """Return the median seconds that a command takes, on a fresh copy of the folder each time."""
    times = []
    for _ in range(rounds):
        with tempfile.TemporaryDirectory() as scratch:
            home = shutil.copytree(folder, Path(scratch, "home"))
            words = [str(word).replace("SCRATCH", scratch) for word in (*command, "--home", home)]
            times.append(seconds(partial(run_crib, *words)))
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--new", type=int, default=20, help="games that only the backup has")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        computer, phone, backup = (Path(scratch, name) for name in ("computer", "phone", "backup"))
        play_games(computer, range(options.games))
        shutil.copytree(computer, phone)
        play_games(phone, range(options.games, options.games + options.new))
        run_crib("backup", backup, "--home", phone)
        commands = {
            f"adding a backup with {options.new} new games": ("import", backup),
            "merging two people": ("players", "--merge", *PLAYERS),
            "deleting the best hand": ("games", "--delete", game_with_the_best_hand(computer)),
        }
        backing_up = median_on_a_copy(computer, ("backup", "SCRATCH"), options.rounds)
        print(f"crib backup, with {options.games} games: {backing_up:.2f} s")
        for name, command in commands.items():
            taken = median_on_a_copy(computer, (*command, "--yes"), options.rounds)
            print(f"{name}: {taken / backing_up:.2f}x ({taken:.2f} s)")


if __name__ == "__main__":
    main()
