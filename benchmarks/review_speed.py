"""Reviewing a stored game, words and all, beside the expert playing that game against club."""

import argparse
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.expert_speed import Timed
from benchmarks.timing import seconds
from crib.api.play import open_home
from crib.core.game import Game
from crib.features.review.finding import story
from crib.players.club import Club
from crib.players.expert import Expert
from crib.players.loop import moves
from crib.table.session import sign_in
from tests.windows import store


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    count, expert, reviewing = parser.parse_args().games, Timed(Expert()), 0.0
    with tempfile.TemporaryDirectory() as folder, open_home(Path(folder)) as home:
        for seed in range(count):
            played = moves([expert, Club()], Game.new(), seed)
            stored = store(home.db, played, opponent="club", seed=seed)
            reviewing += seconds(partial(story, sign_in(home, stored.player), stored.id))
    playing = sum(map(sum, expert.times.values()))
    print(
        f"review: {reviewing / playing:.1f}x ({reviewing / count * 1e3:.0f} ms a game,"
        f" against {playing / count * 1e3:.0f} ms for the expert's own choices)"
    )


if __name__ == "__main__":
    main()
