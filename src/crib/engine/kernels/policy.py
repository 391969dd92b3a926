"""Which card the opponent plays from a hand, by the weights in `habits`."""

import numpy as np

from crib.core.scoring import MAX_COUNT
from crib.engine import habits as habit
from crib.engine.book import STEPS
from crib.engine.hands import FIRST, RANKS
from crib.engine.jit import kernel, wide
from crib.engine.layout import EXP_RANGE, EXP_STEPS, ROW, Record
from crib.engine.tables import Array

OWN_CARDS_UNSEEN = 4
"""About how many of the cards that are face down the opponent knows: its tosses and its hand."""


@kernel()
def size_up(facts: Record, desk: Record, pile: int, my_cards: int, their_need: int) -> None:
    """Rate each rank on this pile, as far as that does not depend on the rest of the hand."""
    habits = desk.habits
    count, top = wide(facts.total[pile]), wide(facts.top[pile])
    face_down = 0
    for rank in range(ROW):
        face_down += desk.face_down[rank]
    chance_held = np.float32(my_cards) / np.float32(face_down - OWN_CARDS_UNSEEN)
    desk.blocks = habits[habit.BLOCKS] * chance_held
    desk.comeback = habits[habit.COMEBACK] * chance_held
    risky = habits[habit.RISK] * chance_held

    for rank in range(RANKS):
        total = count + wide(facts.value[rank])
        if total > MAX_COUNT:
            break
        after, points = facts.next_pile[pile, rank], facts.points[pile, rank]
        replies = 0
        for reply in range(RANKS):
            replies += wide(facts.points[after, reply]) * desk.face_down[reply]
        appeal = habits[habit.POINTS] * np.float32(points) + risky * np.float32(replies)
        appeal += habits[habit.COUNT + total]
        twin = habits[habit.TWIN]
        if points >= their_need:
            appeal += habits[habit.WINS]
        if count == 0:
            appeal += habits[habit.LEAD + rank]
            twin += habits[habit.TWIN + 1]
        else:
            appeal += habits[habit.RANK + rank]
            if rank == top:
                appeal += habits[habit.PAIRS]
                twin += habits[habit.TWIN + 2]
            elif abs(rank - top) <= 2:
                appeal += habits[habit.TOUCHES + abs(rank - top) - 1]
        desk.appeal[rank], desk.twin[rank] = appeal, twin
        desk.after[rank], desk.room[rank] = after, MAX_COUNT - total


@kernel(inline=True)
def _mark(facts: Record, at: int) -> int:
    return wide(facts.marks[np.uint64(at >> 1)] >> 4 * (at & 1)) & 15


@kernel(inline=True)
def book_steps(facts: Record, place: int, hand: int, held: int, at: int) -> int:
    """How often the book plays a hand's card, in `STEPS`. Negative if it has no such hand here."""
    first = place + (hand - FIRST[held]) * (held - 1)
    if _mark(facts, first) == 0:
        return -1
    up_to = _mark(facts, first + at) if at < held - 1 else STEPS + 1
    return up_to - (_mark(facts, first + at - 1) if at else 1)


@kernel(inline=True)
def appeal_of(facts: Record, desk: Record, place: int, hand: int, held: int, at: int) -> float:
    """Of a hand's card, once `size_up` has seen the pile. `place` is the slot's, in the book."""
    rank = facts.ranks[hand, at]
    steps = np.uint64(max(book_steps(facts, place, hand, held, at), 0))
    appeal: float = desk.appeal[rank] + desk.habits[habit.BOOK] * facts.log_chance[steps]
    after = desk.after[rank]
    for card in range(held):
        other = facts.ranks[hand, card]
        beside = (
            desk.blocks * np.float32(facts.points[after, other])
            + desk.comeback * np.float32(facts.comeback[after, other])
            + desk.habits[habit.FOLLOWS] * np.float32(facts.value[other] <= desk.room[rank])
            + desk.twin[rank] * np.float32(other == rank)
        )
        appeal += beside * np.float32(card != at)
    return appeal


@kernel(inline=True)
def fitting(facts: Record, hand: int, held: int, pile: int) -> int:
    """How many cards fit. A hand's ranks ascend, so they are its first."""
    room = MAX_COUNT - wide(facts.total[pile])
    fit = 0
    for at in range(held):
        fit += facts.value[facts.ranks[hand, at]] <= room
    return fit


@kernel(inline=True)
def repeats(facts: Record, hand: int, at: int) -> bool:
    """Two cards of a rank are one choice, which the first of them stands for."""
    return at > 0 and bool(facts.ranks[hand, at] == facts.ranks[hand, at - 1])


@kernel(inline=True)
def weigh_choices(facts: Record, desk: Record, place: int, hand: int, held: int, fit: int) -> None:
    """Put in `odds` the chance of each of the first `fit` cards."""
    if facts.ranks[hand, 0] == facts.ranks[hand, fit - 1]:
        for at in range(fit):
            desk.odds[at] = at == 0
        return
    best = -1e9
    for at in range(fit):
        desk.odds[at] = appeal_of(facts, desk, place, hand, held, at)
        best = max(best, desk.odds[at])
    total, choices = 0.0, 0
    for at in range(fit):
        steps = np.uint32(min(best - desk.odds[at], EXP_RANGE) * EXP_STEPS + 0.5)
        new = not repeats(facts, hand, at)
        desk.odds[at] = facts.decay[steps] * new
        total += desk.odds[at]
        choices += new
    scale, whim = (1 - habit.WHIM) / total, habit.WHIM / choices
    for at in range(fit):
        desk.odds[at] = desk.odds[at] * scale + whim * (desk.odds[at] > 0)


@kernel()
def play_odds(
    all_facts: Array, desks: Array, place: int, pile: int, hand: int, my_cards: int, their_need: int
) -> Array:
    """The chance of each rank from one hand."""
    facts, desk = all_facts[0], desks[0]
    odds = np.zeros(RANKS)
    held = wide(facts.held[hand])
    fit = fitting(facts, hand, held, pile)
    if fit:
        size_up(facts, desk, pile, my_cards, their_need)
        weigh_choices(facts, desk, place, hand, held, fit)
        for at in range(fit):
            odds[facts.ranks[hand, at]] += desk.odds[at]
    return odds


@kernel()
def features(
    all_facts: Array, desks: Array, place: int, pile: int, hand: int, my_cards: int, their_need: int
) -> Array:
    """[rank, habit]: how much of each habit a card calls on, for fitting the weights.

    Appeal is linear in the weights, so each is read off by setting that weight alone.
    """
    facts, desk = all_facts[0], desks[0]
    held = wide(facts.held[hand])
    found = np.zeros((RANKS, habit.HABITS))
    habits = desk.habits.copy()
    for one in range(habit.HABITS):
        for other in range(habit.HABITS):
            desk.habits[other] = other == one
        size_up(facts, desk, pile, my_cards, their_need)
        for at in range(fitting(facts, hand, held, pile)):
            found[facts.ranks[hand, at], one] = appeal_of(facts, desk, place, hand, held, at)
    for one in range(habit.HABITS):
        desk.habits[one] = habits[one]
    return found


@kernel()
def book_odds(all_facts: Array, place: int, hand: int) -> Array:
    """The book's chance of each rank from one hand. All are 0 where it has nothing to say."""
    facts = all_facts[0]
    odds, held = np.zeros(RANKS), wide(facts.held[hand])
    for at in range(held if held > 1 else 0):
        odds[facts.ranks[hand, at]] += max(book_steps(facts, place, hand, held, at), 0) / STEPS
    return odds
