"""Compare versions of a player one deal at a time, which needs far fewer deals than games do.

Every version plays the same deals from the same scores, taken from games between two `club`
players. A deal is worth the change in the engine's table of win chance. Times the deals in a
game, that estimates the change in win rate. The table is only the referee here, so a version
cannot gain by agreeing with it unless its points really do.
"""

import time
from collections.abc import Callable, Iterator, Mapping
from itertools import count, islice

import numpy as np

from crib.core.game import Game
from crib.core.shuffle import derive_seed
from crib.core.view import Phase
from crib.engine import loading
from crib.players.base import Player
from crib.players.club import Club
from crib.players.loop import moves

Start = tuple[Game, int]
"""A game about to be dealt, and the seed of its cards."""
Maker = Callable[[int], Player]
"""Makes a player from a seed. Each deal gets new ones, so that all versions mix alike."""


def club(_seed: int) -> Player:
    return Club()


def starts(seed: int) -> Iterator[Start]:
    for number in count():
        cards = derive_seed(seed, f"paired/{number}")
        for _, game, _ in moves([Club(), Club()], Game.new(), cards):
            if game.phase is Phase.DEAL:
                yield game, derive_seed(cards, "again")


def chance(game: Game) -> float:
    return loading.engine().chances_before_deal(
        game.rules, game.scores, 0 if game.turn == 0 else 1
    )[0]


def play_deals(player: Maker, rival: Maker, deals: list[Start]) -> np.ndarray:
    """For each deal, the player's gain in win rate a game (in points of 100) and in points."""
    deals_a_game = len(deals) / sum(game.deal_number == 0 for game, _ in deals)
    rows = []
    for before, seed in deals:
        players = [player(derive_seed(seed, "player")), rival(derive_seed(seed, "rival"))]
        played = (game for _, game, _ in moves(players, before, seed))
        after = next(game for game in played if game.phase in (Phase.DEAL, Phase.OVER))
        mine, theirs = np.subtract(after.scores, before.scores)
        rows.append((100 * deals_a_game * (chance(after) - chance(before)), mine - theirs))
    return np.array(rows)


def with_interval(values: np.ndarray, digits: int = 2) -> str:
    return f"{values.mean():+.{digits}f} ± {1.96 * values.std() / len(values) ** 0.5:.{digits}f}"


def compare(versions: Mapping[str, Maker], rival: Maker, deals: int, seed: int) -> None:
    """Print each version's gain over the first, with 95% intervals."""
    chosen = list(islice(starts(seed), deals))
    first = None
    for name, player in versions.items():
        began = time.process_time()
        result = play_deals(player, rival, chosen)
        pace = (time.process_time() - began) / deals * 1e3
        first = result if first is None else first
        wins, points = (result - first).T
        figures = f"win rate {with_interval(wins)}, points a deal {with_interval(points, 3)}"
        print(f"{name:28} {figures}, {pace:.1f} ms a deal", flush=True)
