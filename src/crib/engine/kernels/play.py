"""The worth of each card that could be played."""

import numpy as np

from crib.engine.book import ROOT
from crib.engine.jit import kernel, wide
from crib.engine.kernels.belief import guess_hands, jacks_in, joined, turn_face_down
from crib.engine.kernels.search import ME, NO_TALLY, NOBODY, THEM, search_from
from crib.engine.kernels.shows import (
    all_different,
    crib_odds,
    hand_points,
    nobs_a_jack,
    toss_weights,
)
from crib.engine.layout import LEAF_MINE, LEAF_THEIRS, SHOWS, Record
from crib.engine.tables import TARGET, Array


@kernel()
def value_shows(
    all_facts: Array,
    desks: Array,
    size: int,
    role: int,
    kept: Array,
    toss: Array,
    starter: int,
    unseen: Array,
    unseen_cards: Array,
    played: int,
    nobs_played: bool,
    flush: float,
) -> None:
    """Give each guess its count, and fill `desk.leaf`: my chance by my pegs and all of theirs."""
    facts, desk = all_facts[0], desks[0]
    nobs = nobs_a_jack(unseen_cards, starter)
    for at in range(size):
        guess = desk.guesses[at]
        keep = joined(facts, wide(guess.hand), played)
        guess.show = facts.show[keep, starter >> 2] + flush * all_different(facts, keep)
        guess.show += nobs_played + nobs * jacks_in(facts, wide(guess.hand))

    crib = np.empty(SHOWS)
    weights = toss_weights(facts, desk, 1 - role, unseen)
    crib_odds(facts, 1 - role, weights, toss, np.full(1, starter), unseen_cards, crib)
    my_score = TARGET - desk.my_need + hand_points(facts, kept, starter)
    their_score = TARGET - desk.their_need
    clear_leaf(desk)
    for points in range(SHOWS):
        if crib[points] > 0:
            mine, theirs = my_score + role * points, their_score + (1 - role) * points
            chance = np.float32(crib[points])
            for a in range(LEAF_MINE):
                for b in range(LEAF_THEIRS):
                    after = facts.after[role, np.uint64(mine + a), np.uint64(theirs + b)]
                    desk.leaf[a, b] += chance * after


@kernel()
def clear_leaf(desk: Record) -> None:
    for a in range(LEAF_MINE):
        for b in range(LEAF_THEIRS):
            desk.leaf[a, b] = 0


@kernel()
def value_plays(
    all_facts: Array, desks: Array, size: int, slot: int, pile: int, hand: int, last: int
) -> None:
    search_from(all_facts[0], desks[0], size, slot, pile, hand, ME, last, NO_TALLY)


@kernel()
def value_keep(
    all_facts: Array, desks: Array, role: int, hand: int, unseen: Array, tally: bool
) -> float:
    """Search the whole play for a keep, before the starter is known. Returns my chance."""
    facts, desk = all_facts[0], desks[0]
    none = wide(0)
    size = guess_hands(facts, desk, 1 - role, unseen, none, none)
    desk.their_role = 1 - role
    turn_face_down(desk)
    leader = THEM if role else ME
    return search_from(facts, desk, size, wide(ROOT), none, hand, leader, NOBODY, tally)[0]
