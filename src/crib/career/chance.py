"""Each side's cards beside what chance gives, as running totals that a career can add up.

Every expectation and variance here is exact. Deals are independent, so both add over deals.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from math import comb
from typing import NamedTuple

from crib.core.cards import FIVE, JACK, PACK, RANKS, SUITS, Card, Cards, without
from crib.core.events import DealEnded, Event, FinishedDeal, WonDeal
from crib.core.rules import STANDARD
from crib.core.scoring import hand_total, rank_points
from crib.storage.games import StoredGame

_MILLION = 1_000_000
"""Totals are whole numbers, so they are kept in millionths."""

WORTH_SUM, WORTH_SQUARES = 112_751_360, 757_344_896
"""`worth` and its square, each summed over every hand of six. A test counts them afresh."""


class Measure(StrEnum):
    FIVES = "fives"
    JACKS = "jacks"
    WORTH = "worth"
    STARTER_HAND = "starter_hand"
    STARTER_CRIB = "starter_crib"
    HEELS = "heels"
    FIRST_DEAL = "first_deal"


class Side(StrEnum):
    PLAYER = "player"
    COMPUTER = "computer"


class Sample(NamedTuple):
    """What happened in some trials, with the mean and the variance that chance gives it."""

    observed: float
    expected: float
    variance: float
    trials: float = 1


def tally(stored: StoredGame, events: Sequence[Event]) -> Counter[str]:
    """What a game's finished deals add to the totals. Only a game with a seed is Crib's dealing."""
    amounts: Counter[str] = Counter()
    # A duplicate's cards have been counted once, and a challenge's were picked by a friend.
    if stored.seed is None or stored.replay:
        return amounts
    # One seat stands for the computer: hands that share a starter are not independent trials.
    sides = {stored.seat: Side.PLAYER, stored.rules.left_of(stored.seat): Side.COMPUTER}
    for measure, seat, sample in _samples(stored, events):
        if side := sides.get(seat):
            for part, amount in zip(Sample._fields, sample, strict=True):
                amounts[f"chance {measure} {side} {part}"] += round(amount * _MILLION)
    return amounts


def total(totals: Counter[str], measure: Measure, side: Side) -> Sample:
    """One figure out of a sum of tallies."""
    return Sample(*(totals[f"chance {measure} {side} {p}"] / _MILLION for p in Sample._fields))


def worth(dealt: Cards) -> int:
    """The most that any four of the cards hold in fifteens, pairs and runs, with no starter."""
    return max([rank_points(four[:3], four[3]) for four in combinations(dealt, STANDARD.kept)])


def _samples(stored: StoredGame, events: Sequence[Event]) -> Iterator[tuple[Measure, int, Sample]]:
    for event in events:
        if isinstance(event, WonDeal):
            won = _either(event.seat == stored.seat, 1 / stored.rules.seats)
            yield Measure.FIRST_DEAL, stored.seat, won
        elif isinstance(event, DealEnded):
            yield from _deal_samples(event.deal)


def _deal_samples(deal: FinishedDeal) -> Iterator[tuple[Measure, int, Sample]]:
    pack = without(PACK, sum(deal.dealt, deal.crib))
    for seat, dealt in enumerate(deal.dealt):
        yield Measure.FIVES, seat, _of_rank(dealt, FIVE)
        yield Measure.JACKS, seat, _of_rank(dealt, JACK)
        if len(dealt) == STANDARD.dealt:
            hands = comb(len(PACK), len(dealt))
            mean = WORTH_SUM / hands
            yield Measure.WORTH, seat, Sample(worth(dealt), mean, WORTH_SQUARES / hands - mean**2)
        yield Measure.STARTER_HAND, seat, _added(deal.kept(seat), deal.starter, pack, crib=False)
    yield Measure.STARTER_CRIB, deal.dealer, _added(deal.crib, deal.starter, pack, crib=True)
    yield Measure.HEELS, deal.dealer, _either(deal.starter.rank == JACK, 1 / len(RANKS))


def _either(happened: bool, chance: float) -> Sample:
    return Sample(happened, chance, chance * (1 - chance))


def _of_rank(dealt: Cards, rank: int) -> Sample:
    """Hypergeometric: the cards of a hand are drawn without being put back."""
    size, share = len(dealt), 1 / len(RANKS)
    variance = size * share * (1 - share) * (len(PACK) - size) / (len(PACK) - 1)
    return Sample(sum(card.rank == rank for card in dealt), size * share, variance)


def _added(hand: Cards, starter: Card, pack: Cards, *, crib: bool) -> Sample:
    """What the starter added, among all that it could have been. Good tosses cannot bias this."""
    flush = not crib and any(all(card.suit == suit for card in hand) for suit in SUITS)
    before = rank_points(hand[:-1], hand[-1]) + flush * len(hand)
    gains = [hand_total(hand, card, crib=crib) - before for card in pack]
    mean = sum(gains) / len(gains)
    variance = sum([(gain - mean) ** 2 for gain in gains]) / len(gains)
    return Sample(hand_total(hand, starter, crib=crib) - before, mean, variance)
