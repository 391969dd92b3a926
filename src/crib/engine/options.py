"""What the engine says of a choice. This module is light, so that anything may import it."""

from dataclasses import dataclass

from crib.core.cards import Card, Cards
from crib.core.rules import Rules

VERSION = "2"
"""Stored with analysis. Raise it when a change to the engine or its tables changes its values."""


def covers(rules: Rules) -> bool:
    """The tables are of two players with six cards. Any target up to 121 is a part of them."""
    shape = (rules.seats, rules.dealt, rules.tossed, rules.one_count, rules.lowball)
    return shape == (2, 6, 2, False, False) and rules.target <= 121


@dataclass(frozen=True, slots=True)
class TossOption:
    keep: Cards
    toss: Cards
    hand: float
    """The mean of the kept hand over every starter. It is exact."""
    crib: float
    """The mean of the crib, whoever owns it."""
    pegging: float
    """Mean points pegged, less the opponent's."""
    points: float
    """Hand and pegging, plus one's own crib or less the opponent's."""
    win: float | None
    """The chance of winning the game. None where the score was left out."""

    @property
    def cards(self) -> Cards:
        return self.toss


@dataclass(frozen=True, slots=True)
class PlayOption:
    card: Card
    now: int
    """What the card pegs at once, the go aside."""
    points: float
    """Mean points pegged from this card to the end of the play, less the opponent's."""
    win: float | None

    @property
    def cards(self) -> Cards:
        return (self.card,)


Option = TossOption | PlayOption


@dataclass(frozen=True, slots=True)
class Holding:
    """Cards that the opponent may still hold."""

    ranks: tuple[int, ...]
    chance: float
