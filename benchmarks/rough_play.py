"""Many deals at once, pegged by a rule of thumb: a cheap guess at who wins each.

It is a control variate. However bad the guess is, it can only change the noise of a measurement.
"""

import numpy as np

from crib.core.cards import JACK, rank_value
from crib.core.scoring import MAX_COUNT
from crib.engine import loading
from crib.engine.hands import NUMBER, RANKS
from crib.engine.tables import TARGET
from crib.training.draft import DraftTables

DEALER, PONE = 0, 1
VALUES = np.array([rank_value(rank + 1) for rank in range(RANKS)])


def dealers_chances(
    scores: tuple[int, int], sixes: np.ndarray, starters: np.ndarray, leads: np.ndarray
) -> np.ndarray:
    """Return the dealer's chance of winning after each deal.

    `sixes` is [seat, deal, card], of ranks from 0, with the keep first. `leads` are places in it.
    """
    tables, deals = DraftTables.of(loading.engine().tables), np.arange(len(starters))
    points, following, counts = (tables.piles[name] for name in ("points", "next", "count"))
    holes = np.repeat(np.array(scores)[:, None], len(deals), axis=1)

    def peg(seat: int, pegs: np.ndarray) -> None:
        holes[seat] += pegs * (holes.max(axis=0) < TARGET)

    peg(DEALER, 2 * (starters == JACK - 1))
    held, pile, last = np.ones((2, len(deals), 4), bool), np.zeros_like(deals), deals * 0
    for turn in range(14):
        seat = PONE if turn % 2 == 0 else DEALER
        ranks = sixes[seat, :, :4]
        fits = held[seat] & (counts[pile, None] + VALUES[ranks] <= MAX_COUNT)
        after, pegs = following[pile[:, None], ranks], points[pile[:, None], ranks].astype(int)
        appeal = 10 * pegs - (points > 0).sum(axis=1)[after] + ranks / 100
        card = np.where(fits, appeal, -np.inf).argmax(axis=1) if turn else leads
        plays = fits.any(axis=1)
        go = ~plays & (last == seat) & (pile != 0)
        peg(seat, np.where(plays, pegs[deals, card], go))
        held[seat, deals, card] &= ~plays
        pile, last = np.where(plays, after[deals, card], pile * ~go), np.where(plays, seat, last)

    numbers = np.zeros((RANKS,) * 4, int)
    for hand, number in NUMBER.items():
        if len(hand) == 4:
            numbers[hand] = number
    crib = np.hstack(sixes[:, :, 4:])
    for seat, hands in ((PONE, sixes[PONE, :, :4]), (DEALER, sixes[DEALER, :, :4]), (DEALER, crib)):
        peg(seat, tables.show[numbers[tuple(np.sort(hands).T)], starters])
    dealer, pone = np.minimum(holes, TARGET - 1)
    goes_on = 1 - tables.outcomes[pone, dealer, 0]
    return np.where(holes.max(axis=0) < TARGET, goes_on, holes[DEALER] >= TARGET)
