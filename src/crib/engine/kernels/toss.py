"""The worth of each toss: hands and crib with the starter that they share, then the play."""

import numpy as np

from crib.engine.hands import FIRST, RANKS
from crib.engine.jit import kernel, wide
from crib.engine.kernels.belief import JACKS, guess_hands, jacks_in
from crib.engine.kernels.play import value_keep
from crib.engine.kernels.search import NO_TALLY
from crib.engine.kernels.shows import (
    FLUSH_KEPT,
    all_different,
    crib_odds,
    hand_of,
    hand_points,
    nobs_a_jack,
    toss_weights,
)
from crib.engine.layout import LEAF_MINE, LEAF_THEIRS, SHOWS, Record
from crib.engine.tables import PEGS, TARGET, Array

HAND, CRIB, PEGGING, WIN = range(4)
STARTERS = 46
HAND_TOTALS = 36
NEGLIGIBLE = 2e-5


@kernel()
def _their_hands(
    facts: Record, desk: Record, role: int, unseen: Array, unseen_cards: Array
) -> Array:
    """[starter's rank, points]: the chance of each total in the opponent's hand."""
    size = guess_hands(facts, desk, 1 - role, unseen, wide(0), wide(0))
    nobs, totals = np.zeros(RANKS), np.zeros(RANKS)
    for starter in range(52):
        if unseen_cards[starter]:
            nobs[starter >> 2] += nobs_a_jack(unseen_cards, starter) / unseen[starter >> 2]
    odds, left = np.zeros((RANKS, SHOWS)), np.empty(RANKS)
    for at in range(size):
        keep = wide(desk.guesses[at].hand)
        jacks, flush = jacks_in(facts, keep), FLUSH_KEPT * all_different(facts, keep)
        for rank in range(RANKS):
            left[rank] = unseen[rank]
        for card in range(4):
            left[facts.ranks[keep, card]] -= 1
        for rank in range(RANKS):
            weight, points = desk.guesses[at].weight * left[rank], facts.show[keep, rank]
            totals[rank] += weight
            odds[rank, points] += weight * (1 - flush - nobs[rank] * jacks)
            odds[rank, points + 1] += weight * nobs[rank] * jacks
            odds[rank, points + 4] += weight * flush
    for rank in range(RANKS):
        for points in range(SHOWS):
            odds[rank, points] /= max(totals[rank], 1e-30)
    return odds


@kernel()
def _add_shows(
    joint: Array, role: int, chance: float, mine: Array, theirs: Array, crib: Array
) -> None:
    """Add one starter rank to `joint`, the chance of each pair of my shows and theirs."""
    dealers, pones = (mine, theirs) if role else (theirs, mine)
    both = np.zeros(SHOWS + HAND_TOTALS, np.float32)
    for hand in range(HAND_TOTALS):
        if dealers[hand] > 0:
            for points in range(HAND_TOTALS):
                both[np.uint64(hand + points)] += dealers[hand] * crib[points]
    for hand in range(HAND_TOTALS):
        if pones[hand] > 0:
            share = np.float32(chance * pones[hand])
            for points in range(SHOWS):
                joint[hand, points] += share * both[points]


@kernel()
def _after_the_play(
    facts: Record, desk: Record, role: int, joint: Array, keep: int, searching: bool
) -> Array:
    """[my pegs, their pegs]: my chance once the play is over, from `joint[pone's, dealer's]`."""
    rows, count, total = np.empty(HAND_TOTALS, np.int64), 0, np.float32(0)
    for pone in range(HAND_TOTALS):
        share = np.float32(0)
        for dealer in range(SHOWS):
            share += joint[pone, dealer]
        rows[count] = pone
        count += wide(share > 0)
        total += share
    chances = np.zeros((PEGS, PEGS), np.float32)
    for a in range(PEGS):
        for b in range(PEGS):
            if not searching and facts.pegging[role, keep - FIRST[4], a, b] < NEGLIGIBLE:
                continue
            mine, theirs = TARGET - desk.my_need + a, TARGET - desk.their_need + b
            pones, dealers = (theirs, mine) if role else (mine, theirs)
            pone_wins = np.float32(0)
            for row in range(count):
                shown, first = np.uint64(rows[row]), np.uint64(dealers)
                for dealer in range(np.uint64(SHOWS)):
                    after = facts.after[0, np.uint64(pones) + shown, first + dealer]
                    pone_wins += joint[shown, dealer] * after
            chances[a, b] = 1 - pone_wins / total if role else pone_wins / total
    return chances


