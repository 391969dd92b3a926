"""The play: whose turn it is, the go, and the end of a count."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from crib.core.cards import Card, Cards
from crib.core.errors import IllegalActionError
from crib.core.events import CountEnded, Event, Pegged, Played, Plays, SaidGo
from crib.core.scoring import MAX_COUNT, Item, Kind, score_play


def playable(hand: Cards, count: int) -> Cards:
    """The cards of a hand that fit on a count."""
    return tuple([card for card in hand if count + card.value <= MAX_COUNT])


@cache
def _round_after(seat: int, seats: int) -> tuple[int, ...]:
    """The seats from the one on a seat's left, round to that seat itself."""
    return (*range(seat + 1, seats), *range(seat + 1))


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
        hand = self.hands[seat]
        at = hand.index(card)
        hands = (*self.hands[:seat], hand[:at] + hand[at + 1 :], *self.hands[seat + 1 :])
        count, gone, plays = self.total + card.value, self.gone, (*self.plays, (seat, card))
        events: list[Event] = [Played(seat, card, count)]
        if items:
            events.append(Pegged(seat, items))

        around = _round_after(seat, len(hands))
        if count < MAX_COUNT:
            for other in around:
                for held in hands[other]:
                    if count + held.value <= MAX_COUNT:
                        return Pegging(hands, other, (*self.pile, card), count, gone, plays), events
                if other != seat and hands[other] and other not in gone:
                    gone += (other,)
                    events.append(SaidGo(other))
            kind = Kind.GO if any(hands) else Kind.LAST_CARD
            events.append(Pegged(seat, (Item(kind, (card,), 1),)))
        events.append(CountEnded())
        leader = next((other for other in around if hands[other]), None)
        return Pegging(hands, leader, plays=plays), events
