"""What a finished deal teaches, and what the card history then adds to a card."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from crib.core.cards import Card
from crib.core.events import FinishedDeal, Pegged
from crib.core.pegging import Pegging
from crib.players.classic.outlook import Candidate, Outlook
from crib.players.classic.rules import basic_play, basic_value
from crib.players.classic.situations import situations
from crib.storage.card_history import Record, Records, merge

PEG = 20
"""One point on the board, in the points of the rules."""
DOUBT = 30
"""The number of sightings at which a situation counts as much as the coarser one."""
HUNDREDTHS = 100


def history_share(keys: Sequence[int], records: Records) -> float:
    """Return what the rules miss, on average, in a card's situations. With no records, exactly 0.

    Each mean is drawn toward the one before it, so a rare situation cannot say much.
    """
    share = 0.0
    for key in keys:
        if record := records.get(key):
            share = (record.missed / HUNDREDTHS + DOUBT * share) / (record.seen + DOUBT)
    return share


def teaches(deal: FinishedDeal) -> bool:
    """Return whether the card history can learn from a deal.

    The history is of whole deals of two-handed, six-card play for points.
    """
    return deal.complete and deal.rules.is_six_card_for_two


def lessons(deal: FinishedDeal, seat: int) -> Records:
    """Return how every card that a seat could have played would have turned out."""
    found: dict[int, Record] = {}
    for pegging in _turns(deal, seat):
        position = Outlook.in_pegging(pegging, deal.starter)
        # Suits mean nothing in the play, so two of a rank are one candidate.
        cards = {card.rank: card for card in position.playable}.values()
        if len(cards) < 2:
            continue
        candidates = [Candidate(position, card) for card in cards]
        outcomes = _centred([PEG * play_out(pegging, card, deal.starter) for card in cards])
        values = _centred([basic_value(candidate) for candidate in candidates])
        for candidate, outcome, value in zip(candidates, outcomes, values, strict=True):
            record = Record(1, round(HUNDREDTHS * (outcome - value)), round(HUNDREDTHS * value))
            for key in situations(candidate):
                merge(found, key, record)
    return found


def play_out(pegging: Pegging, card: Card, starter: Card) -> int:
    """Return the net points of the seat in turn if it plays a card and the rules play the rest."""
    seat, net = pegging.turn, 0
    while True:
        pegging, events = pegging.play(card)
        for event in events:
            if isinstance(event, Pegged):
                net += event.points if event.seat == seat else -event.points
        if pegging.turn is None:
            return net
        card = basic_play(Outlook.in_pegging(pegging, starter))


def _turns(deal: FinishedDeal, seat: int) -> Iterator[Pegging]:
    """Yield the play as it stood before each of a seat's cards."""
    hands = tuple(map(deal.kept, range(deal.rules.seats)))
    pegging = Pegging(hands, deal.rules.left_of(deal.dealer))
    for player, card in deal.plays:
        if player == seat:
            yield pegging
        pegging, _ = pegging.play(card)


def _centred(values: Sequence[float]) -> list[float]:
    """Return the values less their mean.

    Only the differences within a choice matter. The rest is the luck of the deal.
    """
    mean = fmean(values)
    return [value - mean for value in values]
