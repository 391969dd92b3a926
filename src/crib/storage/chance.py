"""Each side's cards beside what chance gives, as tallies that a career can add up.

Every expectation and variance here is exact. Deals are independent, so both add over deals.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import combinations, cycle, takewhile
from math import comb
from operator import add, itemgetter, mul
from typing import NamedTuple

from crib.core.cards import FIVE, JACK, PACK, RANKS, SUITS, Card, Cards, ranks_of
from crib.core.events import DealEnded, Dealt, Event, FinishedDeal, StarterCut, Tossed, WonDeal
from crib.core.rules import STANDARD
from crib.core.scoring import hand_total, rank_points
from crib.storage.stored_game import SeatKind, StoredGame

_MILLION = 1_000_000
"""Totals are whole numbers, so they are kept in millionths."""

_CRIB = 4

WORTH_SUM, WORTH_SQUARES = 112_751_360, 757_344_896
"""`worth` and its square, each summed over every hand of six. A test counts them afresh."""

_HANDS = comb(len(PACK), STANDARD.dealt)
_WORTH_MEAN = WORTH_SUM / _HANDS
_WORTH_VARIANCE = WORTH_SQUARES / _HANDS - _WORTH_MEAN**2

_WHOLE_PACK = frozenset(PACK)
_Picker = Callable[[tuple[int, ...]], tuple[int, ...]]
"""Given a figure for each card of the pack, it returns those of the cards that were not dealt."""


class Measure(StrEnum):
    FIVES = "fives"
    JACKS = "jacks"
    WORTH = "worth"
    STARTER_HAND = "starter_hand"
    STARTER_CRIB = "starter_crib"
    HEELS = "heels"
    FIRST_DEAL = "first_deal"


class Recipient(StrEnum):
    """Whose cards a figure is of."""

    PLAYER = "player"
    COMPUTER = "computer"
    PERSON = "person"
    """On the player's left, where the computer would be."""


class Sample(NamedTuple):
    """What happened in some trials, with the mean and the variance that chance gives it."""

    observed: float
    expected: float
    variance: float
    trials: float = 1


def tally(stored: StoredGame, events: Sequence[Event]) -> Counter[str]:
    """Return what a game's deals add to a career's tallies.

    Only a game with a seed is Crib's dealing.
    """
    amounts: Counter[str] = Counter()
    # A duplicate's cards have been counted once, and a challenge's or a position's were picked.
    if stored.setup.seed is None or stored.setup.replay or stored.setup.from_position:
        return amounts
    # One seat stands for the others: hands that share a starter are not independent trials.
    left = stored.rules.left_of(stored.seat)
    other = Recipient.COMPUTER if stored.seats[left].kind is SeatKind.COMPUTER else Recipient.PERSON
    sides = {stored.seat: Recipient.PLAYER, left: other}
    found = defaultdict(list)
    for measure, seat, sample in _samples(stored, events):
        found[measure, seat].append(sample)
    for (measure, seat), samples in found.items():
        for part, column in zip(Sample._fields, zip(*samples, strict=True), strict=True):
            if side := sides.get(seat):
                summed = sum([round(amount * _MILLION) for amount in column])
                amounts[f"{measure} {side} {part}"] += summed
    return amounts


def total(totals: Counter[str], measure: Measure, side: Recipient) -> Sample:
    """Return one figure out of a sum of tallies."""
    return Sample(*(totals[f"{measure} {side} {p}"] / _MILLION for p in Sample._fields))


def worth(dealt: Cards) -> int:
    """Return the most that any four of the cards hold in fifteens, pairs and runs, uncut."""
    return _best_four(ranks_of(dealt))


@cache
def _best_four(ranks: tuple[int, ...]) -> int:
    return max([_points(four) for four in combinations(ranks, STANDARD.kept)])


@cache
def _points(ranks: tuple[int, ...]) -> int:
    *cards, last = [Card.of(rank, SUITS[0]) for rank in ranks]
    return rank_points(cards, last)


@cache
def _gains(ranks: tuple[int, ...]) -> tuple[int, ...]:
    """Return what a starter adds in fifteens, pairs and runs, for each card of the pack."""
    hand = [Card.of(rank, SUITS[0]) for rank in ranks]
    gains, uncut = [rank_points(hand, card) for card in PACK[:: len(SUITS)]], _points(ranks)
    return tuple([gain - uncut for gain in gains for _ in SUITS])


