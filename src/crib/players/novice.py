"""A beginner, whose mistakes are the ones that people make in their first weeks."""

from crib.core.cards import Card, Cards
from crib.core.scoring import Kind, score_play
from crib.players.greedy import Greedy

SPOTS = {Kind.RUN: 0.5, Kind.FIFTEEN: 0.9}
"""How often a score in the play is noticed. The kinds not listed always are."""


class Novice(Greedy):
    """Keeps the points in sight and takes the points in sight, with no thought for what follows.

    It forgets the starter, the flush and whose crib it is. It leads fives, makes the count 21,
    and overlooks many a run.
    """

    def _spotted(self, pile: Cards, card: Card) -> int:
        items = score_play(pile, card)
        return sum(item.points for item in items if self._random.random() < SPOTS.get(item.kind, 1))
