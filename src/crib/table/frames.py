"""What front ends draw. Nothing here holds a card that the viewer may not see."""

from typing import Literal, NamedTuple

from crib.core.cards import Card, Cards, without
from crib.core.events import Plays
from crib.core.scoring import Kind


class LogLine(NamedTuple):
    text: str
    kind: Literal["plain", "heading", "hand", "points", "remark"] = "plain"
    """A `heading` opens a deal or ends the game, and a `hand` opens one count of the show."""
    colour: int = 0
    """For points: whose pegs moved, as `Narrator.colour` has it."""
    score: str = ""
    """For points: the score after them, in words."""


class Combination(NamedTuple):
    """One entry in the count of a hand."""

    name: str
    """A word or two: "15", "Pair", "Three alike"."""
    cards: Cards
    points: int


class ScoreTag(NamedTuple):
    """A few words to put beside the cards that scored, or that a claim is made for."""

    seat: int
    words: str
    """Such as "15 for 2"."""
    cards: Cards = ()


class OnShow(NamedTuple):
    """The hand or crib in the middle of the table."""

    seat: int
    cards: Cards
    crib: bool
    title: str
    points: int | None = None
    """As far as the count has got. None until it begins."""
    claimed: int | None = None
    counting: bool = False
    """Whether it is being counted aloud, and is not yet pegged."""
    combinations: tuple[Combination, ...] = ()
    """As far as the count has got. There are none while a claim is awaited."""


Cue = Literal["", "deal", "card", "beat", "peg", "win", "loss"]


class Frame(NamedTuple):
    """All that is on the table at one moment. Lists are by seat, but scores and pegs by side."""

    seat: int
    """Who sits nearest."""
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    draws: tuple[Card | None, ...]
    """The cut for deal."""
    backs: tuple[int, ...]
    """How many cards each seat holds that the others have not seen."""
    faces: tuple[Cards, ...]
    """From the show onwards, each seat's cards that everyone has seen."""
    deal: int = 0
    """0 before the first."""
    dealer: int = 0
    par: tuple[int, ...] = ()
    """By side, as the deal began, at a table that has one. It may lie before the first hole."""
    turn: int | None = None
    """Who is to play a card."""
    hand: Cards = ()
    """The near seat's cards as dealt, sorted. Empty while they are hidden: then draw its backs."""
    tossed: Cards = ()
    """Those of the hand that are in the crib."""
    crib: int = 0
    """How many cards it has."""
    crib_faces: Cards = ()
    """The crib, once the deal is over."""
    starter: Card | None = None
    plays: Plays = ()
    pile: Plays = ()
    """The plays of this count or, if it has ended, of the last."""
    total: int = 0
    """The count."""
    count_ended: bool = False
    gone: tuple[int, ...] = ()
    """The seats that have said go."""
    show: OnShow | None = None
    deal_over: bool = False
    lit: Cards = ()
    """The cards that are scoring."""
    scoring: tuple[Kind, ...] = ()
    """What they are scoring for."""
    tag: ScoreTag | None = None
    """The last score or claim. It stays until another card is laid."""

    line: str = ""
    """The one sentence worth saying, for a table that shows the rest."""
    said: tuple[str, ...] = ()
    """What has happened since a person last moved. Show as many of the last as fit."""
    verdict: str = ""
    """On a wrong claim or call. It stays until there has been time to read it."""
    remark: str = ""
    """The player may have written it: show it as text, never as markup."""
    cheer: str = ""
    """A headline for a hand of 29, as it is pegged."""
    result: str = ""
    log: tuple[LogLine, ...] = ()
    """What this frame adds to the log."""

    delay: float = 0
    """How many paces to hold the frame before this one."""
    cue: Cue = ""
    """What can be heard."""
    points: int = 0
    """For the cue: the points pegged, or the number of the beat."""

    @property
    def held(self) -> Cards:
        """The cards of the hand that are neither tossed nor played."""
        return without(self.hand, (*self.tossed, *(card for _, card in self.plays)))
