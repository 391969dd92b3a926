"""What the expert gains by learning its opponent, over the same expert knowing nothing.

It learns in whole games. Its picture is then frozen and tried on other deals, in pairs.
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from benchmarks.paired_deals import play_deals, starts, with_interval
from benchmarks.styles import Brash, Timid
from crib.core.cards import rank_value
from crib.core.shuffle import derive_seed
from crib.engine import discards, loading
from crib.engine import habits as habit
from crib.engine.analysis import Engine
from crib.players.base import Player
from crib.players.classic import Classic
from crib.players.club import Club
from crib.players.expert import AdaptingExpert, Expert
from crib.players.loop import play_game

SEED = 2026
RIVALS = {"classic": Classic, "timid": Timid, "brash": Brash, "expert": lambda: Expert(1)}


def told_clubs_policy() -> Engine:
    """`club`'s own formulas, written as habits and made all but certain."""
    engine, habits = loading.engine(), np.zeros(habit.HABITS)
    habits[[habit.POINTS, habit.RISK, habit.BLOCKS]] = 1, -1, 1
    habits[habit.LEAD :] = [0.01 * rank_value(rank) for rank in range(1, 14)] * 2
    tosses = np.zeros_like(discards.SOUND)
    tosses[[discards.HAND, discards.CRIB]] = 10
    tables = engine.tables
    liking = discards.Discards(tables.show, tables.pegging, np.ones_like(tables.liking))
    return engine.but(habits=60 * habits, liking=liking.liking(tosses))


class Trial:
    def __init__(self, rival: Player, deals: int) -> None:
        self.rival = rival
        self._deals = list(islice(starts(SEED), deals))
        self._unknowing = play_deals(Expert(0), rival, self._deals)

    def report(self, title: str, engine: Engine) -> np.ndarray:
        gains = play_deals(Expert(0, engine=engine), self.rival, self._deals) - self._unknowing
        wins, points = gains.T
        print(f"{title}: {with_interval(points, 3)} points a deal, win rate {with_interval(wins)}")
        return points


def learn(learner: AdaptingExpert, rival: Player, games: int, seeds: Iterator[int]) -> Engine:
    for seed in islice(seeds, games):
        play_game([learner, rival], seed=derive_seed(SEED, f"learning/{seed}"))
    return learner.engine


def curve(deals: int, chart: Path) -> None:
    trial, learner, seeds, stops = Trial(Club(), deals), AdaptingExpert(0), count(), (10, 50, 200)
    gains = [
        trial.report(f"club, {games} games", learn(learner, Club(), games - before, seeds))
        for before, games in zip((0, *stops), stops, strict=False)
    ]
    told = trial.report("club, told its policy", told_clubs_policy()).mean()
    figure, axes = plt.subplots(figsize=(6, 3.5), layout="constrained")
    margins = [0, *(1.96 * gain.std() / len(gain) ** 0.5 for gain in gains)]
    means = [0, *(gain.mean() for gain in gains)]
    axes.errorbar(
        (0, *stops), means, margins, fmt="o-", capsize=3, color="#1b6b4a", label="Learned"
    )
    axes.axhline(told, color="0.5", linestyle="--", label="Told club's policy")
    axes.set(xlabel="Games against club", ylabel="Gain in net points a deal", xticks=(0, *stops))
    axes.legend(loc="lower right")
    figure.savefig(chart, metadata={"Date": None, "Creator": None})


def trap(deals: int) -> None:
    """The opponent is timid for 200 games, and then brash."""
    trial, learner, seeds = Trial(Brash(), deals), AdaptingExpert(0), count()
    trial.report("as the style changes", learn(learner, Timid(), 200, seeds))
    trial.report("5 games later", learn(learner, Brash(), 5, seeds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="+", choices=["club", *RIVALS, "trap"])
    parser.add_argument("--deals", type=int, default=8000)
    parser.add_argument("--chart", type=Path, default=Path("docs/images/adaptation.svg"))
    options = parser.parse_args()
    for name in options.rivals:
        if name == "club":
            curve(options.deals, options.chart)
        elif name == "trap":
            trap(options.deals)
        else:
            trial = Trial(RIVALS[name](), options.deals)
            trial.report(f"{name}, 50 games", learn(AdaptingExpert(0), trial.rival, 50, count()))


if __name__ == "__main__":
    main()
