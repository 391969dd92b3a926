"""One pass over the tree of a race to peg out, for one player.

It is `walk.py` with wins for points, and a line ends where somebody is out. There are 25 races to
solve, so it carries a list of the other player's hands that reach a slot, and most hands do not.
Every worth is the dealer's chance of winning, which pone counts against itself.
"""

import numba
import numpy as np
from numba import float32, int32, int64, void

from crib.core.scoring import MAX_COUNT
from crib.engine.hands import FIRST, HANDS, KEEPS, RANKS
from crib.engine.tables import LAST_HOLES
from crib.training.draft import ROW, Array
from crib.training.solver.facts import MAX_PILES, Facts, Record, kernel, wide
from crib.training.solver.tree import NO_EDGE, TEN, edge
from crib.training.solver.walk import EMPTY, LEVELS

NEEDS = LAST_HOLES + 1
"""A player needs from 0 to 5 holes. A pair of needs, or of pegs, is `NEEDS` × mine + theirs."""
PAIRS = NEEDS * NEEDS
THREES = FIRST[4] - FIRST[3]
LISTED = len(KEEPS) + LEVELS * RANKS * THREES

LEARN, FOLLOW, BEST_REPLY = range(3)
"""What the player does: learn from the pass, keep to a strategy, or make the best reply."""

RACE_SHEET = np.dtype(
    [
        ("player", "i8"),
        ("task", "i8"),
        ("regret_weight", "f4"),
        ("average_weight", "f4"),
        # The worth of my pegging out, and of theirs.
        ("pegged_out", "f4", (2,)),
        # [me or them, keep, needs]: two factors of the worth of a play that ends at those needs.
        ("shows", "f4", (2, len(HANDS), PAIRS)),
        # [pile, whether I just played, their card, my card]: the pegs, and PAIRS if mine are first.
        ("endings", "u1", (MAX_PILES, 2, RANKS + 1, ROW)),
        # [needs, ending]: the needs that it leaves.
        ("needs_after", "u1", (PAIRS, 2 * PAIRS)),
        # [held, low]: the number of the first hand with no rank below `low`.
        ("first", "i8", (5, RANKS + 1)),
        ("held", "u1", (len(HANDS),)),
        ("more", "u2", (len(HANDS), ROW)),
        # [hand]: the hand less its last card, that card, and how many more it has of the rank.
        ("stem", "u2", (len(HANDS), 3)),
        # [room, hand, card]: 1 if the card is one of the hand's choices.
        ("choices", "f4", (TEN + 1, len(HANDS), 4)),
        # [hand, card]: where the card's worth is in `by_rank`.
        ("place", "u2", (len(HANDS), 4)),
        ("left", "f4", (ROW,)),
        ("hands", "u2", (LISTED,)),
        ("reach", "f4", (LISTED,)),
        ("ends", "i8", (LEVELS, RANKS)),
        ("value", "f4", (LEVELS, len(HANDS))),
        ("by_rank", "f4", (LEVELS, RANKS * THREES)),
        ("ways", "f4", (len(HANDS),)),
    ],
    align=True,
)
RaceSheet = numba.from_dtype(RACE_SHEET)

_at = np.uint64
"""An index that Numba need not test for being negative."""


@kernel(inline=True)
def _list_of(level: int, rank: int) -> int:
    """Return where the hands that play a rank are listed."""
    return FIRST[5] - FIRST[4] + (level * RANKS + rank) * THREES


