"""The expert's time to decide, beside `cribbage-scorer` scoring the 690 hands of one deal."""

import argparse
import time
from collections import defaultdict
from itertools import combinations
from statistics import fmean, median

import psutil
from cribbage_scorer.cribbage_scorer import show_calc_score

from benchmarks.timing import seconds
from crib.core.cards import Cards
from crib.core.events import FinishedDeal
from crib.core.rules import rules_for
from crib.core.shuffle import deck
from crib.core.view import View
from crib.players.allrounder import AllRounder
from crib.players.base import Player
from crib.players.club import Club
from crib.players.expert import AdaptingExpert, Expert
from crib.players.loop import play_game


class Timed(Player):
    def __init__(self, expert: Expert) -> None:
        self._expert = expert
        self.times: dict[str, list[float]] = defaultdict(list)

    def choose(self, view: View) -> Cards:
        began = time.perf_counter()
        cards = self._expert.choose(view)
        self.times[view.phase].append(time.perf_counter() - began)
        return cards

    def observe(self, deal: FinishedDeal, seat: int) -> None:
        if isinstance(self._expert, AdaptingExpert):
            self.times["lesson"].append(seconds(lambda: self._expert.observe(deal, seat)))


def scorer_seconds(seed: int) -> float:
    cards = [(card.rank, card.suit) for card in deck(seed, 1)]
    hands = [(starter, list(keep)) for keep in combinations(cards[:6], 4) for starter in cards[6:]]
    return seconds(lambda: [show_calc_score(*hand) for hand in hands])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--adapt", action="store_true", help="time expert:adapt")
    parser.add_argument("--table", default="standard")
    options = parser.parse_args()
    rules = rules_for(options.table)
    others = [AllRounder() if rules.lowball else Club()] * (rules.seats - 1)
    expert, peer = Timed(AdaptingExpert() if options.adapt else Expert()), []
    play_game(
        [Expert(), *others], rules=rules, seed=-1
    )  # Reading the book is no part of a decision.
    for seed in range(options.games):
        play_game([expert, *others], rules=rules, seed=seed)
        peer.append(scorer_seconds(seed))
    unit = median(peer)
    print(f"cribbage-scorer: {unit * 1e3:.1f} ms")
    for phase, times in expert.times.items():
        mean, slowest = fmean(times), max(times)
        print(
            f"{phase}: mean {mean * 1e3:.2f} ms (1/{unit / mean:.0f}),"
            f" slowest {slowest * 1e3:.0f} ms ({slowest / unit:.1f}x)"
        )
    print(f"memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
