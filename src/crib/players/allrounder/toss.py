"""The toss: the mean hand, and the mean crib at what it is worth to this seat."""

from typing import NamedTuple

from crib.core.cards import Cards
from crib.core.view import View
from crib.players.allrounder.stakes import stakes
from crib.players.club import crib_mean
from crib.players.hand_means import keeps, starter_count


class WeighedToss(NamedTuple):
    cards: Cards
    worth: float
    hand: float
    crib: float
    """The mean of the whole crib, whoever owns it."""


def weigh_tosses(view: View) -> list[WeighedToss]:
    """Every toss, best first."""
    stake = stakes(view)
    for_hand, for_crib = stake[view.side], stake[view.rules.side(view.dealer)]
    starters = starter_count(view.dealt)
    weighed = []
    for toss, points in keeps(tuple(sorted(view.dealt)), view.rules.tossed):
        hand, crib = points / starters, float(crib_mean(toss))
        weighed.append(WeighedToss(toss, for_hand * hand + for_crib * crib, hand, crib))
    return sorted(weighed, key=lambda option: -option.worth)
