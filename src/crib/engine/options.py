"""What the engine says of a choice. This module is light, so that anything may import it."""

from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from crib.core.cards import Card, Cards
from crib.core.rules import Rules, Stakes
from crib.core.view import View

VERSION = "4"
"""Stored with analysis. Raise it when a change to the engine or its tables changes its values."""
WIN_A_POINT = 0.025
"""About what a point is worth in chance of winning, early in a level game."""
SKUNK, DOUBLE_SKUNK = 31, 61
"""How many holes short the loser is."""
SKUNK_IN_GAME_POINTS = 0.25
"""Beside winning. A skunk is one game point, and winning instead of losing is four."""
SKUNK_IN_A_TIE = 0.02


class Outcome(NamedTuple):
    """One seat's chances, or what each of them is worth to it."""

    win: float
    skunk: float
    """Of skunking the opponent, to any degree."""
    skunked: float
    doubles: float
    """Of giving a double skunk, less that of taking one."""

    def at(self, stakes: "Outcome") -> float:
        return sum(map(mul, self, stakes), 0.0)


def skunks_at(rules: Rules) -> tuple[bool, bool]:
    """Return whether the table has the usual skunk line, and the usual double."""
    lines = rules.skunk_lines
    return rules.target - SKUNK in lines, rules.target - DOUBLE_SKUNK in lines


def stakes_of(rules: Rules) -> Outcome:
    single, double = skunks_at(rules)
    skunk = SKUNK_IN_GAME_POINTS if rules.stakes is Stakes.GAME_POINTS else SKUNK_IN_A_TIE
    if not single:
        skunk = 0.0
    return Outcome(1, skunk, -skunk, SKUNK_IN_A_TIE if double else 0.0)


def point_stakes(rules: Rules, side: int) -> tuple[float, ...]:
    """Return what a point is worth to a side, by the side that scores it.

    Rivals share the weight of one, since a lead is measured against their mean.
    """
    own = -1.0 if rules.lowball else 1.0
    return tuple(own if each == side else -own / (rules.sides - 1) for each in range(rules.sides))


def own_stake(view: View) -> float:
    """Return what a point of a seat's own is worth to it."""
    return point_stakes(view.rules, view.side)[view.side]


def crib_stake(view: View) -> float:
    """Return what a point in this deal's crib is worth to a seat."""
    return point_stakes(view.rules, view.side)[view.rules.side(view.dealer)]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Skunks:
    """An option's chances of skunks, as in `Outcome`. All are 0 where the score was left out."""

    skunk: float = 0.0
    skunked: float = 0.0
    doubles: float = 0.0
    value: float = 0.0
    """What it is ranked by: the chance of winning, with skunks counted as the stakes have them."""


@dataclass(frozen=True, slots=True)
class TossOption(_Skunks):
    keep: Cards
    toss: Cards
    hand: float
    """The mean of the kept hand over every starter. It is exact."""
    crib: float
    """The mean of the crib, whoever owns it."""
    pegging: float
    """What the play is worth, by `point_stakes`: usually one's mean pegs, less the opponent's."""
    points: float
    """What the hand, the crib and the play are worth together, by `point_stakes`."""
    win: float | None
    """The chance of winning the game. None where the score was left out."""

    @property
    def cards(self) -> Cards:
        return self.toss


@dataclass(frozen=True, slots=True)
class PlayOption(_Skunks):
    card: Card
    now: int
    """What the card pegs at once, the go aside."""
    points: float
    """What the play is worth from this card on, by `point_stakes`. More is always better."""
    win: float | None

    @property
    def cards(self) -> Cards:
        return (self.card,)


Option = TossOption | PlayOption


@dataclass(frozen=True, slots=True)
class Holding:
    """Cards that another player may still hold."""

    ranks: tuple[int, ...]
    chance: float
