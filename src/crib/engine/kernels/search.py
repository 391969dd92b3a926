"""The play, searched to the end of the deal.

The tree is of the cards that both players see. Each node carries a slice of `desk.guesses`: the
opponent's hands that lead there, with their weights. My choice at a node is made once for all of
them, so it cannot depend on a hidden card. Results are sums over those weights, of my chance of
winning and of my net points.
"""

from typing import cast

import numpy as np
from numba import boolean, float64, int64
from numba.types import UniTuple

from crib.core.scoring import MAX_COUNT
from crib.engine.jit import Desk, Facts, kernel, wide
from crib.engine.kernels.policy import fitting, repeats, size_up, weigh_choices
from crib.engine.layout import GO, LEAF_MINE, LEAF_THEIRS, Record
from crib.engine.tables import PEGS

NOBODY, ME, THEM = map(wide, range(3))
NO_CARD = -1
NO_TALLY = cast(bool, np.False_)
POINT = 1e-6
"""A point's worth in chance of winning, over and above. It decides where the game is decided."""


@kernel(inline=True)
def _leaf(desk: Record, mine: int, theirs: int, show: float) -> float:
    """My chance after the play. A part of a point in `show` is the chance of one more."""
    whole = wide(show)
    row, column = np.uint64(min(mine, LEAF_MINE - 1)), min(theirs + whole, LEAF_THEIRS - 2)
    low: float = desk.leaf[row, np.uint64(column)]
    return float(low + (show - whole) * (desk.leaf[row, np.uint64(column + 1)] - low))


@kernel(inline=True)
def run_out(
    facts: Record,
    desk: Record,
    pile: int,
    my_card: int,
    their_card: int,
    mine: int,
    theirs: int,
    show: float,
) -> tuple[float, int, int]:
    """The opponent has just played, and neither of us has more than one card left."""
    turn, last = ME, THEM
    while mine < desk.my_need and theirs < desk.their_need:
        card = my_card if turn == ME else their_card
        points = 0
        if card != NO_CARD and facts.total[pile] + facts.value[card] <= MAX_COUNT:
            points = wide(facts.points[pile, card])
            pile, last = wide(facts.next_pile[pile, card]), turn
            if turn == ME:
                my_card = NO_CARD
            else:
                their_card = NO_CARD
        elif pile != 0 and last == turn:
            points, pile = 1, 0
        if turn == ME:
            mine += points
        else:
            theirs += points
        if my_card == NO_CARD and their_card == NO_CARD:
            mine += pile != 0 and last == ME
            theirs += pile != 0 and last == THEM
            break
        turn = ME + THEM - turn
    if mine >= desk.my_need:
        return 1.0, min(mine, desk.my_need), theirs
    if theirs >= desk.their_need:
        return 0.0, mine, min(theirs, desk.their_need)
    return _leaf(desk, mine, theirs, show), mine, theirs


@kernel(inline=True)
def _thinned(desk: Record, weight: float) -> float:
    """Lines lighter than the grain are pooled, and one in each grain's worth stands for them."""
    if weight >= desk.grain:
        return weight
    desk.carry += weight
    if desk.carry < desk.grain:
        return 0.0
    desk.carry -= desk.grain
    return float(desk.grain)


@kernel()
def _branch(
    facts: Record,
    desk: Record,
    start: int,
    size: int,
    free: int,
    depth: int,
    slot: int,
    pile: int,
    hand: int,
    held: int,
    mine: int,
    theirs: int,
    tally: bool,
) -> tuple[float, float, float]:
    """Sort the guesses by the card that each would play, `size` places a branch from `free`.

    Lines with no choice left are finished here. Returns their sums, and all the weight passed on.
    """
    my_cards = wide(facts.held[hand])
    finish = my_cards <= 1 and held <= 2
    my_card = wide(facts.ranks[hand, 0]) if my_cards else NO_CARD
    place = wide(facts.place[slot, desk.their_role])
    if held > 1:
        size_up(facts, desk, pile, my_cards, desk.their_need - theirs)
    for branch in range(GO + 1):
        desk.branch_size[depth, branch] = 0
        desk.branch_weight[depth, branch] = 0
    win = points = passed_on = 0.0
    for index in range(start, start + size):
        guess = desk.guesses[np.uint64(index)]
        cards = wide(guess.hand)
        fit = fitting(facts, cards, held, pile)
        if fit:
            weigh_choices(facts, desk, place, cards, held, fit)
        for at in range(max(fit, 1)):
            weight = guess.weight * desk.odds[at] if fit else guess.weight
            if passed_on > 0 or index < start + size - 1:
                weight = _thinned(desk, weight)
            if weight == 0:
                continue
            passed_on += weight
            rank = wide(facts.ranks[cards, at]) if fit else GO
            if fit and finish:
                other = wide(facts.ranks[cards, 1 - at]) if held == 2 else NO_CARD
                pegged = theirs + wide(facts.points[pile, rank])
                after = wide(facts.next_pile[pile, rank])
                chance, a, b = run_out(facts, desk, after, my_card, other, mine, pegged, guess.show)
                win += weight * chance
                points += weight * (a - b)
                if tally:
                    desk.tally[min(a, PEGS - 1), min(b, PEGS - 1)] += weight
            else:
                child = desk.guesses[free + rank * size + desk.branch_size[depth, rank]]
                child.hand = facts.less[cards, rank] if fit else cards
                child.weight, child.show = weight, guess.show
                desk.branch_size[depth, rank] += 1
                desk.branch_weight[depth, rank] += weight
    return win, points, passed_on


