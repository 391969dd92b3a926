"""The mean hand of every keep, over all the starters that its holder cannot see."""

from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from crib.core.cards import JACK, PACK, RANKS, SUITS, Card, Cards, without
from crib.core.scoring import hand_total, rank_points


class Keep(NamedTuple):
    """One way to split a dealt hand."""

    toss: Cards
    points: int
    """The hand that is left, summed over `starter_count` starters. A whole number ties exactly."""


def starter_count(dealt: Cards) -> int:
    """Return how many cards could be the starter, for all that the holder of these knows."""
    return len(PACK) - len(dealt)


def keeps(dealt: Cards, tossed: int = 2) -> list[Keep]:
    """Return every toss of `tossed` cards, in the order of `itertools.combinations`.

    A hand's points are a part that its ranks fix and a part that its suits and jacks fix. Each
    is kept as a row by starter, so a keep costs the row's sum less the cards in sight.
    """
    in_sight = itemgetter(*[card.index for card in dealt])
    all_ranks = sum([card.tally for card in dealt])
    all_suits = sum([_SUIT_TALLY[card] for card in dealt])
    suit_points: dict[int, int] = {}
    found = []
    for toss in combinations(dealt, tossed):
        ranks, suits = all_ranks, all_suits
        for card in toss:
            ranks -= card.tally
            suits -= _SUIT_TALLY[card]
        if ranks not in _BY_RANKS:
            _BY_RANKS[ranks] = _rank_row(without(dealt, toss))
        if suits not in suit_points:
            if suits not in _BY_SUITS:
                _BY_SUITS[suits] = _suit_row(without(dealt, toss))
            whole, row = _BY_SUITS[suits]
            suit_points[suits] = whole - sum(in_sight(row)) if whole else 0
        whole, row = _BY_RANKS[ranks]
        found.append(Keep(toss, whole - sum(in_sight(row)) + suit_points[suits]))
    return found


_Row = tuple[int, bytes]
"""Points summed over the whole pack, and points with each card of it as the starter."""

_BY_RANKS: dict[int, _Row] = {}
_BY_SUITS: dict[int, _Row] = {}


def _suit_tally(card: Card) -> int:
    """Return a base-5 digit for the card's suit, as `Card.tally` does for its rank.

    Each suit's jack has a digit of its own.
    """
    place = SUITS.index(card.suit)
    if card.rank == JACK:
        place += len(SUITS)
    return int(5**place)


_SUIT_TALLY = {card: _suit_tally(card) for card in PACK}


def _rank_row(hand: Cards) -> _Row:
    held = [card.rank for card in hand]
    # There is no fifth card of a rank, and the rank table has no place for one.
    possible = [rank for rank in RANKS if held.count(rank) < len(SUITS)]
    points = {rank: rank_points(hand, Card.of(rank, SUITS[0])) for rank in possible}
    row = bytes([points.get(starter.rank, 0) for starter in PACK])
    return sum(row), row


def _suit_row(hand: Cards) -> _Row:
    spare = next(rank for rank in RANKS if all(card.rank != rank for card in hand))
    starters = [Card.of(spare, suit) for suit in SUITS]
    points = {card.suit: hand_total(hand, card) - rank_points(hand, card) for card in starters}
    row = bytes([points[starter.suit] for starter in PACK])
    return sum(row), row
