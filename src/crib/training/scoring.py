"""The scoring tables, filled in by the core's own scorer."""

import numpy as np

from crib.core.cards import Card, Cards, rank_value
from crib.core.scoring import MAX_COUNT, count_of, points_of, rank_points, score_play
from crib.engine.hands import FIRST, HANDS, RANKS
from crib.training.draft import PILE, Array

_CARDS = [Card.of(rank + 1, "C") for rank in range(RANKS)]


def show_table() -> Array:
    show = np.zeros((len(HANDS), RANKS), np.uint8)
    for keep in range(FIRST[3], len(HANDS)):
        hand = [_CARDS[rank] for rank in HANDS[keep]]
        for rank, starter in enumerate(_CARDS):
            if hand.count(starter) < 4:
                show[keep, rank] = rank_points(hand, starter)
    return show


def pile_table() -> Array:
    """Return every different pile, and how one leads to another.

    Two piles differ only in what could still be scored on them.
    """
    piles: list[Cards] = [()]
    numbers: dict[tuple[int, Cards], int] = {}
    following, points = [], []
    for pile in piles:
        following.append([0] * RANKS)
        points.append([0] * RANKS)
        for rank, card in enumerate(_CARDS):
            count = count_of(pile) + card.value
            if count > MAX_COUNT or pile[-4:] == (card,) * 4:
                continue
            points[-1][rank] = points_of(score_play(pile, card))
            if count < MAX_COUNT:
                key = count, _live_tail((*pile, card), MAX_COUNT - count)
                following[-1][rank] = numbers.setdefault(key, len(piles))
                if numbers[key] == len(piles):
                    piles.append((*pile, card))
    table = np.zeros(len(piles), PILE)
    table["next"], table["points"][:, :RANKS] = following, points
    table["count"] = [count_of(pile) for pile in piles]
    table["top"] = [pile[-1].rank - 1 if pile else 0 for pile in piles]
    for reply in range(RANKS):
        after = table["points"][table["next"][:, reply]]
        table["comeback"] += (table["points"][:, [reply]] > 0) * after
        table["answers"] += after > 0
    return table


def _live_tail(pile: Cards, room: int) -> Cards:
    """Return the last cards, as far back as could be part of a later pair or run."""
    for start in range(len(pile)):
        ranks = {card.rank for card in pile[start:]}
        if len(ranks) == 1:
            break
        if len(ranks) == len(pile) - start:
            low, high = min(ranks), max(ranks)
            wanted = set(range(low, high)) - ranks
            if not wanted:  # They are a run, which the cheaper of its two ends would lengthen.
                wanted = {low - 1 if low > 1 else high + 1}
            if sum(map(rank_value, wanted)) <= room:
                break
    return pile[start:]