@kernel()
def _through_the_play(facts: Record, desk: Record, role: int, keep: int, chances: Array) -> float:
    """My chance, by the table of how this keep pegs."""
    win = total = 0.0
    for a in range(PEGS):
        for b in range(PEGS):
            chance = chances[a, b]
            if a >= desk.my_need or b >= desk.their_need:
                # The table does not say who was first. Where that is likely to matter, we search.
                chance = (1 + (a >= desk.my_need) - (b >= desk.their_need)) / 2
            share = facts.pegging[role, keep - FIRST[4], a, b]
            if share >= NEGLIGIBLE:
                win += share * chance
                total += share
    return win / total


@kernel()
def _win_chance(
    all_facts: Array,
    desks: Array,
    role: int,
    keep: int,
    unseen: Array,
    joint: Array,
    heels: int,
    search_within: int,
) -> float:
    facts, desk = all_facts[0], desks[0]
    my_need, their_need = desk.my_need, desk.their_need
    if (my_need if role else their_need) <= heels:
        return float(role)
    desk.my_need -= heels * role
    desk.their_need -= heels * (1 - role)
    searching = heels == 0 and min(my_need, their_need) <= search_within
    chances = _after_the_play(facts, desk, role, joint, keep, searching)
    if not searching:
        win = _through_the_play(facts, desk, role, keep, chances)
    else:
        for a in range(LEAF_MINE):
            for b in range(LEAF_THEIRS):
                desk.leaf[a, b] = chances[min(a, PEGS - 1), min(b, PEGS - 1)]
        win = value_keep(all_facts, desks, role, keep, unseen, NO_TALLY)
    desk.my_need, desk.their_need = my_need, their_need
    return win


@kernel()
def value_tosses(
    all_facts: Array,
    desks: Array,
    role: int,
    splits: Array,
    unseen: Array,
    unseen_cards: Array,
    board: bool,
    search_within: int,
) -> Array:
    """A row of `splits` is four cards kept and two tossed. Returns a row of values for each."""
    facts, desk = all_facts[0], desks[0]
    their_hands = _their_hands(facts, desk, role, unseen, unseen_cards)
    values = np.zeros((len(splits), 4))
    joints = np.zeros((len(splits), 2, HAND_TOTALS, SHOWS), np.float32)
    mine, crib, starters = np.empty(SHOWS), np.empty(SHOWS), np.empty(4, np.int64)

    for rank in range(RANKS):
        count = 0
        for starter in range(4 * rank, 4 * rank + 4):
            if unseen_cards[starter]:
                starters[count] = starter
                count += 1
        if count == 0:
            continue
        unseen[rank] -= 1
        weights = toss_weights(facts, desk, 1 - role, unseen)
        unseen[rank] += 1
        for at in range(len(splits)):
            crib_odds(
                facts, 1 - role, weights, splits[at, 4:], starters[:count], unseen_cards, crib
            )
            for points in range(SHOWS):
                mine[points] = 0
                values[at, CRIB] += points * crib[points] * count / STARTERS
            for starter in starters[:count]:
                points = hand_points(facts, splits[at, :4], starter)
                mine[points] += 1 / count
                values[at, HAND] += points
            if board:
                joint = joints[at, wide(rank == JACKS)]
                _add_shows(joint, role, count / STARTERS, mine, their_hands[rank], crib)

    jack_cut = unseen[JACKS] / STARTERS
    for at in range(len(splits)):
        keep = hand_of(facts, splits[at, :4])
        values[at, HAND] /= STARTERS
        for a in range(PEGS):
            for b in range(PEGS):
                values[at, PEGGING] += (a - b) * facts.pegging[role, keep - FIRST[4], a, b]
        for jack in range(2):
            share = jack_cut if jack else 1 - jack_cut
            if board and share > 0:
                values[at, WIN] += share * _win_chance(
                    all_facts, desks, role, keep, unseen, joints[at, jack], 2 * jack, search_within
                )
    return values
