"""Reviewing a stored game, words and all, beside the expert playing that game against club."""

import argparse
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.expert_speed import Timed
from benchmarks.timing import seconds
from crib.core.game import Game
from crib.engine.loading import engine
from crib.live.review import review
from crib.players.club import Club
from crib.players.expert import Expert
from crib.players.loop import moves
from crib.storage import games
from crib.storage.play_history import open_play_history


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    count, expert, reviewing = parser.parse_args().games, Timed(Expert()), 0.0
    with tempfile.TemporaryDirectory() as home, closing(open_play_history(Path(home))) as db:
        for seed in range(count):
            with db.transaction():
                stored = games.add_game(db, player="Ada", opponent="club", seed=seed)
                for number, (action, _, _) in enumerate(moves([expert, Club()], Game.new(), seed)):
                    games.add_move(db, stored, number, games.Move(action))
                stored = games.end_game(db, stored, games.Status.FINISHED)
            reviewing += seconds(partial(review, db, stored, engine))
    playing = sum(map(sum, expert.times.values()))
    print(
        f"review: {reviewing / playing:.1f}x ({reviewing / count * 1e3:.0f} ms a game,"
        f" against {playing / count * 1e3:.0f} ms for the expert's own choices)"
    )


if __name__ == "__main__":
    main()
