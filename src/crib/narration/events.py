"""What happened, told to the player in plain ASCII sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from crib.core.cards import Card, without
from crib.core.events import (
    CountEnded,
    DealEnded,
    Dealt,
    DrawTied,
    Drew,
    Event,
    FinishedDeal,
    Pegged,
    Played,
    SaidGo,
    Showed,
    StarterCut,
    Tossed,
    Won,
    WonDeal,
)
from crib.core.rules import Rules
from crib.narration.counting import count_aloud, peg_reason

SKUNKS = ("", "skunk", "double skunk", "triple skunk", "quadruple skunk")


def in_order(cards: Sequence[Card]) -> str:
    return " ".join(map(str, sorted(cards)))


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells a game to the person at `seat`."""

    rules: Rules
    seat: int
    opponent: str
    """What the computer is called."""

    def name(self, seat: int) -> str:
        return "You" if seat == self.seat else self.opponent

    def whose(self, seat: int) -> str:
        return "Your" if seat == self.seat else f"{self.opponent}'s"

    def does(self, seat: int, verb: str) -> str:
        """A subject and its verb: "You peg", "Classic tosses"."""
        ending = "" if seat == self.seat else "es" if verb.endswith("s") else "s"
        return f"{self.name(seat)} {verb}{ending}"

    def score(self, scores: Sequence[int]) -> str:
        """The player's score first: "You 12, Classic 9"."""
        mine = self.rules.side(self.seat)
        theirs = [f"{self.name(side)} {n}" for side, n in enumerate(scores) if side != mine]
        return ", ".join([f"You {scores[mine]}", *theirs])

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
            case Pegged(seat, items):
                return (f"{self.does(seat, 'peg')} {peg_reason(items)}.",)
            case CountEnded():
                return ("That ends the count.",)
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

    def _show(self, show: Showed) -> tuple[str, ...]:
        what = f"{self.whose(show.seat)} {'crib' if show.crib else 'hand'}"
        lines = (
            f"{what}: {in_order(show.cards)}. Starter: {show.starter}.",
            count_aloud(show.items),
        )
        return (*lines, f"{self.does(show.seat, 'peg')} {show.points}.") if show.points else lines

    def _result(self, won: Won) -> str:
        winner = self.seat if won.side == self.rules.side(self.seat) else won.side
        scores = " to ".join(map(str, sorted(won.scores, reverse=True)))
        skunk = f" That is a {SKUNKS[won.skunk]}!" if won.skunk else ""
        return f"{self.does(winner, 'win')}, {scores}.{skunk}"
