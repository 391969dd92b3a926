"""What happened, in plain sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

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
    Skipped,
    StarterCut,
    Tossed,
    Won,
    WonDeal,
)
from crib.core.rules import Counting, Rules
from crib.core.scoring import Item, Kind
from crib.storage.departures import Departure
from crib.storage.stored_game import SeatKind, StoredGame
from crib.text.counting import count_aloud, item_name, peg_reason
from crib.text.words import capital, in_order

SKUNKS = ("", "skunk", "double skunk", "triple skunk", "quadruple skunk")

_PLACES = {3: ("South", "West", "East"), 4: ("South", "West", "North", "East")}
"""By the number of seats, going left."""


@dataclass(frozen=True, slots=True)
class Narrator:
    """Tells a game to the person at `seat` or, if the screen is `shared`, to all who sit at it."""

    rules: Rules
    seat: int
    names: tuple[str, ...]
    """By seat."""
    shared: bool = False
    """Then nobody is "you", and nobody's hidden cards are told."""
    resignation: Departure | None = None

    @classmethod
    def of(cls, game: StoredGame, *, shared: bool = False) -> Self:
        """Return a game's narrator. Seats that one name holds are called by where they lie."""
        seats, alone = game.seats, len(game.players) == 1
        south, names = game.seat if alone else 0, []
        for at, seat in enumerate(seats):
            named = seat.kind is not SeatKind.COMPUTER and seats.count(seat) == 1
            if named or len(seats) == 2:
                names.append(capital(seat.name))
            else:
                place = _PLACES[len(seats)][(at - south) % len(seats)]
                names.append("Partner" if alone and place == "North" else place)
        return cls(game.rules, game.seat, tuple(names), shared, game.resignation)

    @property
    def opponent(self) -> str:
        """The name of whoever is on the left."""
        return self.name(self.rules.left_of(self.seat))

    @property
    def rivals(self) -> str:
        """The names of everyone on another side: "Classic", "West and East"."""
        return " and ".join(map(self.name, self.rules.rivals_of(self.seat)))

    def is_you(self, seat: int) -> bool:
        return seat == self.seat and not self.shared

    def name(self, seat: int) -> str:
        return "You" if self.is_you(seat) else self.names[seat]

    def side_name(self, side: int) -> str:
        """Return whose score it is: "You", "Classic", "You and Partner", "West and East"."""
        seats = [seat for seat in self.rules.round_from(self.seat) if self.rules.side(seat) == side]
        return " and ".join(map(self.name, seats))

    def colour(self, seat: int) -> int:
        """Return which pegs a seat has. This seat's are 0, and the others follow to the left."""
        return (self.rules.side(seat) - self.rules.side(self.seat)) % self.rules.sides

    def whose(self, seat: int) -> str:
        return "Your" if self.is_you(seat) else f"{self.name(seat)}'s"

    def does(self, seat: int, verb: str) -> str:
        """Return a subject and its verb: "You peg", "Classic tosses"."""
        if self.is_you(seat):
            return f"You {verb}"
        ending = "es" if verb.endswith("s") else "s"
        return f"{self.name(seat)} {verb}{ending}"

    def score(self, scores: Sequence[int]) -> str:
        """Return the score in words, with the player's first: "You 12, Classic 9"."""
        sides = dict.fromkeys(map(self.rules.side, self.rules.round_from(self.seat)))
        return ", ".join([f"{self.side_name(side)} {scores[side]}" for side in sides])

    def counts_as(self, scores: Sequence[int]) -> str:
        """Say how a resigned game goes into careers, given its result."""
        result = " to ".join(map(str, sorted(scores, reverse=not self.rules.lowball)))
        return f"In each career, the score counts as {result}."

    def laid_down(self, seat: int, cards: Sequence[Card], starter: Card, *, crib: bool) -> str:
        what = f"{self.whose(seat)} {'crib' if crib else 'hand'}"
        return f"{what}: {in_order(cards)}. Starter: {starter}."

    def tell(self, event: Event) -> tuple[str, ...]:
        """Return the lines for an event that has been through `seen_by`."""
        match event:
            case Drew(seat, card):
                return (f"{self.does(seat, 'cut')} {card}.",)
            case DrawTied():
                return ("Equal ranks: cut again.",)
            case WonDeal(seat):
                return (f"Low card deals. {self.does(seat, 'deal')} first.",)
            case Dealt(number, dealer, hands):
                crib = f"Deal {number}. {self.whose(dealer)} crib."
                mine = () if self.shared else (f"You are dealt {in_order(hands[self.seat])}.",)
                return (crib, *mine)
            case Tossed(seat, cards):
                return (f"{self.does(seat, 'toss')} {in_order(cards) or 'face down'}.",)
            case StarterCut(seat, starter):
                return (f"{self.does(seat, 'cut')}. The starter is {starter}.",)
            case Played(seat, card, count):
                return (f"{self.does(seat, 'play')} {card}. Count {count}.",)
            case SaidGo(seat):
                return (f"{self.does(seat, 'say')} go.",)
            case Pegged(seat, items, missed) if missed:
                pegs = f"only {event.points}" if event.points else "nothing"
                return (f"{self.does(seat, 'peg')} {pegs}. There was {peg_reason(items)}.",)
            case Pegged(seat, items):
                return (f"{self.does(seat, 'peg')} {peg_reason(items)}.",)
            case CountEnded():
                return ("That ends the count.",)
            case LaidDown(seat, cards, starter, crib):
                return (self.laid_down(seat, cards, starter, crib=crib),)
            case Claimed(seat, points):
                return (f"{self.does(seat, 'claim')} {points}.",) if points else ()
            case Checked():
                return tuple(self.verdict(event))
            case Showed():
                return self._show(event)
            case Skipped(shows, counts):
                noted = [
                    f"{self.whose(show.seat)} {'crib' if show.crib else 'hand'} counts {count}."
                    for show, count in zip(shows, counts, strict=True)
                    if count is not None
                ]
                return ("The rest of the deal was not noted card by card.", *noted)
            case DealEnded(deal):
                return self.face_up(deal)
            case Won():
                return (self._result(event),)

    def verdict(self, checked: Checked, picked: Sequence[Item] = ()) -> Iterator[str]:
        """Say how a claim turned out. A right one gets a word only for whoever counted a hand."""
        rules, seat, worth, claimed = self.rules, checked.seat, checked.worth, checked.claimed
        caller, name = rules.left_of(seat), self.name(seat)
        if checked.called:
            outcome = ""
            if claimed >= worth:
                outcome = ", but nothing was missed"
            elif checked.caught < checked.called:
                outcome = ", but not that many were missed"
            yield f"{self.does(caller, 'call')} muggins for {checked.called}{outcome}."
        if claimed > worth:
            yield f"{name} claimed {claimed - worth} too many: the true count is {worth}."
        elif claimed < worth:
            yield f"{name} missed {worth - claimed}: the true count is {worth}."
            if picked and (left := [item for item in checked.items if item not in picked]):
                yield f"Not picked: {'; '.join(map(_with_cards, left))}."
            if rules.counting is Counting.GENTLE:
                yield f"{self.does(seat, 'peg')} it all the same."
        elif checked.show and (self.shared or seat == self.seat):
            yield "That is right."

    def face_up(self, deal: FinishedDeal) -> tuple[str, ...]:
        """Tell the others' cards, so that the player can see that nothing was up a sleeve."""
        return tuple(
            f"{self.name(seat)} kept {in_order(without(dealt, tossed))}"
            f" and tossed {in_order(tossed)}."
            for seat, (dealt, tossed) in enumerate(zip(deal.dealt, deal.tosses, strict=True))
            if not self.is_you(seat)
        )

    def _show(self, show: Showed) -> tuple[str, ...]:
        lines: tuple[str, ...] = (count_aloud(show.items),)
        if self.rules.counting is Counting.AUTO:
            lines = (self.laid_down(show.seat, show.cards, show.starter, crib=show.crib), *lines)
        return (*lines, f"{self.does(show.seat, 'peg')} {show.points}.") if show.points else lines

    def _result(self, won: Won) -> str:
        rules = self.rules
        plural = self.is_you(won.side) or rules.seats > rules.sides
        wins = "win" if plural else "wins"
        if self.resignation:
            return (
                f"{self.name(self.resignation.seat)} resigned. {self.side_name(won.side)} {wins}."
            )
        scores = " to ".join(map(str, sorted(won.scores, reverse=not rules.lowball)))
        if scores:
            wins += f", {scores}"
        skunk = f" That is a {SKUNKS[won.skunk]}!" if won.skunk else ""
        return f"{self.side_name(won.side)} {wins}.{skunk}"


def _with_cards(item: Item) -> str:
    if item.kind in (Kind.GO, Kind.LAST_CARD):
        return item_name(item)
    return f"{item_name(item)} ({' '.join(map(str, item.cards))})"
