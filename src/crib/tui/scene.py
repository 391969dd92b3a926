"""What is on screen: the table's frame, and the answer that the player is making."""

from dataclasses import dataclass
from typing import NamedTuple

from crib.core.cards import Card, Cards, without
from crib.core.claims import MOST_POINTS
from crib.core.errors import CribError
from crib.core.scoring import Kind
from crib.table.frames import Frame
from crib.table.narrator import Narrator
from crib.table.prompts import Answer, Ask, Prompt
from crib.table.window import Window

DRAFT_KEYS = (*"0123456789", "left", "right", "space", "enter", "backspace", "delete")


@dataclass(eq=False)
class Draft:
    """A prompt, and the answer to it so far, at the table or in a puzzle."""

    prompt: Prompt
    hand: Cards
    held: Cards
    """The cards that are still in the hand."""
    to_toss: int = 2
    window: Window | None = None
    """It judges the combinations that are picked out."""
    marked: Cards = ()
    pointed: Card | None = None
    typed: str = ""
    picking: bool = False
    """Whether the number keys pick out combinations, instead of typing a total."""
    advice: str = ""
    """A hint, or why a key did nothing."""
    reason: str = ""
    """Why the hint, or the tutor, prefers a move."""
    hinted: bool = False
    """Whether a toss or play has been hinted, so that the same key now asks about the others."""

    def __post_init__(self) -> None:
        self.ask, self.cut = self.prompt.ask, self.prompt.pack // 2
        self.counting = self.ask in (Ask.CLAIM, Ask.CALL)
        if len(self.prompt.playable) == 1:
            (self.pointed,) = self.prompt.playable

    @property
    def total(self) -> int:
        return int(self.typed) if self.typed else sum(each.points for each in self.prompt.picked)

    @property
    def uncounted(self) -> bool:
        """Whether this is a hand or crib for which nothing has been said, not even 0."""
        return bool(self.prompt.countable) and not (self.typed or self.marked or self.total)

    def press(self, key: str) -> Answer | None:
        """Take a key, and return the answer if that key gives it."""
        match key:
            case "enter":
                return self._confirm()
            case "space" if self.ask is Ask.HAND_OVER:
                return Answer()
            case "space" if self.pointed:
                return self._pick(self.pointed)
            case "left" | "right":
                self._point(1 if key == "right" else -1)
            case "up" | "down" if self.counting:
                self._set_total(str(max(self.total + (1 if key == "up" else -1), 0)))
            case "backspace" | "delete" if self.counting:
                self._set_total(self.typed[:-1])
            case "backspace" | "delete":
                self.marked = self.marked[:-1]
            case "tab" if self.counting:
                picking = not self.picking and self.ask is Ask.CLAIM
                self._set_total("" if picking else self.typed)
                self.picking = picking
            case _ if key.isdigit():
                return self._number(int(key))
        return None

    def pick_out(self, key: int) -> None:
        """Mark a card of the hand on show or, in the play, name a score."""
        cards, kinds = self.prompt.countable, [*self.prompt.kinds]
        if 1 <= key <= len(cards or kinds):
            self.picking, self.typed = True, ""
            if cards:
                self._pick(cards[key - 1])
            else:
                self._count(kinds[key - 1])

    def take(self, hinted: Answer, advice: str) -> None:
        """Get the hinted move ready, so that Enter makes it."""
        if self.counting:
            self._set_total(str(hinted.points))
        elif self.ask is Ask.TOSS:
            self.marked = hinted.cards
        else:
            (self.pointed,) = hinted.cards
        self.advice = advice

    def _confirm(self) -> Answer | None:
        match self.ask:
            case Ask.CUT:
                return Answer(cut=self.cut)
            case Ask.TOSS if len(self.marked) == self.to_toss:
                return Answer(self.marked)
            case Ask.TOSS if not self.pointed:
                self.advice = "The crib is not ready yet."
            case Ask.TOSS | Ask.PLAY:
                return self.press("space")
            case Ask.CLAIM if self.marked:
                self._count()
            case Ask.CLAIM if self.uncounted:
                self.advice = "Count it first. If it has no points, press 0 and then Enter."
            case _:
                return Answer(points=self.total if self.counting else None)
        return None

    def _number(self, key: int) -> Answer | None:
        if self.picking and (key or not self.uncounted):
            self.pick_out(key)
        elif self.counting:
            self._set_total(f"{self.typed}{key}")
        elif 1 <= key <= len(self.hand) and self.hand[key - 1] in self.held:
            return self._pick(self.hand[key - 1])
        return None

    def _point(self, step: int) -> None:
        """Move along the spread pack, or along the cards that can be chosen."""
        self.advice = ""
        cards = self.held if self.ask is Ask.TOSS else self.prompt.playable or self.prompt.countable
        if self.ask is Ask.CUT:
            self.cut = min(max(self.cut + step, 1), self.prompt.pack)
        elif cards:
            at = cards.index(self.pointed) + step if self.pointed else min(step, 0)
            self.pointed, self.picking, self.typed = cards[at % len(cards)], self.counting, ""

    def _pick(self, card: Card) -> Answer | None:
        """Play a card, mark it for the crib or for a combination, or unmark it."""
        limit, self.advice = len(self.prompt.countable) or self.to_toss, ""
        if card in self.prompt.playable:
            return Answer((card,))
        if self.ask not in (Ask.TOSS, Ask.CLAIM):
            self.advice = self.prompt.misfit
        elif card in self.marked:
            self.marked = without(self.marked, (card,))
        elif len(self.marked) < limit:
            self.marked += (card,)
        elif limit == 1:
            self.marked = (card,)
        else:
            self.advice = f"The crib takes only {limit} of your cards."
        return None

    def _count(self, kind: Kind | None = None) -> None:
        """Add the marked cards, or a score in the play, to the claim."""
        assert self.window is not None
        cards, self.marked = self.marked, ()
        try:
            self.advice = self.window.pick(cards, kind)
            self.prompt = self.window.prompt()
        except CribError as error:
            self.advice = f"{error.sentence} It costs nothing."

    def _set_total(self, typed: str) -> None:
        self.picking, self.marked, self.pointed, self.advice = False, (), None, ""
        if typed and not 0 <= int(typed) <= MOST_POINTS:
            self.advice = f"A count is from 0 to {MOST_POINTS} points. Backspace rubs out."
        else:
            self.typed = str(int(typed)) if typed else ""


class Scene(NamedTuple):
    narrator: Narrator
    frame: Frame
    draft: Draft | None = None
    """None while frames are being played out."""
    assisted: bool = False

    @property
    def ask(self) -> Ask | None:
        return self.draft.ask if self.draft else None

    @property
    def counting_aloud(self) -> bool:
        return self.frame.show is not None and self.frame.show.counting

    def cards_of(self, seat: int) -> tuple[Card | None, ...]:
        """Return a seat's cards as the others see them, with None for each that is face down."""
        return (*self.frame.faces[seat], *[None] * self.frame.backs[seat])
