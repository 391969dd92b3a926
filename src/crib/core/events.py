"""What an action brought about."""

from dataclasses import dataclass, replace
from functools import lru_cache

from crib.core.cards import Card, Cards, without
from crib.core.rules import Rules
from crib.core.scoring import Item, points_of, score_hand

_items_shown = lru_cache(4)(score_hand)
"""A hand on show is told, counted aloud and remarked on, one after another."""

Plays = tuple[tuple[int, Card], ...]
"""Cards in the order played, each with its seat."""


@dataclass(frozen=True, slots=True)
class FinishedDeal:
    """A deal with every card face up. Hands are listed by seat, and scores by side."""

    rules: Rules
    number: int
    dealer: int
    scores: tuple[int, ...]
    """As they stood when the cards were dealt."""
    dealt: tuple[Cards, ...]
    tosses: tuple[Cards, ...]
    crib: Cards
    starter: Card
    plays: Plays
    complete: bool
    """Whether the crib was counted. A win can cut a deal short."""

    def kept(self, seat: int) -> Cards:
        return without(self.dealt[seat], self.tosses[seat])


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class DrawTied:
    """The lowest cards were of one rank, so everyone cuts again."""


@dataclass(frozen=True, slots=True)
class WonDeal:
    """The cut for deal is settled."""

    seat: int


@dataclass(frozen=True, slots=True)
class Dealt:
    number: int
    dealer: int
    hands: tuple[Cards, ...]
    """By seat. Another seat's is empty once the event has been through `seen_by`."""


@dataclass(frozen=True, slots=True)
class Tossed:
    seat: int
    cards: Cards
    """Empty for another seat, once the event has been through `seen_by`."""


@dataclass(frozen=True, slots=True)
class StarterCut:
    seat: int
    starter: Card


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: Card
    count: int


@dataclass(frozen=True, slots=True)
class SaidGo:
    seat: int


@dataclass(frozen=True, slots=True)
class Pegged:
    """Points for heels, the card just played, the go or last card, a head start or muggins."""

    seat: int
    items: tuple[Item, ...]
    missed: int = 0
    """The part of the items' worth that was lost for want of a claim."""

    @property
    def points(self) -> int:
        return points_of(self.items) - self.missed


@dataclass(frozen=True, slots=True)
class CountEnded:
    """The cards of this count are turned over."""


@dataclass(frozen=True, slots=True)
class Showed:
    """A hand or crib was counted. `points` are as awarded, even where fewer win the game."""

    seat: int
    cards: Cards
    starter: Card
    crib: bool
    points: int
    missed: int = 0
    """The part of its worth that was lost for want of a claim."""

    @property
    def worth(self) -> int:
        return self.points + self.missed

    @property
    def items(self) -> tuple[Item, ...]:
        return _items_shown(self.cards, self.starter, crib=self.crib)


@dataclass(frozen=True, slots=True)
class LaidDown:
    """A hand or crib is face up, for its owner to count."""

    seat: int
    cards: Cards
    starter: Card
    crib: bool


@dataclass(frozen=True, slots=True)
class Claimed:
    seat: int
    points: int


@dataclass(frozen=True, slots=True)
class Checked:
    """A claim beside the truth. The points that it leads to follow, in events of their own."""

    seat: int
    items: tuple[Item, ...]
    claimed: int
    called: int
    """What the next opponent called muggins for, rightly or not."""
    show: bool
    caught: int = 0
    """What that call earned."""

    @property
    def worth(self) -> int:
        return points_of(self.items)


@dataclass(frozen=True, slots=True)
class Skipped:
    """The rest of a deal was passed over."""

    shows: tuple[Showed, ...]
    """The hands that were left, each with what its cards make, whether or not they were seen."""
    counts: tuple[int | None, ...]
    """For each of those, what was noted."""
    pegs: tuple[int | None, ...]
    played_out: bool
    won: bool


@dataclass(frozen=True, slots=True)
class DealEnded:
    deal: FinishedDeal


@dataclass(frozen=True, slots=True)
class Won:
    side: int
    """At lowball, the side that did not reach the target."""
    scores: tuple[int, ...]
    """Empty if nobody at a real table noted them."""
    skunk: int
    """0 for a plain win, 1 for a skunk, up to 4 for a quadruple skunk."""


Event = (
    Drew
    | DrawTied
    | WonDeal
    | Dealt
    | Tossed
    | StarterCut
    | Played
    | SaidGo
    | Pegged
    | CountEnded
    | Showed
    | LaidDown
    | Claimed
    | Checked
    | Skipped
    | DealEnded
    | Won
)


def seen_by(event: Event, seat: int | None) -> Event:
    """The event without the cards that are hidden from a seat or, given None, from anyone."""
    match event:
        case Dealt(hands=hands):
            return replace(event, hands=tuple(h if s == seat else () for s, h in enumerate(hands)))
        case Tossed() if event.seat != seat:
            return replace(event, cards=())
    return event
