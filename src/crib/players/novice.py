"""A beginner, whose mistakes are the ones that people make in their first weeks."""

from itertools import combinations
from random import Random

from crib.core.cards import Card, Cards, without
from crib.core.scoring import Kind, rank_points, score_play
from crib.core.view import Phase, View
from crib.players.base import Player

SPOTS = {Kind.RUN: 0.5, Kind.FIFTEEN: 0.9}
"""How often a score in the play is noticed. The kinds not listed always are."""


class Novice(Player):
    """Keeps the points in sight and takes the points in sight, with no thought for what follows.

    It forgets the starter, the flush and whose crib it is. It leads fives, makes the count 21,
    and overlooks many a run.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.TOSS:
            tosses = combinations(view.hand, view.rules.tossed)
            seen = {toss: _sure_points(without(view.hand, toss)) for toss in tosses}
        else:
            seen = {(card,): self._spotted(view.pile, card) for card in view.playable}
        best = max(seen.values())
        return self._random.choice([cards for cards, points in seen.items() if points == best])

    def _spotted(self, pile: Cards, card: Card) -> int:
        items = score_play(pile, card)
        return sum(item.points for item in items if self._random.random() < SPOTS.get(item.kind, 1))


def _sure_points(keep: Cards) -> int:
    """Fifteens, pairs and runs before the cut."""
    return rank_points(keep[1:], keep[0])
