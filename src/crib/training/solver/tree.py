"""The public tree: every order in which the cards could fall until nobody has a choice left.

An edge is one card. A go is not an edge: it is implied by who plays next, and tells the other
player that a hand has no rank below some `low`. Hands are numbered lowest rank first, so the
hands that remain possible are always the tail of their list.
"""

import numpy as np

from crib.core.scoring import MAX_COUNT
from crib.engine.hands import RANKS
from crib.training.draft import Array
from crib.training.solver.facts import Record, kernel, wide
from crib.training.solver.slots import BRANCHES, MAX_SLOTS, ROOT, SPARE

PONE, DEALER = 0, 1
NO_EDGE = -1
TEN = 10


@kernel(inline=True)
def edge(
    facts: Record,
    pile: int,
    last: int,
    who: int,
    rank: int,
    other_held: int,
    low: int,
    other_low: int,
) -> tuple[int, int, int, int]:
    """Return the new pile, the net points of `who`, and both lows, if `who` plays next.

    Where they cannot, the pile is `NO_EDGE`.
    """
    room = MAX_COUNT - wide(facts.total[pile])
    points, possible = 0, True
    if facts.value[rank] > room:
        # Nobody could play, so the count ended with a go.
        points = 1 if who == last else -1
        pile = 0
        low, other_low = max(low, room), max(other_low, room)
        possible = who != last or other_held == 0
    elif who == last and other_held:
        possible, other_low = room < TEN, max(other_low, room)
    if not possible or rank < low:
        return wide(NO_EDGE), 0, 0, 0
    return wide(facts.next_pile[pile, rank]), points + facts.points[pile, rank], low, other_low


@kernel()
def grow(all_facts: Array, copies: Array) -> Array:
    """Return the tree's `shape` for a pack with so many `copies` of each rank."""
    facts = all_facts[0]
    shape = np.zeros((MAX_SLOTS, 2), np.uint8)
    # By slot: pile, last, the cards held by each, the low of each, and the ranks played in base 5.
    states = np.full((MAX_SLOTS, 7), NO_EDGE, np.int64)
    states[ROOT] = np.array([0, DEALER, 4, 4, 0, 0, 0])
    slots = SPARE + RANKS
    for slot in range(MAX_SLOTS):
        state = states[slot]
        for who in range(2):
            held, other_held = state[2 + who], state[3 - who]
            if state[0] == NO_EDGE or held == 0:
                continue
            more = max(held - 1, other_held) > 1
            for rank in range(RANKS):
                pile, _, low, other_low = edge(
                    facts, state[0], state[1], who, rank, other_held, state[4 + who], state[5 - who]
                )
                if pile == NO_EDGE or state[6] // 5**rank % 5 == copies[rank]:
                    continue
                shape[slot, who] = held + BRANCHES if more else held
                if more:
                    child = states[slots + rank]
                    child[0], child[1], child[6] = pile, who, state[6] + 5**rank
                    child[2 + who], child[3 - who] = held - 1, other_held
                    child[4 + who], child[5 - who] = low, other_low
            if shape[slot, who] > BRANCHES:
                slots += RANKS
    return shape[:slots].copy()
