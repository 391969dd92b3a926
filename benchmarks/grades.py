"""Do the grades mean something? Each player's error rate and luck, beside its results."""

import argparse
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from crib.core.game import Game
from crib.core.match import spread
from crib.core.rules import TABLES, Rules
from crib.core.shuffle import derive_seed
from crib.core.view import Phase
from crib.features.advice.expecting import expected_of
from crib.features.review.analysis import Costs
from crib.features.review.review import review_game
from crib.players.loop import moves
from crib.players.roster import make_player, opponents_at
from crib.storage.moves import Move
from crib.storage.stored_game import Seat, SeatKind
from crib.table.work import finish

PLAYERS = ("random", "novice", "classic", "club", "expert")


def standard_error(values: Sequence[float]) -> float:
    return stdev(values) / sqrt(len(values))


def rate_with_interval(games: Sequence[Costs]) -> tuple[float, float]:
    """A ratio of sums, whose error is taken game by game."""
    rate = sum(games, Costs()).rate or 0.0
    residuals = [game.win - rate * game.decisions for game in games]
    return rate, 1.96 * standard_error(residuals) / fmean(game.decisions for game in games)


def measure(name: str, against: str, games: int, rules: Rules) -> tuple[float, float, list[float]]:
    """Print a row. Returns the mean margin, the error rate, and each game's luck."""
    players = [
        make_player(against if rules.side(seat) else name, seat + 1, rules)
        for seat in range(rules.seats)
    ]
    evaluator = expected_of(Seat(against, SeatKind.COMPUTER)).evaluator(rules)
    wins, margins, lucks, rests, tosses, plays = [], [], [], [], [], []
    for number in range(games):
        # Each player has cards of its own, so that the five tests of luck are independent.
        made = [Move(*move) for move in moves(players, Game.new(rules), derive_seed(number, name))]
        review, end = finish(review_game(evaluator, made, seat=0)), made[-1][1]
        wins.append(float(end.winner == 0))
        margins.append(spread(rules, end.scores, 0))
        lucks.append(review.split.luck)
        rests.append(review.split.remainder)
        tosses.append(review.costs(0, Phase.TOSS))
        plays.append(review.costs(0, Phase.PLAY))
    rate, interval = rate_with_interval([t + p for t, p in zip(tosses, plays, strict=True)])
    print(
        f"| `{name}` | {fmean(wins):.1%} ± {1.96 * standard_error(wins):.1%}"
        f" | {fmean(margins):+.1f} ± {1.96 * standard_error(margins):.1f}"
        f" | {rate:.2%} ± {interval:.2%}"
        f" | {sum(tosses, Costs()).rate:.2%} | {sum(plays, Costs()).rate:.2%}"
        f" | {fmean(lucks):+.1%} ({standard_error(lucks):.1%})"
        f" | {fmean(rests):+.1%} ({standard_error(rests):.1%}) |",
        flush=True,
    )
    return fmean(margins), rate, lucks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--against", choices=PLAYERS, help="club, or classic at lowball")
    parser.add_argument("--table", default="standard", choices=TABLES)
    parser.add_argument("--players", nargs="+", default=PLAYERS, choices=PLAYERS)
    options = parser.parse_args()
    rules = TABLES[options.table]
    names = [name for name in options.players if name in opponents_at(rules)]
    against = options.against or ("club" if "club" in opponents_at(rules) else "classic")
    print(f"{options.games} {options.table} games each against {against}; ± is a 95% interval")
    print("| Player | Won | Margin | Error rate | Tosses | Play | Luck (SE) | Remainder (SE) |")
    print("| --- " * 8 + "|")
    rows = {name: measure(name, against, options.games, rules) for name in names}
    print("By margin:    ", *sorted(rows, key=lambda name: rows[name][0]))
    print("By error rate:", *sorted(rows, key=lambda name: -rows[name][1]))
    lucks = [luck for row in rows.values() for luck in row[2]]
    print(
        f"Luck in all {len(lucks)} games: {fmean(lucks):+.1%} ± {1.96 * standard_error(lucks):.1%}"
    )


if __name__ == "__main__":
    main()
