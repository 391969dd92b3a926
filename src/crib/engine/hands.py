"""Every hand of up to four ranks, numbered. Suits mean nothing in the play.

Within the engine a rank runs from 0 for an ace to 12 for a king.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement

from crib.core.cards import Card

RANKS = 13

HANDS = [hand for size in range(5) for hand in combinations_with_replacement(range(RANKS), size)]
NUMBER = {hand: number for number, hand in enumerate(HANDS)}

FIRST = (*(NUMBER[(0,) * size] for size in range(5)), len(HANDS))
"""The hands of `n` cards are numbered from `FIRST[n]` up to `FIRST[n + 1]`."""
TOSSES = range(FIRST[2], FIRST[3])
KEEPS = range(FIRST[4], FIRST[5])


def number_of(cards: Iterable[Card]) -> int:
    return NUMBER[tuple(sorted([card.rank - 1 for card in cards]))]
