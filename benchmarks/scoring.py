"""A hand's total, against cribbage-scorer from PyPI on the same hands in the same run."""

import argparse
import random
import statistics
import time
from collections.abc import Callable

from cribbage_scorer.cribbage_scorer import show_calc_score

from crib.core.cards import PACK
from crib.core.scoring import hand_total

TARGET = 10


def timed(count: Callable[[], list[int]]) -> tuple[float, list[int]]:
    start = time.perf_counter()
    totals = count()
    return time.perf_counter() - start, totals


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    # Each scorer gets its own form of card, made before the clock starts.
    dealer = random.Random(1)
    deals = [dealer.sample(PACK, 5) for _ in range(options.hands)]
    ours = [(tuple(hand), starter) for *hand, starter in deals]
    theirs = [([(c.rank, c.suit) for c in hand], (cut.rank, cut.suit)) for hand, cut in ours]

    def count_ours() -> list[int]:
        return [hand_total(hand, starter) for hand, starter in ours]

    def count_theirs() -> list[int]:
        return [show_calc_score(starter, hand)[0] for hand, starter in theirs]

    cold, totals = timed(count_ours)
    differing = sum(a != b for a, b in zip(totals, count_theirs(), strict=True))
    rounds = [(timed(count_ours)[0], timed(count_theirs)[0]) for _ in range(options.rounds)]
    warm, peer = map(statistics.median, zip(*rounds, strict=True))
    ratios = [their_time / our_time for our_time, their_time in rounds]

    print(f"{options.hands:,} random hands, median of {options.rounds} rounds")
    for name, seconds in (
        ("cribbage-scorer", peer),
        ("hand_total", warm),
        ("hand_total, filling its table", cold),
    ):
        print(f"{name:<30} {seconds / options.hands * 1e6:7.2f} us a hand {peer / seconds:6.1f}x")
    print(f"By round: {min(ratios):.1f}x to {max(ratios):.1f}x. The target is {TARGET}x.")
    print(f"Totals that differ: {differing}")
    return 1 if differing else 0


if __name__ == "__main__":
    raise SystemExit(main())
