"""What one game adds to a career."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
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


class Venue(StrEnum):
    """Where a game was played."""

    BOARD = "board"
    """With real cards."""
    SCREEN = "screen"
    """At one screen, against the computer or between people."""
    LINK = "link"


@dataclass(frozen=True, slots=True)
class Result:
    """A finished game, from the player's side."""

    won: bool
    score: int | None
    """Both scores are None if the result is only a win or a loss."""
    their_score: int | None
    skunk: int
    three_scores: tuple[int, ...] = ()
    """At a table of three sides, the player's and then round to the left. It is only written."""

    @property
    def margin(self) -> int | None:
        """The gap in the scores: above zero for a win, even at lowball, where the lower wins."""
        if self.score is None or self.their_score is None:
            return None
        return abs(self.score - self.their_score) * (1 if self.won else -1)


@dataclass(frozen=True, slots=True)
class BestHand:
    points: int
    cards: Cards
    """Empty, with no starter, if only the points were noted."""
    starter: Card | None
    crib: bool
    when: datetime


class Summary(NamedTuple):
    """One ended game, from one seat."""

    amounts: Counter[str]
    chance: Counter[str]
    result: Result | None
    best_hand: BestHand | None
    dealt_first: bool | None = None
    """Whether the seat's side had the first crib, if that is known."""
    has_cards: bool = True
    """False if only the result is known, so that there is nothing to grade."""
