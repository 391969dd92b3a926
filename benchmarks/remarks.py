"""How often remarks come, and how many games a new player has before one comes again."""

import argparse
import random
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

from crib.api.play import open_home
from crib.core.events import Event, seen_by
from crib.core.game import Game
from crib.features.remarks import Frequency, RemarkBook
from crib.features.remarks.listener import Heckler
from crib.players.classic import Classic
from crib.players.loop import moves

PLAYERS = 6
STUDENTS_T = 2.571
"""For a 95% interval from six players. One player's games are not independent."""


def career(player: int, frequency: Frequency, games: int) -> Iterator[tuple[int, list[str]]]:
    """Each game's deals and remarks, from an empty data folder."""
    with TemporaryDirectory() as folder, open_home(Path(folder)) as home:
        home.db.query("PRAGMA synchronous = OFF")
        RemarkBook(home.db).set_frequency(frequency)
        heckler = Heckler(home.db, None, random.Random(player))
        for seed in range(player * games, (player + 1) * games):
            earlier: list[Event] = []
            heard: list[str] = []
            for _, game, events in moves([Classic(), Classic()], Game.new(), seed):
                seen = [seen_by(event, 0) for event in events]
                if text := heckler.remark(game.view(0), seen, earlier, made=len(heard)):
                    heard.append(text)
                earlier += seen
            yield game.deal_number, heard


def before_a_repeat(games: list[list[str]]) -> int:
    known: list[str] = []
    for number, heard in enumerate(games):
        known += heard
        if len(set(known)) < len(known):
            return number
    return len(games)


def interval(values: list[float], digits: int) -> str:
    margin = STUDENTS_T * stdev(values) / sqrt(len(values))
    return f"{mean(values):.{digits}f} ± {margin:.{digits}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=80, help="for each player")
    each = parser.parse_args().games
    print(f"{PLAYERS} new players, {each} games each")
    for frequency in (Frequency.NORMAL, Frequency.RARE, Frequency.OFTEN):
        rates: list[float] = []
        fresh: list[float] = []
        counts: list[int] = []
        for player in range(PLAYERS):
            deals, games = zip(*career(player, frequency, each), strict=True)
            rates.append(sum(map(len, games)) / sum(deals))
            fresh.append(before_a_repeat(list(games)))
            counts += map(len, games)
        print(
            f"{frequency}: {interval(rates, 3)} a deal, from {min(counts)} to {max(counts)} a game;"
            f" {interval(fresh, 0)} games before a repeat ({fresh.count(each)} players met none)",
            flush=True,
        )


if __name__ == "__main__":
    main()
