"""What the hands and the crib may count. A card here is `Card.index`: 4 × rank + suit."""

import numpy as np

from crib.engine.hands import FIRST
from crib.engine.jit import kernel, wide
from crib.engine.kernels.belief import JACKS, jacks_in, joined, ways
from crib.engine.layout import SHOWS, Record
from crib.engine.tables import Array

FLUSH_KEPT = 0.03
"""How often a sound player's four different ranks are a flush, about twice as often as dealt."""


@kernel()
def hand_of(facts: Record, cards: Array) -> int:
    hand = wide(0)
    for card in cards:
        hand = wide(facts.more[hand, card >> 2])
    return hand


@kernel()
def hand_points(facts: Record, cards: Array, starter: int) -> int:
    points = wide(facts.show[hand_of(facts, cards), starter >> 2])
    suited = 0
    for card in cards:
        points += card == 4 * JACKS + (starter & 3)
        suited += card & 3 == cards[0] & 3
    if suited == 4:
        points += 4 + (starter & 3 == cards[0] & 3)
    return points


@kernel()
def nobs_a_jack(unseen_cards: Array, starter: int) -> float:
    """The chance that any one unseen jack is his nobs."""
    if starter >> 2 == JACKS or not unseen_cards[4 * JACKS + (starter & 3)]:
        return 0.0
    jacks = 0
    for suit in range(4):
        jacks += unseen_cards[4 * JACKS + suit]
    return 1 / jacks


@kernel()
def toss_weights(facts: Record, desk: Record, their_role: int, unseen: Array) -> Array:
    """The chance of each pair of ranks as the opponent's toss."""
    weights = np.empty(FIRST[3] - FIRST[2])
    total = 0.0
    for at in range(len(weights)):
        weights[at] = ways(facts, FIRST[2] + at, unseen) * desk.liking[their_role, FIRST[2] + at]
        total += weights[at]
    for at in range(len(weights)):
        weights[at] /= total
    return weights


@kernel()
def crib_odds(
    facts: Record,
    their_role: int,
    weights: Array,
    toss: Array,
    starters: Array,
    unseen_cards: Array,
    odds: Array,
) -> None:
    """The chance of each total in the crib, for starters of one rank that are equally likely."""
    my_nobs = their_nobs = flush = 0.0
    for starter in starters:
        nobs = 4 * JACKS + (starter & 3)
        my_nobs += (toss[0] == nobs or toss[1] == nobs) / len(starters)
        their_nobs += nobs_a_jack(unseen_cards, starter) / len(starters)
        if toss[0] & 3 == toss[1] & 3 == starter & 3:
            suited = left = 0
            for card in range(52):
                if unseen_cards[card] and card != starter:
                    left += 1
                    suited += card & 3 == starter & 3
            flush += suited * (suited - 1) / (left * (left - 1)) / len(starters)
    mine = hand_of(facts, toss)
    for points in range(SHOWS):
        odds[points] = 0
    rank, total = starters[0] >> 2, 0.0
    for at in range(len(weights)):
        theirs = FIRST[2] + at
        weight = weights[at] * facts.tilt[their_role, mine - FIRST[2], rank, at]
        if weight > 0:
            total += weight
            points = facts.show[joined(facts, mine, theirs), rank]
            nobs_chance = min(my_nobs + their_nobs * jacks_in(facts, theirs), 1.0)
            odds[points] += weight * (1 - nobs_chance)
            odds[points + 1] += weight * nobs_chance
    for points in range(SHOWS - 1, -1, -1):
        flushed = odds[points - 5] * flush if points >= 5 else 0.0
        odds[points] = (odds[points] * (1 - flush) + flushed) / total


@kernel(inline=True)
def all_different(facts: Record, keep: int) -> bool:
    ranks = facts.ranks[keep]
    return bool(ranks[0] != ranks[1] and ranks[1] != ranks[2] and ranks[2] != ranks[3])