@kernel()
def _game_over(
    facts: Record, sheet: Record, level: int, held: int, worth: float, begin: int, end: int
) -> None:
    """Fill `value[level]` with one worth, times the ways to deal the cards that were not played."""
    for hand in range(FIRST[held], FIRST[held + 1]):
        sheet.value[level, _at(hand)] = 0
    for entry in range(begin, end if worth else begin):
        theirs, weight = sheet.hands[entry], np.float32(worth) * sheet.reach[entry]
        for card in range(sheet.held[theirs]):
            weight *= sheet.left[facts.ranks[theirs, card]]
            sheet.left[facts.ranks[theirs, card]] -= 1
        sheet.ways[0] = weight
        for hand in range(1, FIRST[held + 1]):
            stem = sheet.stem[_at(hand)]
            sheet.ways[_at(hand)] = sheet.ways[stem[0]] * (
                sheet.left[stem[1]] - np.float32(stem[2])
            )
        for hand in range(FIRST[held], FIRST[held + 1]):
            sheet.value[level, _at(hand)] += sheet.ways[_at(hand)]
        for card in range(sheet.held[theirs]):
            sheet.left[facts.ranks[theirs, card]] += 1


@kernel(inline=True)
def _ending(
    sheet: Record,
    level: int,
    pile: int,
    i_played: int,
    my_played: int,
    their_played: int,
    needs: int,
    begin: int,
    end: int,
) -> None:
    """Fill `value[level]` where neither player has more than one card."""
    value, after = sheet.value[_at(level)], sheet.needs_after[_at(needs)]
    keeps = sheet.more[_at(my_played)]
    for hand in range(RANKS + 1):
        value[hand] = 0
    for entry in range(begin, end):
        theirs = _at(sheet.hands[_at(entry)] - 1 if sheet.hands[_at(entry)] else EMPTY)
        weight = sheet.reach[_at(entry)] * sheet.left[theirs]
        endings = sheet.endings[_at(pile), _at(i_played), theirs]
        their_show = sheet.shows[1, sheet.more[_at(their_played), theirs]]
        if sheet.held[_at(my_played)] == 4:
            then = after[endings[EMPTY]]
            value[0] += weight * sheet.shows[0, _at(my_played), then] * their_show[then]
            continue
        for card in range(RANKS):
            then, left = after[endings[card]], sheet.left[card] - np.float32(_at(card) == theirs)
            value[card + 1] += weight * left * sheet.shows[0, keeps[card], then] * their_show[then]


@kernel()
def _split_reach(
    facts: Record,
    sheet: Record,
    regrets: Array,
    average: Array,
    start: int,
    level: int,
    held: int,
    begin: int,
    end: int,
) -> None:
    """List the other player's hands by the card that they play, and add that to their average.

    A hand with no regrets plays its lowest card, since a mixture would lengthen the lists.
    """
    for rank in range(RANKS):
        sheet.ends[level, rank] = _list_of(level, rank)
    for entry in range(begin, end):
        hand = sheet.hands[_at(entry)]
        at, total = start + (hand - FIRST[held]) * held, np.float32(0)
        for card in range(held if held > 1 else 0):
            total += max(regrets[_at(at + card)], np.float32(0))
        for card in range(held if total > 0 else 1):
            share = regrets[_at(at + card)] / total if total > 0 else np.float32(1)
            if share <= 0:
                continue
            rank, reach = facts.ranks[hand, card], sheet.reach[_at(entry)] * share
            to = _at(sheet.ends[level, rank])
            sheet.hands[to], sheet.reach[to] = facts.less[hand, rank], reach
            sheet.ends[level, rank] += 1
            if sheet.task == LEARN and held > 1:
                average[_at(at + card)] += sheet.average_weight * reach


@kernel(inline=True)
def _choose(
    sheet: Record, regrets: Array, start: int, level: int, room: int, held: int, low: int
) -> None:
    """Add each of the player's hands' worth from that of its cards, and update its regrets."""
    worths, zero = sheet.by_rank[_at(level)], np.float32(0)
    for hand in range(sheet.first[held, low], FIRST[held + 1]):
        at, places = start + (hand - FIRST[held]) * held, sheet.place[_at(hand)]
        choices, mean, total = sheet.choices[_at(room), _at(hand)], zero, zero
        for card in range(held if held > 1 else 0):
            weight = max(regrets[_at(at + card)], zero)
            mean += weight * worths[places[card]]
            total += weight
        mean = mean / total if total > 0 else worths[places[0]]
        if sheet.task == BEST_REPLY:
            for card in range(held):
                mean = max(mean, worths[places[card]]) if choices[card] else mean
        elif sheet.task == LEARN and held > 1:
            for card in range(held):
                old = regrets[_at(at + card)]
                regret = sheet.regret_weight * choices[card] * (worths[places[card]] - mean)
                regrets[_at(at + card)] = max(old, old * np.float32(0.5)) + regret
        sheet.value[_at(level), _at(hand)] += mean


