"""The rules of the play as one record, which Numba passes to the solver's loops as a pointer."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from crib.core.cards import rank_value
from crib.core.scoring import MAX_COUNT
from crib.engine.hands import HANDS, NUMBER, RANKS
from crib.training.draft import ROW, Array

F = TypeVar("F", bound=Callable[..., Any])
Record = Any
"""One element of a structured array, whose fields a kernel reads as attributes."""

MAX_PILES = 1 << 16
NO_CARD = -1

FACTS = np.dtype(
    [
        ("next_pile", "u2", (MAX_PILES, ROW)),
        ("points", "u1", (MAX_PILES, ROW)),
        ("total", "u1", (MAX_PILES,)),
        ("value", "u1", (ROW,)),
        ("ranks", "u1", (len(HANDS), 4)),
        ("less", "u2", (len(HANDS), ROW)),
    ],
    align=True,
)
Facts = numba.from_dtype(FACTS)

wide = cast(Callable[[object], int], np.int64)
"""Numba compiles a kernel anew for each width of integer, and each literal, that it is given."""


def kernel(signature: object = None, *, inline: bool = False) -> Callable[[F], F]:
    compiler = numba.njit(signature, fastmath=True, error_model="numpy", forceinline=inline)
    return cast(Callable[[F], F], compiler)


def lay_out_facts(piles: Array) -> Array:
    facts = np.zeros(1, FACTS)
    facts["next_pile"][0, : len(piles), :RANKS] = piles["next"]
    facts["points"][0, : len(piles)] = piles["points"]
    facts["total"][0, : len(piles)] = piles["count"]
    facts["value"][0] = [rank_value(r + 1) if r < RANKS else MAX_COUNT + 1 for r in range(ROW)]
    facts["ranks"][0] = [(*hand, 0, 0, 0, 0)[:4] for hand in HANDS]
    for number, hand in enumerate(HANDS):
        for at, rank in enumerate(hand):
            facts["less"][0, number, rank] = NUMBER[hand[:at] + hand[at + 1 :]]
    return facts


@kernel(inline=True)
def fitting(facts: Record, hand: int, held: int, pile: int) -> int:
    """Return how many cards fit. A hand's ranks ascend, so they are its first."""
    room = MAX_COUNT - wide(facts.total[pile])
    fit = 0
    for at in range(held):
        fit += facts.value[facts.ranks[hand, at]] <= room
    return fit


@kernel(inline=True)
def repeats(facts: Record, hand: int, at: int) -> bool:
    """Return whether a card has the rank of the one before it.

    Two cards of a rank are one choice, which the first of them stands for.
    """
    return at > 0 and bool(facts.ranks[hand, at] == facts.ranks[hand, at - 1])


@kernel()
def last_cards(facts: Record, pile: int, card: int, other: int) -> int:
    """Return the net points of whoever is to play, when neither has more than one card left."""
    net, sign, last = 0, 1, -1
    while card != NO_CARD or other != NO_CARD:
        if card != NO_CARD and facts.total[pile] + facts.value[card] <= MAX_COUNT:
            net += sign * wide(facts.points[pile, card])
            pile, last, card = wide(facts.next_pile[pile, card]), sign, NO_CARD
        elif pile != 0 and last == sign:
            net, pile = net + sign, 0
        card, other, sign = other, card, -sign
    return net + last * (pile != 0)
