"""What can be done to a game. Chance is an action too, so a game is its list of actions."""

from dataclasses import dataclass

from crib.core.cards import Card, Cards


@dataclass(frozen=True, slots=True)
class Draw:
    """Cut a card for the first deal."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Appoint:
    """Give a seat the first deal without a cut."""

    seat: int


@dataclass(frozen=True, slots=True)
class Deal:
    """Deal a hand to each seat, and to the crib any card that it takes from the pack."""

    hands: tuple[Cards, ...]
    crib: Cards = ()
    unseen: Cards = ()
    """In a game from a real table, the stand-ins for cards that nobody wrote down.

    The rules treat them as any others, but they must never be shown or judged as real.
    """
    supposed: Cards = ()
    """Cards of this deal, its starter among them, whose rank is known but whose suit is not."""


@dataclass(frozen=True, slots=True)
class Toss:
    """Give cards to the crib."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Cut:
    """Cut the starter."""

    starter: Card


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card. A go needs no action, since it is never a choice."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Show:
    """Count the next hand or the crib or, where players count for themselves, lay it down."""

    seat: int


@dataclass(frozen=True, slots=True)
class Claim:
    """Say what the card just played, or the hand laid down, is worth."""

    seat: int
    points: int


@dataclass(frozen=True, slots=True)
class Call:
    """Call muggins for points that a claim missed. A call of 0 lets the claim pass."""

    seat: int
    points: int
    strict: bool = False
    """Naming too many earns nothing, as in the games of release 0.1.0."""


@dataclass(frozen=True, slots=True)
class Skip:
    """Pass over what nobody at a real table wrote down: the rest of a deal, or whole deals.

    In each of its rows, None is a figure that is not known.
    """

    scores: tuple[int | None, ...]
    """By side, as they stood afterwards."""
    counts: tuple[int | None, ...] = ()
    """For the rest of a deal: each hand's in the order of the show, and then the crib's."""
    pegs: tuple[int | None, ...] = ()
    """For the rest of a deal: by seat, all that was pegged in it."""
    dealer: int | None = None
    """For whole deals: who deals next."""
    deal: int = 0
    """For whole deals: the number of the next."""
    skunk: int = 0
    """For the end of a game whose losing score is not known: the degree of any skunk."""
    first_dealer: int | None = None
    """For the end of a game: the seat that had the first crib."""
    best_hands: tuple[int | None, ...] = ()
    """For the end of a game: by seat, the points of the best hand."""


Action = Draw | Appoint | Deal | Toss | Cut | Play | Show | Claim | Call | Skip