def _samples(stored: StoredGame, events: Sequence[Event]) -> Iterator[tuple[Measure, int, Sample]]:
    for event in events:
        if isinstance(event, WonDeal):
            won = _either(event.seat == stored.seat, 1 / stored.rules.seats)
            yield Measure.FIRST_DEAL, stored.seat, won
        elif isinstance(event, DealEnded):
            for seat, dealt in enumerate(event.deal.dealt):
                yield from _hand_samples(seat, dealt)
            yield from _starter_samples(event.deal)
    yield from _unfinished_samples(stored, events)


def _unfinished_samples(
    stored: StoredGame, events: Sequence[Event]
) -> Iterator[tuple[Measure, int, Sample]]:
    """Yield the samples of a deal that was left, so that leaving a bad hand hides nothing.

    In a game that can go on, that is only the player's own hand, and only against the computer.
    """
    latest = list(takewhile(lambda event: not isinstance(event, DealEnded), reversed(events)))
    dealt = next((event for event in latest if isinstance(event, Dealt)), None)
    if dealt is None:
        return
    if stored.ended is None:
        if stored.against_computer:
            yield from _hand_samples(stored.seat, dealt.hands[stored.seat])
        return
    for seat, hand in enumerate(dealt.hands):
        yield from _hand_samples(seat, hand)
    if cut := next((event for event in latest if isinstance(event, StarterCut)), None):
        tossed = {event.seat: event.cards for event in latest if isinstance(event, Tossed)}
        tosses = tuple(tossed[seat] for seat in range(stored.rules.seats))
        deal = FinishedDeal(
            rules=stored.rules,
            number=dealt.number,
            dealer=dealt.dealer,
            scores=(),
            dealt=dealt.hands,
            tosses=tosses,
            crib=sum(tosses, ()),
            starter=cut.starter,
            plays=(),
            complete=False,
        )
        yield from _starter_samples(deal)


def _hand_samples(seat: int, dealt: Cards) -> Iterator[tuple[Measure, int, Sample]]:
    yield Measure.FIVES, seat, _of_rank(dealt, FIVE)
    yield Measure.JACKS, seat, _of_rank(dealt, JACK)
    if len(dealt) == STANDARD.dealt:
        yield Measure.WORTH, seat, Sample(worth(dealt), _WORTH_MEAN, _WORTH_VARIANCE)


def _starter_samples(deal: FinishedDeal) -> Iterator[tuple[Measure, int, Sample]]:
    pack = itemgetter(*[card.index for card in _WHOLE_PACK.difference(deal.crib, *deal.dealt)])
    for seat in range(len(deal.dealt)):
        yield Measure.STARTER_HAND, seat, _added(deal.kept(seat), deal.starter, pack, crib=False)
    if len(deal.crib) == _CRIB:  # With three players, an unfinished deal's crib lacks a card.
        yield Measure.STARTER_CRIB, deal.dealer, _added(deal.crib, deal.starter, pack, crib=True)
    yield Measure.HEELS, deal.dealer, _either(deal.starter.rank == JACK, 1 / len(RANKS))


def _either(happened: bool, chance: float) -> Sample:
    return Sample(1 if happened else 0, chance, chance * (1 - chance))


def _of_rank(dealt: Cards, rank: int) -> Sample:
    """Return how many of a rank were dealt.

    It is hypergeometric: the cards of a hand are drawn without being put back.
    """
    size, share = len(dealt), 1 / len(RANKS)
    variance = size * share * (1 - share) * (len(PACK) - size) / (len(PACK) - 1)
    return Sample([card.rank for card in dealt].count(rank), size * share, variance)


def _added(hand: Cards, starter: Card, pack: _Picker, *, crib: bool) -> Sample:
    """Return what the starter added, among all that it could have been.

    Good tosses cannot bias this.
    """
    by_card = _gains(ranks_of(hand))
    one_suit = len({card.suit for card in hand}) == 1
    if one_suit or JACK in [card.rank for card in hand]:
        # What the suit adds is the same for every rank.
        suited = [
            hand_total(hand, ace, crib=crib) - rank_points(hand, ace) for ace in PACK[: len(SUITS)]
        ]
        flush = len(hand) if one_suit and not crib else 0
        by_card = tuple(map(add, by_card, cycle([points - flush for points in suited])))
    gains = pack(by_card)
    mean = sum(gains) / len(gains)
    variance = sum(map(mul, gains, gains)) / len(gains) - mean**2
    return Sample(by_card[starter.index], mean, variance)
