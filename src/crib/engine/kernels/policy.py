"""Which card the opponent plays from a hand, by the weights in `habits`."""

import numpy as np

from crib.core.scoring import MAX_COUNT
from crib.engine import habits as habit
from crib.engine.hands import RANKS
from crib.engine.jit import kernel, wide
from crib.engine.layout import EXP_RANGE, EXP_STEPS, ROW, Record
from crib.engine.tables import Array

OWN_CARDS_UNSEEN = 4
"""About how many of the cards that are face down the opponent knows: its tosses and its hand."""


@kernel()
def size_up(facts: Record, desk: Record, pile: int, my_cards: int, their_need: int) -> None:
    """Rate each rank on this pile: alone in `appeal`, and with each other card in `beside`."""
    habits = desk.habits
    count, top = wide(facts.total[pile]), wide(facts.top[pile])
    face_down = np.float32(0)
    for rank in range(ROW):
        face_down += desk.face_down[rank]
    chance_held = np.float32(my_cards) / (face_down - np.float32(OWN_CARDS_UNSEEN))
    blocks, comeback = habits[habit.BLOCKS] * chance_held, habits[habit.COMEBACK] * chance_held
    follows = habits[habit.FOLLOWS]

    for rank in range(RANKS):
        room = MAX_COUNT - count - wide(facts.value[rank])
        if room < 0:
            break
        after, points = facts.next_pile[pile, rank], facts.points[pile, rank]
        risk = np.float32(0)
        for other in range(ROW):
            reply = np.float32(facts.points[after, other])
            risk += reply * desk.face_down[other]
            desk.beside[rank, other] = (
                blocks * reply
                + comeback * np.float32(facts.comeback[after, other])
                + follows * np.float32(np.int32(facts.value[other]) <= np.int32(room))
            )
        appeal = habits[habit.POINTS] * points + habits[habit.RISK] * risk * chance_held
        appeal += habits[habit.COUNT + MAX_COUNT - room]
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
        desk.appeal[rank] = appeal
        desk.beside[rank, rank] += twin


@kernel(inline=True)
def appeal_of(facts: Record, desk: Record, hand: int, held: int, at: int) -> float:
    """Of the hand's card at a place, once `size_up` has seen the pile."""
    rank = facts.ranks[hand, at]
    appeal: float = desk.appeal[rank]
    for other in range(held):
        if other != at:
            appeal += desk.beside[rank, facts.ranks[hand, other]]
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
def weigh_choices(facts: Record, desk: Record, hand: int, held: int, fit: int) -> None:
    """Put in `odds` the chance of each of the first `fit` cards."""
    if facts.ranks[hand, 0] == facts.ranks[hand, fit - 1]:
        for at in range(fit):
            desk.odds[at] = at == 0
        return
    best = -1e9
    for at in range(fit):
        desk.odds[at] = appeal_of(facts, desk, hand, held, at)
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
    all_facts: Array, desks: Array, pile: int, hand: int, my_cards: int, their_need: int
) -> Array:
    """The chance of each rank from one hand."""
    facts, desk = all_facts[0], desks[0]
    odds = np.zeros(RANKS)
    held = wide(facts.held[hand])
    fit = fitting(facts, hand, held, pile)
    if fit:
        size_up(facts, desk, pile, my_cards, their_need)
        weigh_choices(facts, desk, hand, held, fit)
        for at in range(fit):
            odds[facts.ranks[hand, at]] += desk.odds[at]
    return odds


@kernel()
def features(
    all_facts: Array, desks: Array, pile: int, hand: int, my_cards: int, their_need: int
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
            found[facts.ranks[hand, at], one] = appeal_of(facts, desk, hand, held, at)
    for one in range(habit.HABITS):
        desk.habits[one] = habits[one]
    return found
