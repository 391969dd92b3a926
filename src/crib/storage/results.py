"""What one game adds to a career."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from crib.core.cards import Card, Cards

AMOUNTS = (
    *(
        f"{role}_{part}_{figure}"
        for role in ("dealer", "pone")
        for part in ("hand", "crib", "pegging")
        for figure in ("points", "count")
    ),
    *("counting_claims", "counting_right", "counting_missed", "counting_excess"),
)
"""The names of a summary's amounts, which are also its columns."""


@dataclass(frozen=True, slots=True)
class Result:
    """A finished game, from the player's side."""

    won: bool
    score: int
    their_score: int
    skunk: int
    three_scores: tuple[int, ...] = ()
    """At a table of three sides, the player's and then round to the left. It is only written."""

    @property
    def margin(self) -> int:
        """The gap in the scores: above zero for a win, even at lowball, where the lower wins."""
        return abs(self.score - self.their_score) * (1 if self.won else -1)


@dataclass(frozen=True, slots=True)
class BestHand:
    points: int
    cards: Cards
    starter: Card
    crib: bool
    when: datetime


class Summary(NamedTuple):
    """One ended game, from one seat."""

    amounts: Counter[str]
    chance: Counter[str]
    result: Result | None
    best_hand: BestHand | None
