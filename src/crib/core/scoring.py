"""What cards are worth, in the show and in the play."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from crib.core.cards import JACK, Card, Cards, require_distinct
from crib.core.errors import IllegalActionError, InvalidCardsError

MAX_COUNT = 31
SHORTEST_RUN = 3
PERFECT_HAND = 29
POSSIBLE_HANDS = frozenset(range(PERFECT_HAND + 1)) - {19, 25, 26, 27}
"""Every score that a hand can have."""


class Kind(StrEnum):
    """A reason to peg."""

    FIFTEEN = "fifteen"
    PAIR = "pair"
    THREE_ALIKE = "three alike"
    FOUR_ALIKE = "four alike"
    RUN = "run"
    FLUSH = "flush"
    NOBS = "nobs"
    HEELS = "heels"
    THIRTY_ONE = "thirty-one"
    GO = "go"
    LAST_CARD = "last card"
    HEAD_START = "head start"
    MUGGINS = "muggins"


class Item(NamedTuple):
    """One scoring combination."""

    kind: Kind
    cards: Cards
    points: int


def points_of(items: Sequence[Item]) -> int:
    points = 0
    for item in items:
        points += item.points
    return points


# The show


def score_hand(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> tuple[Item, ...]:
    """Every combination in a hand, in the order in which it is counted aloud."""
    if len(hand) != 4 and (crib or len(hand) != 3):
        raise InvalidCardsError(
            f"a hand is four cards and a starter, not {len(hand)} and a starter"
        )
    require_distinct((*hand, starter))
    cards = sorted((*hand, starter))
    return (*_rank_items(cards), *_flush(hand, starter, crib), *_nobs(hand, starter))


def hand_total(hand: Sequence[Card], starter: Card, *, crib: bool = False) -> int:
    """The points of `score_hand`, much sooner. It trusts that the cards make a hand."""
    total = rank_points(hand, starter)
    suit = hand[0].suit
    flush = True
    for card in hand:
        if card.suit != suit:
            flush = False
        if card.rank == JACK and card.suit == starter.suit:
            total += 1
    return total + _flush_points(hand, starter, crib) if flush else total


_RANK_POINTS: dict[int, int] = {}


def rank_points(hand: Sequence[Card], starter: Card) -> int:
    """Fifteens, pairs and runs, from a table of ranks that the itemised scorer fills."""
    key = starter.tally
    for card in hand:
        key += card.tally
    points = _RANK_POINTS.get(key)
    if points is None:
        points = _RANK_POINTS[key] = points_of(_rank_items(sorted((*hand, starter))))
    return points


def _rank_items(cards: list[Card]) -> list[Item]:
    return [*_fifteens(cards), *_pairs(cards), *_runs(cards)]


def _fifteens(cards: list[Card]) -> Iterator[Item]:
    for size in range(2, len(cards) + 1):
        for group in combinations(cards, size):
            if count_of(group) == 15:
                yield Item(Kind.FIFTEEN, group, 2)


def _pairs(cards: list[Card]) -> Iterator[Item]:
    for one, other in combinations(cards, 2):
        if one.rank == other.rank:
            yield Item(Kind.PAIR, (one, other), 2)


def _runs(cards: list[Card]) -> list[Item]:
    for size in range(len({card.rank for card in cards}), SHORTEST_RUN - 1, -1):
        if runs := [Item(Kind.RUN, g, size) for g in combinations(cards, size) if _is_run(g)]:
            return runs
    return []


def _flush(hand: Sequence[Card], starter: Card, crib: bool) -> Iterator[Item]:
    if len({card.suit for card in hand}) == 1 and (points := _flush_points(hand, starter, crib)):
        yield Item(Kind.FLUSH, tuple(sorted((*hand, starter)[:points])), points)


def _flush_points(one_suit: Sequence[Card], starter: Card, crib: bool) -> int:
    if starter.suit == one_suit[0].suit:
        return len(one_suit) + 1
    return 0 if crib else len(one_suit)


def _nobs(hand: Sequence[Card], starter: Card) -> Iterator[Item]:
    jack = Card.of(JACK, starter.suit)
    if jack in hand:
        yield Item(Kind.NOBS, (jack,), 1)


# The play

_ALIKE = {2: Kind.PAIR, 3: Kind.THREE_ALIKE, 4: Kind.FOUR_ALIKE}


def count_of(cards: Sequence[Card]) -> int:
    count = 0
    for card in cards:
        count += card.value
    return count


def score_play(pile: Sequence[Card], card: Card) -> tuple[Item, ...]:
    """What a card makes on the cards of this count, the go aside."""
    cards = (*pile, card)
    count = count_of(cards)
    if count > MAX_COUNT:
        raise IllegalActionError(f"{card} would take the count to {count}, past {MAX_COUNT}")
    items: tuple[Item, ...] = ()
    if count == 15:
        items = (Item(Kind.FIFTEEN, cards, 2),)
    elif count == MAX_COUNT:
        items = (Item(Kind.THIRTY_ONE, cards, 2),)

    alike = 1
    while alike < len(cards) and cards[-alike - 1].rank == card.rank:
        alike += 1
    if alike > 1:
        return (*items, Item(_ALIKE[alike], cards[-alike:], alike * (alike - 1)))
    if size := _run_at_the_end(cards):
        return (*items, Item(Kind.RUN, cards[-size:], size))
    return items


def _run_at_the_end(cards: Cards) -> int:
    """The length of the longest run that the last cards make, or 0."""
    ranks: list[int] = []
    longest = 0
    for card in reversed(cards):
        if card.rank in ranks:
            break
        ranks.append(card.rank)
        if len(ranks) >= SHORTEST_RUN and max(ranks) - min(ranks) + 1 == len(ranks):
            longest = len(ranks)
    return longest


def _is_run(cards: Sequence[Card]) -> bool:
    ranks = {card.rank for card in cards}
    return len(ranks) == len(cards) == max(ranks) - min(ranks) + 1
