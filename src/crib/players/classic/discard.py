"""The toss: keep the best mean hand, with an eye to what the crib is sure to get."""

from crib.core.cards import Cards
from crib.core.view import View
from crib.players.hand_means import keeps, starter_count

Weighed = tuple[int, Cards, int, int]
"""A toss's worth, its cards, and the hand's and the crib's parts of that worth.

The figures are sums over the starters.
"""


def crib_points(toss: Cards) -> int:
    """Return what a toss is sure to give the crib: two for a pair or a fifteen.

    No two cards are both.
    """
    if len(toss) != 2:
        return 0
    one, other = toss
    return 2 if one.rank == other.rank or one.value + other.value == 15 else 0


def weigh_tosses(view: View) -> list[Weighed]:
    """Return every toss, best first. Equals stay in the order of the hand as dealt."""
    weight = starter_count(view.dealt) * (1 if view.owns_crib else -1)
    weighed = []
    for toss, hand in keeps(view.dealt, view.rules.tossed):
        crib = weight * crib_points(toss)
        weighed.append((hand + crib, toss, hand, crib))
    return sorted(weighed, key=lambda option: -option[0])
