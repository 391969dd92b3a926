"""A long match, with the result so far printed as it goes. `crib match` gives the same figures."""

import argparse

from crib.arena.entrants import entrant
from crib.arena.match import play_match
from crib.arena.tally import MatchTally
from crib.core.rules import rules_for
from crib.storage.folder import data_folder

EVERY = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--games", type=int, default=40_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--stakes", default="win")
    parser.add_argument("--table", default="standard")
    options = parser.parse_args()
    due = EVERY

    def report(tally: MatchTally) -> None:
        nonlocal due
        if tally.games >= min(due, options.games):
            due += EVERY
            low, high = tally.wins.share_interval()
            rate = f"{tally.wins.mean:.2%} ({low:.2%} to {high:.2%})"
            low, high = tally.game_points.interval()
            points = f"{tally.game_points.mean:+.3f} game points ({low:+.3f} to {high:+.3f})"
            print(
                f"{tally.games} games: {rate}, {tally.net_points.mean:+.3f} a deal, {points}",
                flush=True,
            )

    rules = rules_for(options.table, stakes=options.stakes)
    first, second = (entrant(name, folder=data_folder(), rules=rules) for name in options.players)
    play_match(
        first,
        second,
        options.games,
        seed=options.seed,
        rules=rules,
        jobs=options.jobs,
        progress=report,
    )


if __name__ == "__main__":
    main()