@kernel(
    void(Facts, RaceSheet, int32[:, ::1], int64[:, ::1], float32[::1], float32[::1], *[int64] * 12)
)
def walk_race(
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
    my_played: int,
    their_played: int,
    my_low: int,
    their_low: int,
    my_need: int,
    their_need: int,
    begin: int,
    end: int,
) -> None:
    """Fill `value[level]`, by the player's hand, from the other's hands from `begin` to `end`."""
    my_held, their_held = 4 - wide(sheet.held[my_played]), 4 - wide(sheet.held[their_played])
    value, following = sheet.value[level], sheet.value[level + 1]
    for hand in range(FIRST[my_held], FIRST[my_held + 1]):
        value[_at(hand)] = 0
    for who in range(2):
        start, mine = starts[slot, who], who == sheet.player
        if start < 0:
            continue
        if not mine:
            _split_reach(facts, sheet, regrets, average, start, level, their_held, begin, end)
        lows = (my_low, their_low) if mine else (their_low, my_low)
        i_hold, they_hold = (my_held - 1, their_held) if mine else (my_held, their_held - 1)
        hands, reached = FIRST[i_hold + 1] - FIRST[i_hold], False
        for rank in range(RANKS):
            first, stop = (begin, end) if mine else (_list_of(level, rank), sheet.ends[level, rank])
            if first == stop:
                continue
            after, points, low, other_low = edge(
                facts, pile, last, who, rank, they_hold if mine else i_hold, lows[0], lows[1]
            )
            i_low, they_low = (low, other_low) if mine else (other_low, low)
            while first < stop and sheet.hands[_at(first)] < sheet.first[they_hold, they_low]:
                first += 1
            left = sheet.left[rank] if after != NO_EDGE and first < stop else np.float32(0)
            if left > 0:
                reached, points = True, points if mine else -points
                i_need, they_need = my_need - max(points, 0), their_need + min(points, 0)
                my_cards = wide(sheet.more[my_played, rank]) if mine else my_played
                their_cards = their_played if mine else wide(sheet.more[their_played, rank])
                sheet.left[rank] -= 1
                # fmt: off
                if min(i_need, they_need) <= 0:
                    worth = sheet.pegged_out[wide(i_need > 0)]
                    _game_over(facts, sheet, level + 1, i_hold, worth, first, stop)
                elif max(i_hold, they_hold) <= 1:
                    _ending(sheet, level + 1, after, wide(mine), my_cards, their_cards,
                            i_need * NEEDS + they_need, first, stop)
                else:
                    walk_race(facts, sheet, below, starts, regrets, average,
                              below[slot, who] + rank, level + 1, after, who, my_cards, their_cards,
                              i_low, they_low, i_need, they_need, first, stop)
                # fmt: on
                sheet.left[rank] += 1
            if mine:
                for place in range(hands):
                    worth = left * following[_at(FIRST[i_hold] + place)]
                    sheet.by_rank[_at(level), _at(rank * THREES + place)] = worth
            elif left > 0:
                for hand in range(sheet.first[i_hold, i_low], FIRST[i_hold + 1]):
                    value[_at(hand)] += left * following[_at(hand)]
        if mine and reached:
            room = min(MAX_COUNT - wide(facts.total[pile]), TEN)
            if my_held == 2:  # Nearly every choice is of two cards, so that is compiled apart.
                _choose(sheet, regrets, start, level, room, wide(2), my_low)
            else:
                _choose(sheet, regrets, start, level, room, my_held, my_low)
