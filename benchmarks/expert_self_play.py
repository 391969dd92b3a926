"""The expert against itself: its means a deal, and whether its win chances come true."""

import argparse
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

from crib.core.cards import Cards
from crib.core.events import DealEnded, Pegged, Showed
from crib.core.game import Game
from crib.core.scoring import Kind
from crib.core.shuffle import derive_seed
from crib.core.view import Phase, View
from crib.engine import loading
from crib.players.expert import Expert
from crib.players.loop import moves


class Forecaster(Expert):
    def __init__(self) -> None:
        super().__init__()
        self.forecasts: list[float] = []

    def choose(self, view: View) -> Cards:
        best = loading.engine().options(view)[0]
        self.forecasts.append(best.win)
        return best.cards


def play(seed: int, means: dict[str, list[int]]) -> tuple[np.ndarray, bool]:
    """By tenth, the forecasts made, their sum and those come true. And if the first dealer won."""
    players = [Forecaster(), Forecaster()]
    points: dict[str, int] = defaultdict(int)
    for _, game, events in moves(players, Game.new(), seed):
        for event in events:
            if isinstance(event, (Pegged, Showed)):
                role = "dealer" if event.seat == game.dealer else "pone"
                if isinstance(event, Showed):
                    points[f"{role} {'crib' if event.crib else 'hand'}"] += event.points
                elif event.items[0].kind is not Kind.HEELS:
                    points[f"{role} pegging"] += event.points
            elif isinstance(event, DealEnded):
                # Chosen by the score beforehand, since a game's last deal is more often a big one.
                for part in means if max(event.deal.scores) <= 90 else ():
                    means[part].append(points[part])
                points.clear()
        if game.phase is Phase.DEAL and not game.deal_number:
            first_dealer = game.turn
    tenths = np.zeros((10, 3))
    for seat, player in enumerate(players):
        for forecast in player.forecasts:
            tenths[min(int(forecast * 10), 9)] += 1, forecast, seat == game.winner
    return tenths, game.winner == first_dealer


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
    parser.add_argument("--chart", type=Path, default=Path("docs/images/calibration.svg"))
    options = parser.parse_args()
    parts = ("pone pegging", "pone hand", "dealer pegging", "dealer hand", "dealer crib")
    means: dict[str, list[int]] = {part: [] for part in parts}
    seeds = (derive_seed(options.seed, f"self/{game}") for game in range(options.games))
    games, firsts = map(np.array, zip(*(play(seed, means) for seed in seeds), strict=True))
    for part, values in (*means.items(), ("first dealer wins", firsts)):
        print(f"{part}: {np.mean(values):.3f} ± {1.96 * np.std(values) / len(values) ** 0.5:.3f}")
    made, predicted, won = games.sum(axis=0).T
    # A game's forecasts share its result, so the interval is over games.
    misses = games[:, :, 2] - games[:, :, 0] * won / made
    margin = 196 * np.sqrt((misses**2).sum(axis=0)) / made
    forecast, actual = 100 * predicted / made, 100 * won / made
    for row in zip(forecast, actual, margin, strict=True):
        print("predicted {:.1f}%, won {:.1f}% ± {:.1f}".format(*row))
    draw(forecast, actual, margin, options.chart)


if __name__ == "__main__":
    main()
