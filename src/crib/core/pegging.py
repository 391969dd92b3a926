"""The play: whose turn it is, the go, and the end of a count."""

from __future__ import annotations

from typing import NamedTuple

from crib.core.cards import Card, Cards, without
from crib.core.errors import IllegalActionError
from crib.core.events import CountEnded, Event, Pegged, Played, Plays, SaidGo
from crib.core.scoring import MAX_COUNT, Item, Kind, score_play


def playable(hand: Cards, count: int) -> Cards:
    """The cards of a hand that fit on a count."""
    return tuple([card for card in hand if count + card.value <= MAX_COUNT])


class Pegging(NamedTuple):
    """The play of one deal, apart from the score, so that it can also be run on supposed hands.

    Start it with the hands by seat and the seat that leads.
    """

    hands: tuple[Cards, ...]
    turn: int | None
    """None once the play is over."""
    pile: Cards = ()
    """The cards of this count."""
    total: int = 0
    """The count."""
    gone: tuple[int, ...] = ()
    """The seats that have said go in this count."""
    plays: Plays = ()

    def playable(self) -> Cards:
        return () if self.turn is None else playable(self.hands[self.turn], self.total)

    def play(self, card: Card) -> tuple[Pegging, list[Event]]:
        """Play a card for the seat in turn, with every go that follows from it."""
        seat = self.turn
        if seat is None or card not in self.hands[seat]:
            raise IllegalActionError(f"{card} is not in the hand")
        items = score_play(self.pile, card)
        hands = (*self.hands[:seat], without(self.hands[seat], (card,)), *self.hands[seat + 1 :])
        count, gone, plays = self.total + card.value, self.gone, (*self.plays, (seat, card))
        events: list[Event] = [Played(seat, card, count)]
        if items:
            events.append(Pegged(seat, items))

        around = (*range(seat + 1, len(hands)), *range(seat + 1))
        if count < MAX_COUNT:
            for other in around:
                if playable(hands[other], count):
                    return Pegging(hands, other, (*self.pile, card), count, gone, plays), events
                if other != seat and hands[other] and other not in gone:
                    gone += (other,)
                    events.append(SaidGo(other))
            kind = Kind.GO if any(hands) else Kind.LAST_CARD
            events.append(Pegged(seat, (Item(kind, (card,), 1),)))
        events.append(CountEnded())
        leader = next((other for other in around if hands[other]), None)
        return Pegging(hands, leader, plays=plays), events
