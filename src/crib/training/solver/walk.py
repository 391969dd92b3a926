"""One pass over the tree for one player, carrying the other's chance of each hand.

The chance of a pair of hands is a product: each hand's own weight, and for every card played the
number of its rank still in the pack. So card removal is a factor on each edge.
"""

import numba
import numpy as np
from numba import float32, int32, int64, void

from crib.engine.hands import FIRST, HANDS, KEEPS, RANKS
from crib.training.draft import ROW, Array
from crib.training.solver.facts import (
    MAX_PILES,
    NO_CARD,
    Facts,
    Record,
    fitting,
    kernel,
    last_cards,
    repeats,
    wide,
)
from crib.training.solver.tree import NO_EDGE, edge

EMPTY = RANKS
"""The lane of an ending that stands for having no card."""
LEVELS = 9

SHEET = np.dtype(
    [
        ("player", "i8"),
        ("best_reply", "?"),
        ("regret_weight", "f4"),
        ("average_weight", "f4"),
        ("left", "f4", (ROW,)),
        ("first", "i8", (5, RANKS + 1)),
        # [pile, whether I just played, their card, my card]: my net points from the last cards.
        ("endings", "i1", (MAX_PILES, 2, RANKS + 1, ROW)),
        ("reach", "f4", (LEVELS, len(KEEPS))),
        ("value", "f4", (LEVELS, len(KEEPS))),
        ("by_rank", "f4", (LEVELS, RANKS, FIRST[4] - FIRST[3])),
        ("odds", "f4", (4,)),
    ],
    align=True,
)
"""`first[held, low]` is the place of the first hand with no rank below `low`."""

Sheet = numba.from_dtype(SHEET)


def new_sheet(facts: Array, piles: int) -> Array:
    sheet = np.zeros(1, SHEET)
    for held in range(1, 5):
        lowest = [hand[0] for hand in HANDS[FIRST[held] : FIRST[held + 1]]]
        sheet["first"][0, held] = np.searchsorted(lowest, range(RANKS + 1))
    _fill_endings(facts, sheet, piles)
    return sheet


@kernel()
def _fill_endings(facts: Array, sheet: Array, piles: int) -> None:
    endings = sheet[0].endings
    for pile in range(piles):
        for own in range(RANKS):
            for other in range(RANKS + 1):
                card = NO_CARD if other == EMPTY else other
                net = last_cards(facts[0], pile, card, own)
                endings[pile, 1, other, own], endings[pile, 0, own, other] = -net, net


@kernel(inline=True)
def _ending(
    sheet: Record, level: int, pile: int, i_played: int, held: int, their_held: int, net: int
) -> None:
    """Fill `value[level]` where neither player has more than one card."""
    value = sheet.value[level]
    for lane in range(ROW):
        value[lane] = 0
    for at in range(RANKS if their_held else 1):
        theirs = at if their_held else EMPTY
        weight = sheet.reach[level, at] * sheet.left[theirs]
        if weight > 0:
            for lane in range(ROW):
                left = sheet.left[lane] - np.float32(lane == theirs)
                points = np.float32(net) + np.float32(sheet.endings[pile, i_played, theirs, lane])
                value[lane] += weight * left * points
    if held == 0:
        value[0] = value[EMPTY]


@kernel(inline=True)
def _choices(
    facts: Record, sheet: Record, weights: Array, at: int, hand: int, held: int, pile: int
) -> int:
    """Put in `odds` a hand's positive weights as chances. Returns how many cards it could play.

    A hand with no card that fits is next asked after the go, when any card will do.
    """
    fit = fitting(facts, hand, held, pile) or held
    total = count = np.float32(0)
    for card in range(fit):
        new = np.float32(not repeats(facts, hand, card))
        sheet.odds[card] = max(weights[np.uint64(at + card)], np.float32(0)) * new
        total += sheet.odds[card]
        count += new
    for card in range(fit):
        even = np.float32(not repeats(facts, hand, card)) / count
        sheet.odds[card] = sheet.odds[card] / total if total > 0 else even
    return fit


