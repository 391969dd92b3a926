"""A benchmark: the player who never looks past the points in sight."""

from itertools import combinations
from random import Random

from crib.core.cards import Card, Cards, without
from crib.core.scoring import points_of, rank_points, score_play
from crib.core.view import Phase, View
from crib.players.base import Player


class Greedy(Player):
    """Keeps and pegs the most points now, or the fewest at lowball. Chance breaks a tie."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.TOSS:
            tosses = combinations(view.hand, view.rules.tossed)
            seen = {toss: _sure_points(without(view.hand, toss)) for toss in tosses}
        else:
            seen = {(card,): self._spotted(view.pile, card) for card in view.playable}
        best = min(seen.values()) if view.rules.lowball else max(seen.values())
        return self._random.choice([cards for cards, points in seen.items() if points == best])

    def _spotted(self, pile: Cards, card: Card) -> int:
        return points_of(score_play(pile, card))


def _sure_points(keep: Cards) -> int:
    """Return the points for fifteens, pairs and runs before the cut."""
    return rank_points(keep[1:], keep[0])
