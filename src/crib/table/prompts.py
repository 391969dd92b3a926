"""What the table asks of a person, and how they answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from crib.core.cards import Cards
from crib.core.claims import MOST_POINTS
from crib.core.scoring import MAX_COUNT, Kind
from crib.core.view import View

PLAY_SCORES = {
    Kind.FIFTEEN: "Fifteen",
    Kind.PAIR: "Pair",
    Kind.RUN: "Run",
    Kind.THIRTY_ONE: "31",
    Kind.GO: "Go",
}
"""All are offered after every card, so the offer is no clue."""


class Ask(StrEnum):
    """What is wanted, and the part of an `Answer` that gives it."""

    WAIT = "wait"
    """Somebody else is to move. If that is the computer, an empty answer has it try again."""
    HAND_OVER = "hand over"
    """An empty answer says that the person named has the screen to themselves."""
    CUT = "cut"
    """`cut`, or an empty answer for the middle."""
    TOSS = "toss"
    PLAY = "play"
    CLAIM = "claim"
    """`points`, or an empty answer for what has been picked out."""
    CALL = "call"
    """`points` for muggins. An empty answer lets the claim pass."""
    GO_ON = "go on"
    """An empty answer, once the hand on show has been taken in."""
    OVER = "over"


CHOICES = (Ask.TOSS, Ask.PLAY, Ask.CLAIM, Ask.CALL)
"""Those that can be hinted at, or taken back."""
FOR_ALL = (Ask.WAIT, Ask.GO_ON, Ask.OVER)
"""Those that are put to everyone at a shared screen, and not to one of them."""


class Answer(NamedTuple):
    cards: Cards = ()
    cut: int | None = None
    """From 1 to the prompt's `pack`."""
    points: int | None = None
    insist: bool = False
    """Make the move even if the tutor objects."""

    @property
    def is_empty(self) -> bool:
        return not self.cards and self.cut is None and self.points is None


class Objection(NamedTuple):
    """The tutor's question before a poor move, which has not been made.

    To go ahead, answer with the same `cards` and `insist`. Any other answer is another try.
    """

    cards: Cards
    better: Cards
    cost: str
    reason: str
    note: str
    title: str = "The tutor stops you"
    try_again: str = "Try again"
    go_ahead: str = "Make that move anyway"
    figures: str = ""
    """What is behind the reason, for those who want it."""

    @property
    def lines(self) -> tuple[str, ...]:
        return self.cost, self.reason, self.note


class Picked(NamedTuple):
    name: str
    points: int
    cards: Cards


@dataclass(frozen=True, slots=True, kw_only=True)
class Prompt:
    ask: Ask
    seat: int
    name: str = ""
    """Who is asked, where several people share the screen and it is one of them."""
    instruction: str = ""
    lesson: str = ""
    """For a player who has asked to be taught."""
    playable: Cards = ()
    misfit: str = ""
    """Why the other cards cannot be played."""
    pack: int = 0
    """How many cards there are to cut."""
    to_count: str = ""
    """At a claim or a call: the cards to be counted, and any claim made for them, in words."""
    most_points: int = MOST_POINTS
    """That can be claimed or called, whatever the cards."""
    countable: Cards = ()
    """For a claim in the show: the starter and the hand, to pick combinations from."""
    kinds: Mapping[Kind, str] = field(default_factory=dict)
    """For a claim in the play: the scores to pick from, with their labels."""
    picked: Sequence[Picked] = ()
    can_hint: bool = False
    can_take_back: bool = False
    objection: Objection | None = None
    """To the answer just given. Ask this first."""


def misfit(view: View) -> str:
    """Return why a card that is too high cannot be played."""
    return f"That card does not fit: the count is {view.total}, and may not pass {MAX_COUNT}."