@kernel()
def _split_reach(
    facts: Record,
    sheet: Record,
    regrets: Array,
    average: Array,
    start: int,
    level: int,
    pile: int,
    held: int,
) -> None:
    """Share the other player's reach among their cards, and add their play to its average."""
    for rank in range(RANKS):
        for rest in range(FIRST[held] - FIRST[held - 1]):
            sheet.by_rank[level, rank, rest] = 0
    for place in range(FIRST[held + 1] - FIRST[held]):
        reach, hand, at = sheet.reach[level, place], FIRST[held] + place, start + place * held
        if reach == 0:
            continue
        if held == 1:
            sheet.by_rank[level, place, 0] = reach
            continue
        for card in range(_choices(facts, sheet, regrets, at, hand, held, pile)):
            rank, share = facts.ranks[hand, card], reach * sheet.odds[card]
            sheet.by_rank[level, rank, facts.less[hand, rank] - FIRST[held - 1]] += share
            if not sheet.best_reply:
                average[np.uint64(at + card)] += sheet.average_weight * share


@kernel()
def _choose(
    facts: Record,
    sheet: Record,
    regrets: Array,
    start: int,
    level: int,
    pile: int,
    held: int,
    low: int,
) -> None:
    """Add each of the player's hands' worth from that of its cards, and update its regrets."""
    for place in range(sheet.first[held, low], FIRST[held + 1] - FIRST[held]):
        hand, at = FIRST[held] + place, start + place * held
        if held == 1:
            sheet.value[level, place] += sheet.by_rank[level, place, 0]
            continue
        fit = _choices(facts, sheet, regrets, at, hand, held, pile)
        mean, best = np.float32(0), np.float32(-1e30)
        for card in range(fit):
            rank = facts.ranks[hand, card]
            worth = sheet.by_rank[level, rank, facts.less[hand, rank] - FIRST[held - 1]]
            mean += sheet.odds[card] * worth
            best = max(best, worth)
            sheet.odds[card] = worth
        sheet.value[level, place] += best if sheet.best_reply else mean
        for card in range(0 if sheet.best_reply else fit):
            old = regrets[np.uint64(at + card)]
            regret = sheet.regret_weight * (sheet.odds[card] - mean)
            regrets[np.uint64(at + card)] = (old if old > 0 else old * np.float32(0.5)) + regret


@kernel(void(Facts, Sheet, int32[:, ::1], int64[:, ::1], float32[::1], float32[::1], *[int64] * 9))
def walk(
    facts: Record,
    sheet: Record,
    below: Array,
    starts: Array,
    regrets: Array,
    average: Array,
    slot: int,
    level: int,
    pile: int,
    last: int,
    my_held: int,
    their_held: int,
    my_low: int,
    their_low: int,
    net: int,
) -> None:
    """Fill `value[level]`, by the player's hand, from `reach[level]`, by the other's."""
    my_hands = FIRST[my_held + 1] - FIRST[my_held]
    for place in range(my_hands):
        sheet.value[level, place] = 0
    for who in range(2):
        start, mine = starts[slot, who], who == sheet.player
        if start < 0:
            continue
        held, other_held = (my_held, their_held) if mine else (their_held, my_held)
        lows = (my_low, their_low) if mine else (their_low, my_low)
        if not mine:
            _split_reach(facts, sheet, regrets, average, start, level, pile, held)
        i_hold, they_hold = (my_held - 1, their_held) if mine else (my_held, their_held - 1)
        for rank in range(RANKS):
            after, points, low, other_low = edge(
                facts, pile, last, who, rank, other_held, lows[0], lows[1]
            )
            i_low, they_low = (low, other_low) if mine else (other_low, low)
            left, reached = sheet.left[rank], np.float32(0)
            if after != NO_EDGE and left > 0:
                first = sheet.first[they_hold, they_low]
                for place in range(FIRST[they_hold + 1] - FIRST[they_hold]):
                    reach = sheet.reach[level, place] if mine else sheet.by_rank[level, rank, place]
                    reach *= np.float32(place >= first)
                    sheet.reach[level + 1, place] = reach
                    reached += reach
            if reached > 0:
                total = net + (points if mine else -points)
                sheet.left[rank] -= 1
                if max(i_hold, they_hold) <= 1:
                    _ending(sheet, level + 1, after, wide(mine), i_hold, they_hold, total)
                else:
                    # fmt: off
                    walk(facts, sheet, below, starts, regrets, average, below[slot, who] + rank,
                         level + 1, after, who, i_hold, they_hold, i_low, they_low, total)
                    # fmt: on
                sheet.left[rank] += 1
            else:
                left = np.float32(0)
            if mine:
                for place in range(FIRST[i_hold + 1] - FIRST[i_hold]):
                    sheet.by_rank[level, rank, place] = left * sheet.value[level + 1, place]
            elif left > 0:
                for place in range(sheet.first[i_hold, i_low], my_hands):
                    sheet.value[level, place] += left * sheet.value[level + 1, place]
        if mine:
            _choose(facts, sheet, regrets, start, level, pile, held, my_low)
