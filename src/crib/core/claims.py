"""Counting your own points: what is on the table to be counted, and what a claim earns."""

from typing import NamedTuple

from crib.core.cards import Card, Cards
from crib.core.events import Checked, Event, Pegged, Showed
from crib.core.rules import Counting, Rules
from crib.core.scoring import Item, Kind, points_of, score_hand, score_play

MOST_POINTS = 29
"""No hand is worth more, and no card pegs as much."""


class Reckoning(NamedTuple):
    """A card just played, or a hand laid down, that waits to be counted. All of it is face up."""

    seat: int
    cards: Cards
    """The cards of this count, the new one last; or else the hand or crib."""
    starter: Card | None = None
    """None in the play, where it does not count."""
    crib: bool = False
    ending: Kind | None = None
    """The go or the last card, where nobody can follow a card that falls short of 31."""
    claimed: int | None = None

    @property
    def items(self) -> tuple[Item, ...]:
        """The answer, which a front end must not show until the claim has been checked."""
        if self.starter is not None:
            return score_hand(self.cards, self.starter, crib=self.crib)
        items = score_play(self.cards[:-1], self.cards[-1])
        return (*items, Item(self.ending, self.cards[-1:], 1)) if self.ending else items

    @property
    def could_score(self) -> bool:
        """False for a lead that someone can follow. That holds for any card, so it is no clue."""
        return len(self.cards) > 1 or self.ending is not None

    @property
    def worth(self) -> int:
        return points_of(self.items)

    @property
    def missed(self) -> int:
        return max(self.worth - (self.claimed or 0), 0)


def shares(rules: Rules, worth: int, claimed: int, called: int, *, strict: bool) -> tuple[int, int]:
    """The points that go to the claimant, and those that go to the next opponent."""
    if rules.counting is not Counting.MUGGINS:
        return worth, 0
    if claimed > worth:
        return worth, claimed - worth
    missed = worth - claimed
    return claimed, 0 if strict and called > missed else min(called, missed)


def award(rules: Rules, reckoning: Reckoning, called: int, *, strict: bool) -> list[Event]:
    """Check a claim and any call upon it. The claimant pegs first."""
    seat, cards, starter, crib, _, claimed = reckoning
    assert claimed is not None
    items, worth = reckoning.items, reckoning.worth
    kept, taken = shares(rules, worth, claimed, called, strict=strict)
    caught = taken if claimed < worth else 0
    events: list[Event] = [Checked(seat, items, claimed, called, starter is not None, caught)]
    if starter is not None:
        events.append(Showed(seat, cards, starter, crib, kept, worth - kept))
    elif items:
        events.append(Pegged(seat, items, worth - kept))
    if taken:
        events.append(Pegged(rules.left_of(seat), (Item(Kind.MUGGINS, (), taken),)))
    return events
