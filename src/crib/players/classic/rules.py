"""Basic strategy: the eighteen rules. Each one that fits a card adds its points."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import NamedTuple

from crib.core.cards import ACE, FIVE, JACK, KING, QUEEN, RANKS, Card, rank_value
from crib.core.scoring import MAX_COUNT
from crib.players.classic.outlook import Candidate, Outlook


class Rule(NamedTuple):
    number: int
    words: str
    """They follow "this card"."""
    fits: Callable[[Candidate], bool]
    points: int | Callable[[Candidate], float]


def _three_alike(c: Candidate) -> float:
    points = _by_ratio(10, c)
    if c.twin or _hard_to_top(c):
        points += 20
    return points


def _pair(c: Candidate) -> float:
    points = _by_ratio(3, c)
    if c.twin:
        points += 12
    if _hard_to_top(c):
        points += 10
    return points


def _by_ratio(points: int, c: Candidate) -> float:
    """Scale a rule's points by how safe it is to pair.

    Pairing grows safer as the deal goes on and the other hand empties.
    """
    position = c.position
    # Dividing last keeps a whole result whole, and so keeps ties.
    return points * (len(position.plays) + len(position.hand)) / (position.opposing + 1)


def _hard_to_top(c: Candidate) -> bool:
    """Return whether a further card of the rank went earlier, is the starter, or would not fit."""
    return (
        c.played_alike >= c.alike
        or c.position.starter.rank == c.rank
        or c.count + c.card.value > MAX_COUNT
    )


def _run_counts(c: Candidate) -> Sequence[int]:
    """Return the counts at which a reply would make a run of three with this card and the last."""
    if not c.last or abs(c.rank - c.last) != 1:
        return ()
    ends = (min(c.rank, c.last) - 1, max(c.rank, c.last) + 1)
    return [c.count + rank_value(end) for end in ends if end in RANKS]


def _offers_run_at_31(c: Candidate) -> bool:
    return MAX_COUNT in _run_counts(c)


def _offers_run_under_31(c: Candidate) -> bool:
    counts = _run_counts(c)
    return bool(counts) and min(counts) < MAX_COUNT


RULES = (
    Rule(1, "makes four alike", lambda c: c.alike == 4, +80),
    Rule(2, "makes three alike", lambda c: c.alike == 3, _three_alike),
    Rule(3, "makes a pair", lambda c: c.alike == 2, _pair),
    Rule(4, "makes a run", lambda c: c.run > 0, lambda c: 3 * c.run),
    Rule(5, "makes the count 5", lambda c: c.count == 5, -5),
    Rule(6, "makes the count 10", lambda c: c.count == 10, -3),
    Rule(7, "makes the count 15", lambda c: c.count == 15, +15),
    Rule(8, "makes the count 21", lambda c: c.count == 21, -8),
    Rule(9, "makes the count 30", lambda c: c.count == 30, +3),
    Rule(10, "makes the count 31", lambda c: c.count == 31, +20),
    Rule(11, "is an ace", lambda c: c.rank == ACE, -3),
    Rule(12, "is a two", lambda c: c.rank == 2, -1),
    Rule(13, "is a five", lambda c: c.rank == FIVE, -5),
    Rule(14, "is a jack", lambda c: c.rank == JACK, -3),
    Rule(15, "is a queen", lambda c: c.rank == QUEEN, +1),
    Rule(16, "is a king", lambda c: c.rank == KING, +3),
    Rule(17, "invites a run that also makes 31", _offers_run_at_31, -13),
    Rule(18, "invites a run", _offers_run_under_31, -8),
)


def rule_points(candidate: Candidate) -> dict[int, float]:
    """Return the points of each rule that fits, by its number."""
    return {
        number: points if isinstance(points, int) else points(candidate)
        for number, _, fits, points in RULES
        if fits(candidate)
    }


def basic_value(candidate: Candidate) -> float:
    """Add up the points of the rules that fit.

    Not by `sum`, which from Python 3.12 rounds in another way, and would break other ties.
    """
    return reduce(add, rule_points(candidate).values(), 0)


def highest(cards: Sequence[Card], values: Sequence[float]) -> Card:
    """Return the card of most value.

    A tie goes to the higher rank, and then to the first in the hand.
    """
    merits = [(value, card.rank) for card, value in zip(cards, values, strict=True)]
    return cards[merits.index(max(merits))]


def basic_play(position: Outlook) -> Card:
    """Return the card that the rules alone would play."""
    cards = position.playable
    if len(cards) == 1:
        return cards[0]
    return highest(cards, [basic_value(Candidate(position, card)) for card in cards])
