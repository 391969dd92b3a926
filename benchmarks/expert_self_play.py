"""The expert against itself: its means a deal, and whether its win chances come true."""

import argparse
from collections import defaultdict
from dataclasses import replace
from itertools import count
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from crib.core.cards import Cards
from crib.core.events import DealEnded, Pegged, Showed
from crib.core.game import Game
from crib.core.rules import Rules, rules_for
from crib.core.scoring import Kind
from crib.core.shuffle import derive_seed
from crib.core.view import Phase, View
from crib.engine import loading
from crib.engine.sampler import Sampler
from crib.players.base import Player
from crib.players.loop import moves

FORECAST_EVERY = 5
"""Decisions, at a table that is sampled. The rest are made with few samples, to save time."""


class Forecaster(Player):
    """Plays the engine's best option, and keeps the chances that it stated."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._careful = self._hurried = loading.evaluator(rules)
        if isinstance(self._careful, Sampler):
            self._hurried = replace(self._careful, fewest=90, tolerance=0.01, most=2000)
        self._decisions = count(seed)
        self.forecasts: list[float] = []

    def choose(self, view: View) -> Cards:
        if self._hurried is not self._careful and next(self._decisions) % FORECAST_EVERY:
            playable = view.playable if view.phase is Phase.PLAY else ()
            return playable if len(playable) == 1 else self._hurried.options(view)[0].cards
        best = self._careful.options(view)[0]
        self.forecasts.append(best.win)
        return best.cards


def play(rules: Rules, seed: int, means: dict[str, list[int]]) -> tuple[np.ndarray, bool]:
    """By tenth, the forecasts made, their sum and those come true. And if the first dealer won."""
    players = [Forecaster(rules, seed + seat) for seat in range(rules.seats)]
    points: dict[str, int] = defaultdict(int)
    for _, game, events in moves(players, Game.new(rules), seed):
        for event in events:
            if isinstance(event, (Pegged, Showed)):
                if event.seat not in (game.dealer, rules.left_of(game.dealer)):
                    continue
                role = "dealer" if event.seat == game.dealer else "pone"
                if isinstance(event, Showed):
                    points[f"{role} {'crib' if event.crib else 'hand'}"] += event.points
                elif event.items[0].kind not in (Kind.HEELS, Kind.HEAD_START):
                    points[f"{role} pegging"] += event.points
            elif isinstance(event, DealEnded):
                # Chosen by the score beforehand, since a game's last deal is more often a big one.
                for part in means if max(event.deal.scores) <= rules.target - 31 else ():
                    means[part].append(points[part])
                points.clear()
        if game.phase is Phase.DEAL and not game.deal_number:
            first_dealer = game.turn
    tenths = np.zeros((10, 3))
    for seat, player in enumerate(players):
        for forecast in player.forecasts:
            tenths[min(int(forecast * 10), 9)] += 1, forecast, rules.side(seat) == game.winner
    return tenths, game.winner == rules.side(first_dealer)


def draw(forecast: np.ndarray, actual: np.ndarray, margin: np.ndarray, path: Path) -> None:
    figure, axes = plt.subplots(figsize=(4.5, 4.5), layout="constrained")
    axes.plot([0, 100], [0, 100], color="0.7", linewidth=1)
    axes.errorbar(forecast, actual, margin, fmt="o", markersize=4, capsize=3, color="#1b6b4a")
    axes.set(xlabel="Predicted chance of winning (%)", ylabel="Games won (%)")
    axes.grid(alpha=0.2)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--chart", type=Path, help="such as docs/images/calibration.svg")
    parser.add_argument("--table", default="standard")
    options = parser.parse_args()
    parts = ("pone pegging", "pone hand", "dealer pegging", "dealer hand", "dealer crib")
    means: dict[str, list[int]] = {part: [] for part in parts}
    seeds = (derive_seed(options.seed, f"self/{game}") for game in range(options.games))
    games, firsts = map(
        np.array, zip(*(play(rules_for(options.table), seed, means) for seed in seeds), strict=True)
    )
    for part, values in (*means.items(), ("first dealer wins", firsts)):
        print(f"{part}: {np.mean(values):.3f} ± {1.96 * np.std(values) / len(values) ** 0.5:.3f}")
    made, predicted, won = games.sum(axis=0).T
    # A game's forecasts share its result, so the interval is over games.
    misses = games[:, :, 2] - games[:, :, 0] * won / made
    margin = 196 * np.sqrt((misses**2).sum(axis=0)) / made
    forecast, actual = 100 * predicted / made, 100 * won / made
    for row in zip(forecast, actual, margin, strict=True):
        print("predicted {:.1f}%, won {:.1f}% ± {:.1f}".format(*row))
    if options.chart:
        draw(forecast, actual, margin, options.chart)


if __name__ == "__main__":
    main()
