"""What the expert gains by learning its opponent, over the same expert knowing nothing.

Twenty learners each play their own games. Each one's picture is then frozen and tried on other
deals. An interval is over the learners, so it takes in the luck of what they were shown.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np

from benchmarks.paired_deals import Maker, club, play_deals, starts
from benchmarks.styles import Brash, Timid
from crib.arena.entrants import Entrant
from crib.arena.match import play_match
from crib.arena.tally import student
from crib.core.cards import rank_value
from crib.core.shuffle import derive_seed
from crib.engine import habits as habit
from crib.engine import loading
from crib.engine.analysis import Engine
from crib.players.classic import Classic
from crib.players.expert import AdaptingExpert, Expert
from crib.players.loop import play_game
from crib.training.draft import DraftTables

SEED = 2026
RIVALS: dict[str, Maker] = {
    "club": club,
    "classic": lambda _: Classic(),
    "timid": lambda _: Timid(),
    "brash": lambda _: Brash(),
    "expert": Expert,
}


class Size(NamedTuple):
    learners: int
    stops: Sequence[int]
    """The games after which each learner's picture is tried."""
    deals: int
    """In a trial, shared among the learners."""


def told_clubs_policy() -> Engine:
    """`club`'s own formulas, written as habits and made all but certain."""
    engine, habits = loading.engine(), np.zeros(habit.HABITS)
    habits[[habit.POINTS, habit.RISK, habit.BLOCKS]] = 1, -1, 1
    habits[habit.LEAD :] = [0.01 * rank_value(rank) for rank in range(1, 14)] * 2
    tosses = [10.0, 0.0, 10.0] + [0.0] * 2 * habit.LEANINGS  # The hand and the crib alone.
    unwary = Engine(replace(DraftTables.of(engine.tables), liking=np.ones(1)).packed())
    return engine.but(habits=(60 * habits).tolist(), liking=unwary.liking_of(tosses))


def margin(figures: np.ndarray) -> float:
    return student(len(figures) - 1) * figures.std(ddof=1) / len(figures) ** 0.5


def in_words(figures: np.ndarray, digits: int) -> str:
    return f"{figures.mean():+.{digits}f} ± {margin(figures):.{digits}f}"


class School:
    def __init__(self, learners: int) -> None:
        self._learners = [AdaptingExpert(seed) for seed in range(learners)]
        self._games = count()

    def learn(self, rival: str, games: int) -> list[Engine]:
        """Each learner's picture after so many more games."""
        for learner in self._learners:
            for game in islice(self._games, games):
                players = [learner, RIVALS[rival](game)]
                play_game(players, seed=derive_seed(SEED, f"learning/{game}"))
        return [learner.profile.engine() for learner in self._learners]


class Trial:
    def __init__(self, rival: str, size: Size) -> None:
        self._rival, dealt = RIVALS[rival], starts(SEED)
        self._shares = [
            list(islice(dealt, size.deals // size.learners)) for _ in range(size.learners)
        ]
        self._unknowing = self._results([None] * size.learners)

    def report(self, title: str, pictures: Sequence[Engine]) -> np.ndarray:
        """Returns each learner's gain in net points a deal."""
        wins, points = (self._results(pictures) - self._unknowing).T
        print(f"{title}: {in_words(points, 3)} a deal, win rate {in_words(wins, 1)}", flush=True)
        return points

    def _results(self, pictures: Sequence[Engine | None]) -> np.ndarray:
        results = (
            play_deals(partial(Expert, engine=picture), self._rival, share)
            for picture, share in zip(pictures, self._shares, strict=True)
        )
        return np.array([result.mean(axis=0) for result in results])


def gains(rival: str, trial: Trial, learners: int, stops: Sequence[int]) -> list[np.ndarray]:
    school = School(learners)
    return [
        trial.report(f"{rival}, {games} games", school.learn(rival, games - before))
        for before, games in zip((0, *stops), stops, strict=False)
    ]


def curve(size: Size, chart: Path) -> None:
    trial = Trial("club", size)
    learned = gains("club", trial, size.learners, size.stops)
    told = trial.report("club, told its policy", [told_clubs_policy()] * size.learners)
    print(f"beyond half of the told gain: {in_words(learned[-1] - told / 2, 3)}")
    figure, axes = plt.subplots(figsize=(6, 3.5), layout="constrained")
    means, margins = ([0, *map(of, learned)] for of in (np.mean, margin))
    games = (0, *size.stops)
    axes.errorbar(games, means, margins, fmt="o-", capsize=3, color="#1b6b4a", label="Learned")
    axes.axhline(told.mean(), color="0.5", linestyle="--", label="Told club's policy")
    axes.set(xlabel="Games against club", ylabel="Gain in net points a deal", xticks=games)
    axes.legend(loc="lower right")
    figure.savefig(chart, metadata={"Date": None, "Creator": None})


def trap(lure: str, then: str, size: Size, lure_games: int) -> None:
    """Measure the learners against an opponent who plays one way, and then another."""
    trial, school = Trial(then, size), School(size.learners)
    trial.report(f"{lure}, and at once {then}", school.learn(lure, lure_games))
    trial.report("2 games later", school.learn(then, 2))
    trial.report("10 games later", school.learn(then, 8))


def match(size: Size, games: int) -> None:
    """Play whole games against `club`, in duplicate pairs, with the last stop's pictures."""
    rates = []
    for number, picture in enumerate(School(size.learners).learn("club", size.stops[-1])):
        sides = Entrant("learner", partial(Expert, engine=picture)), Entrant("club", club)
        result = play_match(
            *sides, games // size.learners, seed=derive_seed(SEED, f"match/{number}")
        )
        rates.append((100 * result.tally.wins.mean, result.tally.net_points.mean))
        print(f"learner {number + 1}: {rates[-1][0]:.1f}%", flush=True)
    wins, points = np.transpose(rates)
    print(f"{games} games: {wins.mean():.2f}% ± {margin(wins):.2f}, {in_words(points, 3)} a deal")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="+", choices=[*RIVALS, "trap", "match"])
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--games", type=int, default=40_000, help="in the match")
    parser.add_argument("--learners", type=int, default=20)
    parser.add_argument("--stops", type=int, nargs="+", default=[10, 50, 200], help="games learned")
    parser.add_argument("--lure-games", type=int, default=100, help="before the trap is sprung")
    parser.add_argument("--chart", type=Path, default=Path("docs/images/adaptation.svg"))
    options = parser.parse_args()
    size = Size(options.learners, options.stops, options.deals)
    for name in options.trials:
        if name == "club":
            curve(size, options.chart)
        elif name == "match":
            match(size, options.games)
        elif name == "trap":
            trap("club", "expert", size, options.lure_games)
            trap("timid", "brash", size, options.lure_games)
        else:
            gains(name, Trial(name, size), size.learners, size.stops[:2])


if __name__ == "__main__":
    main()
