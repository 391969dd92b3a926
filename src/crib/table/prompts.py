"""What the table asks of a person, in words that give nothing away."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from crib.core.cards import Cards
from crib.core.claims import MOST_POINTS, Reckoning
from crib.core.scoring import MAX_COUNT, Kind
from crib.core.view import Phase, View
from crib.table.narrator import Narrator
from crib.text.counting import number_name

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
    """The expert is still getting ready. An empty answer waits for it."""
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


def instruction(ask: Ask, view: View, narrator: Narrator, name: str = "") -> str:
    """`name` is who is asked, at a shared screen."""
    words = _instruction(ask, view, narrator)
    if not name or ask is Ask.HAND_OVER:
        return words
    return f"{name}, {words[:1].lower()}{words[1:]}"


def _instruction(ask: Ask, view: View, narrator: Narrator) -> str:
    match ask:
        case Ask.CUT if view.phase is Phase.DRAW:
            return "Cut for the deal: the low card deals."
        case Ask.CUT:
            return "Cut for the starter."
        case Ask.TOSS:
            tossed = view.rules.tossed
            whose = "your" if view.dealer == view.seat else narrator.whose(view.dealer)
            return f"Choose {number_name(tossed)} card{'s' * (tossed > 1)} for {whose} crib."
        case Ask.PLAY:
            return "Your turn: play a card." if view.pile else "Your lead: play any card."
        case Ask.CLAIM | Ask.CALL if view.reckoning:
            return _count_question(view.reckoning)
        case Ask.HAND_OVER:
            return f"Pass to {narrator.name(view.seat)}, and look away."
        case Ask.GO_ON if view.phase is Phase.DEAL:
            return "Every card is face up."
        case Ask.OVER:
            return "The game is over." if view.phase is Phase.OVER else "This game was abandoned."
    return ""


def misfit(view: View) -> str:
    return f"That card does not fit: the count is {view.total}, and may not pass {MAX_COUNT}."


def _count_question(due: Reckoning) -> str:
    """It is the same whatever the cards are worth."""
    if due.claimed is not None:
        # A claim of nothing passes in silence, and any other has just been told.
        return f"{'Nothing is claimed. ' * (not due.claimed)}How many points were missed?"
    if due.starter is not None:
        return f"Count your {'crib' if due.crib else 'hand'}."
    return f"{'Nobody can play on. ' * bool(due.ending)}What do you peg?"
