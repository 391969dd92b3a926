"""Suits for a hand that was written down in bare ranks."""

from crib.core.cards import SUITS, Card, Cards, without
from crib.notation.cards import Mark, suppose_suits


def spread_suits(dealt: Cards, kept: Cards, supposed: Cards) -> dict[Card, Card]:
    """Return a card for each one dealt, so that no way of tossing has a flush that was never held.

    A record's supposed suits only make the kept cards count right, and may give others a flush.
    Here each takes the rarest suit, unless it is part of a kept flush, which the count showed.
    """
    flush = kept if len({card.suit for card in kept}) == 1 else ()
    found = {card: card for card in dealt if card in flush or card not in supposed}
    if not found:  # Take them as `crib discard` would, so that its figures agree.
        cards = sorted(dealt)
        return dict(zip(cards, suppose_suits([Mark(c.rank, "") for c in cards])[0], strict=True))

    def free(card: Card) -> Cards:
        return without([Card.of(card.rank, suit) for suit in SUITS], [*found.values()])

    while loose := sorted(without(dealt, [*found])):
        card, used = min(loose, key=lambda each: len(free(each))), [c.suit for c in found.values()]
        found[card] = min(free(card), key=lambda each: used.count(each.suit))
    return found
