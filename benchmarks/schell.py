"""Our mean crib for each of the 91 tosses, less Michael Schell's published figure.

His tables (cribbageforum.com) are not shipped. Give them as CSV files with a heading row, and a
row and a column for each rank. Only differences are printed.
Noise is the mean 95% margin of a toss.
"""

import argparse
import csv
import random
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean, stdev

from crib.core.cards import PACK, RANK_LETTERS, without
from crib.core.facts import toss_view
from crib.core.scoring import hand_total
from crib.engine.loading import engine
from crib.engine.options import TossOption

GOAL = 0.15
LARGEST = 4
CRIBS_A_DEAL = 100

Toss = tuple[int, ...]
Cribs = dict[Toss, list[float]]


def read_table(path: Path) -> dict[Toss, float]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    _, *rows = csv.reader(line for line in lines if line and not line.startswith("#"))
    return {
        (low, high): float(row[high]) for low, row in enumerate(rows, 1) for high in range(low, 14)
    }


def sample(dealer: bool, deals: int) -> list[list[TossOption]]:
    shuffler = random.Random(int(dealer))
    hands = [tuple(shuffler.sample(PACK, 6)) for _ in range(deals)]
    views = [toss_view(dealer=dealer, scores=(0, 0), hand=hand) for hand in hands]
    return [engine().tosses(view, board=False) for view in views]


def estimated(options: Iterable[TossOption]) -> Cribs:
    cribs: Cribs = defaultdict(list)
    for option in options:
        cribs[tuple(card.rank for card in option.toss)].append(option.crib)
    return cribs


def dealt_out(theirs: list[TossOption]) -> Cribs:
    """Real cribs: each of the 91 tosses, with each of the other player's and a random starter."""
    shuffler = random.Random(2)
    cribs: Cribs = defaultdict(list)
    for their in theirs:
        pack = without(PACK, their.keep + their.toss)
        for _ in range(CRIBS_A_DEAL):
            one, other, starter = shuffler.sample(pack, 3)
            points = hand_total((one, other, *their.toss), starter, crib=True)
            cribs[tuple(sorted((one.rank, other.rank)))].append(points)
    return cribs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("own", type=Path, help="his table for one's own crib")
    parser.add_argument("opponents", type=Path, help="his table for the opponent's crib")
    parser.add_argument("--deals", type=int, default=5000, help="random deals for each table")
    arguments = parser.parse_args()
    deals = {dealer: sample(dealer, arguments.deals) for dealer in (True, False)}
    for name, path, dealer in (("Own", arguments.own, True), ("Their", arguments.opponents, False)):
        his, mine, theirs = read_table(path), deals[dealer], deals[not dealer]
        expert = [deal[0] for deal in theirs]
        no_pegging = [max(deal, key=lambda o: o.points - o.pegging) for deal in theirs]
        rows = {
            "Engine, where it could be tossed": estimated(o for deal in mine for o in deal),
            "Engine, where it is the best toss": estimated(deal[0] for deal in mine),
            "Dealt out, against the expert": dealt_out(expert),
            "Dealt out, against one who ignores pegging": dealt_out(no_pegging),
        }
        report(f"{name} crib, ours less his (goal {GOAL})", rows, his)


def report(title: str, rows: dict[str, Cribs], his: dict[Toss, float]) -> None:
    gaps = [{toss: fmean(cribs[toss]) - his[toss] for toss in cribs} for cribs in rows.values()]
    largest = sorted(gaps[0], key=lambda toss: -abs(gaps[0][toss]))[:LARGEST]
    names = "".join(f"{'-'.join(RANK_LETTERS[r - 1] for r in toss):>7}" for toss in largest)
    print(f"{title:<44}Tosses Absolute  Signed  Noise{names}")
    for (label, cribs), gap in zip(rows.items(), gaps, strict=True):
        noise = fmean(1.96 * stdev(c) / len(c) ** 0.5 for c in cribs.values() if len(c) > 1)
        print(
            f"  {label:<42}{len(gap):>6}{fmean(map(abs, gap.values())):9.3f}"
            f"{fmean(gap.values()):+8.3f}{noise:7.2f}"
            + "".join(f"{gap[toss]:+7.2f}" if toss in gap else " " * 7 for toss in largest)
        )


if __name__ == "__main__":
    main()
