"""The all-rounder at each of the other tables, against random play and against greedy play.

python -m benchmarks.tables [--games 300] [--jobs 1] [TABLE ...]
"""

import argparse

from crib.arena.entrants import entrant
from crib.arena.match import play_match
from crib.core.rules import rules_for
from crib.engine.knowledge import SAMPLED_TABLES
from crib.storage.folder import data_folder

RIVALS = ("random", "greedy")


def main() -> None:
    parser = argparse.ArgumentParser(description="The all-rounder at each of the other tables.")
    parser.add_argument("tables", nargs="*", default=SAMPLED_TABLES)
    parser.add_argument("--games", type=int, default=300, help="a multiple of 6")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    print("| Table | Against | Games | Par | Win rate | 95% interval | Net pegging a deal |")
    print("| --- " * 7 + "|")
    for table in options.tables:
        rules = rules_for(table)
        for rival in RIVALS:
            players = [entrant(n, folder=data_folder(), rules=rules) for n in ("classic", rival)]
            result = play_match(
                *players, options.games, seed=options.seed, rules=rules, jobs=options.jobs
            )
            if result.interrupted:
                return
            wins, pegging = result.tally.wins, result.tally.net_pegging
            low, high = wins.share_interval()
            margin = f" ± {span[1] - pegging.mean:.2f}" if (span := pegging.interval()) else ""
            print(
                f"| `{table}` | `{rival}` | {wins.units:,} | {result.par:.1%} | {wins.mean:.1%}"
                f" | {low:.1%} to {high:.1%} | {pegging.mean:+.2f}{margin} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