@kernel(UniTuple(float64, 2)(Facts, Desk, int64, int64, float64, *[int64] * 10, boolean))
def search(
    facts: Record,
    desk: Record,
    start: int,
    size: int,
    weight: float,
    free: int,
    depth: int,
    slot: int,
    pile: int,
    hand: int,
    held: int,
    turn: int,
    last: int,
    mine: int,
    theirs: int,
    tally: bool,
) -> tuple[float, float]:
    """The worth of a node. At the top, each of my cards' worth is also left in `desk.answers`.

    `hand` is my cards, `held` how many they have, and `mine` and `theirs` the points so far.
    A player who cannot play passes the turn; if it comes back to whoever played `last`, and they
    cannot play either, that is the go. With `tally`, the best line's totals go to `desk.tally`.
    """
    out = mine >= desk.my_need or theirs >= desk.their_need
    if out or (hand == 0 and held == 0 and pile == 0):
        mine, theirs = min(mine, desk.my_need), min(theirs, desk.their_need)
        chance = 1.0 if mine == desk.my_need else 0.0
        if not out:
            chance = _leaf(desk, mine, theirs, desk.guesses[start].show)
        if tally:
            desk.tally[min(mine, PEGS - 1), min(theirs, PEGS - 1)] += weight
        return weight * chance, weight * (mine - theirs)

    # Each call must have exactly the declared types, or Numba's cached code cannot be loaded.
    # fmt: off
    if turn == ME:
        fit = fitting(facts, hand, wide(facts.held[hand]), pile)
        if fit == 0:
            go = pile != 0 and last == ME
            return search(facts, desk, start, size, weight, free, depth + 1, slot,
                          pile * (not go), hand, held, THEM, last, mine + go, theirs, tally)
        best, best_win, best_points = 0, -1e9, 0.0
        for at in range(fit + tally):
            if at < fit and repeats(facts, hand, at):
                continue
            rank = facts.ranks[hand, at if at < fit else best]
            after, rest = wide(facts.next_pile[pile, rank]), wide(facts.less[hand, rank])
            desk.face_down[rank] -= 1
            win, points = search(facts, desk, start, size, weight, free, depth + 1,
                                 wide(facts.below[slot, 1 - desk.their_role]) + rank, after, rest,
                                 held, THEM, ME, mine + facts.points[pile, rank], theirs, at == fit)
            desk.face_down[rank] += 1
            if depth == 0:
                desk.answers[rank, 0], desk.answers[rank, 1] = win, points
            if at < fit and win + POINT * points > best_win + POINT * best_points:
                best, best_win, best_points = at, win, points
        return best_win, best_points

    win, points, passed_on = _branch(
        facts, desk, start, size, free, depth, slot, pile, hand, held, mine, theirs, tally)
    for branch in range(GO + 1):
        count, share = desk.branch_size[depth, branch], desk.branch_weight[depth, branch]
        if count == 0:
            continue
        first, beyond = free + branch * size, free + (GO + 1) * size
        if branch == GO:
            go = pile != 0 and last == THEM
            sums = search(facts, desk, first, count, share, beyond, depth + 1, slot,
                          pile * (not go), hand, held, ME, last, mine, theirs + go, tally)
        else:
            after = wide(facts.next_pile[pile, branch])
            desk.face_down[branch] -= 1
            sums = search(facts, desk, first, count, share, beyond, depth + 1,
                          facts.below[slot, desk.their_role] + branch, after, hand,
                          held - 1, ME, THEM, mine, theirs + facts.points[pile, branch], tally)
            desk.face_down[branch] += 1
        win += sums[0]
        points += sums[1]
    # fmt: on
    return win * weight / passed_on, points * weight / passed_on


@kernel()
def search_from(
    facts: Record,
    desk: Record,
    size: int,
    slot: int,
    pile: int,
    hand: int,
    turn: int,
    last: int,
    tally: bool,
) -> tuple[float, float]:
    """Search with the first `size` guesses, whose weights add up to 1."""
    desk.carry = desk.grain / 2
    held, kept, total = wide(facts.held[desk.guesses[0].hand]), 0, 0.0
    for at in range(size):
        guess, copy = desk.guesses[at], desk.guesses[kept]
        copy.weight, copy.hand, copy.show = _thinned(desk, guess.weight), guess.hand, guess.show
        kept += copy.weight > 0
        total += copy.weight
    for at in range(kept):
        desk.guesses[at].weight /= total
    return search(
        facts, desk, 0, kept, 1.0, kept, 0, slot, pile, hand, held, turn, last, 0, 0, tally
    )
