"""A beginner, whose mistakes are the ones that people make in their first weeks."""

from crib.core.cards import Card, Cards
from crib.core.claims import MOST_POINTS
from crib.core.scoring import Item, Kind, points_of, score_play
from crib.core.view import View
from crib.players.greedy import Greedy

SPOTS = {Kind.RUN: 0.5, Kind.FIFTEEN: 0.9}
"""How often a score in the play is noticed. The kinds not listed always are."""

OVERLOOKS = {Kind.FIFTEEN: 0.08, Kind.RUN: 0.08, Kind.FLUSH: 0.3, Kind.NOBS: 0.3, Kind.GO: 0.05}
"""How often a combination is left out of a count. The kinds not listed never are."""
COUNTS_TWICE = 0.05
"""How often, in a hand of several fifteens, one of them is counted again."""
CALLS = 0.6
"""How often an opponent's missed points are noticed."""


class Novice(Greedy):
    """Keeps the points in sight and takes the points in sight, with no thought for what follows.

    It forgets the starter, the flush and whose crib it is. It leads fives, makes the count 21,
    and overlooks many a run. Counting for itself, it drops a combination now and then.
    """

    def claim(self, view: View) -> int:
        assert view.reckoning is not None
        items = view.reckoning.items
        fifteens = [item for item in items if item.kind is Kind.FIFTEEN]
        found = [item for item in items if not self._overlooks(item)]
        if len(fifteens) > 1 and self._random.random() < COUNTS_TWICE:
            found.append(fifteens[0])
        return min(points_of(found), MOST_POINTS)

    def call(self, view: View) -> int:
        return super().call(view) if self._random.random() < CALLS else 0

    def _overlooks(self, item: Item) -> bool:
        return self._random.random() < OVERLOOKS.get(item.kind, 0)

    def _spotted(self, pile: Cards, card: Card) -> int:
        items = score_play(pile, card)
        return sum(item.points for item in items if self._random.random() < SPOTS.get(item.kind, 1))
