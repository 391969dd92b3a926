"""What is the same in every race, laid out for `race_walk.py`."""

from itertools import product

import numpy as np

from crib.core.scoring import MAX_COUNT
from crib.engine.hands import FIRST, HANDS, NUMBER, RANKS
from crib.engine.tables import LAST_HOLES
from crib.training.draft import Array
from crib.training.solver.race_walk import NEEDS, PAIRS, RACE_SHEET, THREES
from crib.training.solver.tree import TEN
from crib.training.solver.walk import EMPTY


def new_race_sheet(facts: Array, piles: int) -> Array:
    sheet = np.zeros(1, RACE_SHEET)
    _lay_out_hands(sheet[0], facts[0])
    _lay_out_endings(sheet[0], facts[0], piles)
    for my_need, their_need, mine, theirs, mine_first in product(*[range(NEEDS)] * 4, (0, 1)):
        i_need, they_need = max(my_need - mine, 0), max(their_need - theirs, 0)
        if i_need == they_need == 0:
            i_need, they_need = (0, their_need) if mine_first else (my_need, 0)
        at = 0, my_need * NEEDS + their_need, mine_first * PAIRS + mine * NEEDS + theirs
        sheet["needs_after"][at] = i_need * NEEDS + they_need
    return sheet


def _lay_out_hands(sheet: Array, facts: Array) -> None:
    sheet["held"] = [len(hand) for hand in HANDS]
    sheet["more"][:, EMPTY] = range(len(HANDS))
    for held in range(1, 5):
        lowest = [hand[0] for hand in HANDS[FIRST[held] : FIRST[held + 1]]]
        sheet["first"][held] = FIRST[held] + np.searchsorted(lowest, range(RANKS + 1))
    for number, hand in enumerate(HANDS[1:], 1):
        sheet["stem"][number] = NUMBER[hand[:-1]], hand[-1], hand.count(hand[-1]) - 1
        for card, rank in enumerate(hand):
            rest = int(facts["less"][number, rank])
            sheet["more"][rest, rank] = number
            sheet["place"][number, card] = rank * THREES + rest - FIRST[len(hand) - 1]
            sheet["choices"][:, number, card] = hand.index(rank) == card
    fits = facts["value"][facts["ranks"]] <= np.arange(TEN + 1)[:, None, None]
    # A hand with no card that fits is next asked after the go, when any card will do.
    sheet["choices"] *= fits | ~fits[..., :1]


def _lay_out_endings(sheet: Array, facts: Array, piles: int) -> None:
    """Fill in the pegs of the last two cards: any that is next to play, and the one after it."""
    total, value, following = facts["total"], facts["value"], facts["next_pile"]
    points, pile = facts["points"], np.arange(piles)

    def fits(pile: Array, card: int) -> Array:
        fitting: Array = total[pile] + value[card] <= MAX_COUNT
        return fitting

    def as_last(pile: Array, card: int) -> Array:
        pegs: Array = points[pile, card] + (following[pile, card] != 0)
        return pegs

    for card, other in product(range(RANKS + 1), range(RANKS)):
        # The other card's owner played last, and pegs a go unless this card fits.
        plays, then, has_card = fits(pile, card), following[pile, card], card != EMPTY
        answered, alone = fits(then, other), fits(pile, other)
        pegs = np.where(answered, points[pile, card], as_last(pile, card))
        pegs = np.where(plays, pegs, alone & has_card)
        after_a_go = 1 + (as_last(following[0, card], other) if has_card else 1)
        others = np.where(alone, as_last(pile, other), after_a_go)
        others = np.where(plays, np.where(answered, as_last(then, other), 1), others)
        pegs, others = np.minimum(pegs, LAST_HOLES), np.minimum(others, LAST_HOLES)
        sheet["endings"][:piles, 0, other, card] = plays * PAIRS + pegs * NEEDS + others
        sheet["endings"][:piles, 1, card, other] = ~plays * PAIRS + others * NEEDS + pegs
