"""What happened, told to the player in plain ASCII sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from crib.core.cards import Card, without
from crib.core.events import (
    Checked,
    Claimed,
    CountEnded,
    DealEnded,
    Dealt,
    DrawTied,
    Drew,
    Event,
    FinishedDeal,
    LaidDown,
    Pegged,
    Played,
    SaidGo,
    Showed,
    StarterCut,
    Tossed,
    Won,
    WonDeal,
)
from crib.core.rules import Counting, Rules
from crib.narration.claims import verdict
from crib.narration.counting import count_aloud, peg_reason
from crib.notation.cards import show_cards

SKUNKS = ("", "skunk", "double skunk", "triple skunk", "quadruple skunk")

_PLACES = {3: ("You", "West", "East"), 4: ("You", "West", "Partner", "East")}
"""By the number of seats, going left from the player, who sits at the south of the table."""


def in_order(cards: Sequence[Card]) -> str:
    return show_cards(sorted(cards))


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells a game to the person at `seat`."""

    rules: Rules
    seat: int
    opponent: str
    """What the computer is called."""

    def name(self, seat: int) -> str:
        places = _PLACES.get(self.rules.seats, ("You", self.opponent))
        return places[(seat - self.seat) % self.rules.seats]

    def side_name(self, side: int) -> str:
        """Whose score it is: "You", "Classic", "You and Partner", "West and East"."""
        seats = [seat for seat in self._round() if self.rules.side(seat) == side]
        return " and ".join(map(self.name, seats))

    def company(self) -> str:
        """Who the player is up against, to follow their name."""
        if self.rules.seats == 2:
            return f"against {self.opponent}"
        mine = self.rules.side(self.seat)
        others = self._round()[1:]
        rivals = " and ".join(self.name(seat) for seat in others if self.rules.side(seat) != mine)
        partner = "and Partner " if self.rules.seats > self.rules.sides else ""
        return f"{partner}against {rivals} (on your left and right), played by {self.opponent}"

    def whose(self, seat: int) -> str:
        return "Your" if seat == self.seat else f"{self.name(seat)}'s"

    def does(self, seat: int, verb: str) -> str:
        """A subject and its verb: "You peg", "Classic tosses"."""
        ending = "" if seat == self.seat else "es" if verb.endswith("s") else "s"
        return f"{self.name(seat)} {verb}{ending}"

    def score(self, scores: Sequence[int]) -> str:
        """The player's score first: "You 12, Classic 9"."""
        sides = dict.fromkeys(map(self.rules.side, self._round()))
        return ", ".join([f"{self.side_name(side)} {scores[side]}" for side in sides])

    def laid_down(self, seat: int, cards: Sequence[Card], starter: Card, *, crib: bool) -> str:
        what = f"{self.whose(seat)} {'crib' if crib else 'hand'}"
        return f"{what}: {in_order(cards)}. Starter: {starter}."

    def tell(self, event: Event) -> tuple[str, ...]:
        """The lines for an event that has been through `seen_by`."""
        match event:
            case Drew(seat, card):
                return (f"{self.does(seat, 'cut')} {card}.",)
            case DrawTied():
                return ("Equal ranks: cut again.",)
            case WonDeal(seat):
                return (f"Low card deals. {self.does(seat, 'deal')} first.",)
            case Dealt(number, dealer, hands):
                crib = f"Deal {number}. {self.whose(dealer)} crib."
                return (crib, f"You are dealt {in_order(hands[self.seat])}.")
            case Tossed(seat, cards):
                return (f"{self.does(seat, 'toss')} {in_order(cards) or 'face down'}.",)
            case StarterCut(seat, starter):
                return (f"{self.does(seat, 'cut')}. The starter is {starter}.",)
            case Played(seat, card, count):
                return (f"{self.does(seat, 'play')} {card}. Count {count}.",)
            case SaidGo(seat):
                return (f"{self.does(seat, 'say')} go.",)
            case Pegged(seat, items, missed) if missed:
                return (f"{self.does(seat, 'peg')} {event.points} of {peg_reason(items)}.",)
            case Pegged(seat, items):
                return (f"{self.does(seat, 'peg')} {peg_reason(items)}.",)
            case CountEnded():
                return ("That ends the count.",)
            case LaidDown(seat, cards, starter, crib):
                return (self.laid_down(seat, cards, starter, crib=crib),)
            case Claimed(seat, points):
                return (f"{self.does(seat, 'claim')} {points}.",) if points else ()
            case Checked():
                return tuple(verdict(self, event))
            case Showed():
                return self._show(event)
            case DealEnded(deal):
                return self.face_up(deal)
            case Won():
                return (self._result(event),)

    def face_up(self, deal: FinishedDeal) -> tuple[str, ...]:
        """The computer's cards, so that the player can see that nothing was up its sleeve."""
        return tuple(
            f"{self.name(seat)} kept {in_order(without(dealt, tossed))}"
            f" and tossed {in_order(tossed)}."
            for seat, (dealt, tossed) in enumerate(zip(deal.dealt, deal.tosses, strict=True))
            if seat != self.seat
        )

    def _round(self) -> list[int]:
        """Every seat, going left from the player's."""
        return [(self.seat + step) % self.rules.seats for step in range(self.rules.seats)]

    def _show(self, show: Showed) -> tuple[str, ...]:
        lines: tuple[str, ...] = (count_aloud(show.items),)
        if self.rules.counting is Counting.AUTO:
            lines = (self.laid_down(show.seat, show.cards, show.starter, crib=show.crib), *lines)
        return (*lines, f"{self.does(show.seat, 'peg')} {show.points}.") if show.points else lines

    def _result(self, won: Won) -> str:
        rules = self.rules
        plural = won.side == rules.side(self.seat) or rules.seats > rules.sides
        scores = " to ".join(map(str, sorted(won.scores, reverse=not rules.lowball)))
        skunk = f" That is a {SKUNKS[won.skunk]}!" if won.skunk else ""
        return f"{self.side_name(won.side)} {'win' if plural else 'wins'}, {scores}.{skunk}"
