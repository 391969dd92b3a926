"""An idea of the game, as it bears on two moves, and how to choose among several."""

from collections.abc import Iterable
from enum import Flag, auto
from typing import NamedTuple

from crib.engine.options import Option
from crib.text.words import in_order

MOST = 0.5
"""An idea is named only if it accounts for this share of the gap between two moves."""
NEARLY_AS_LARGE = 0.7
"""A plainer idea is named before the largest, if it is this share of its size."""


class Points(Flag):
    """Whose points an idea is about."""

    OURS = auto()
    THEIRS = auto()
    BOTH = OURS | THEIRS


class Idea(NamedTuple):
    kind: str
    size: float
    """What the better move gains by it: in points or, in a race, in chance."""
    about: Points
    advice: str
    """What a player would say, as "Keep the flush"."""
    because: str
    """A clause that names the cards. It makes sense after any other advice too."""


def chief(ideas: Iterable[Idea], gap: float) -> Idea | None:
    """Return the idea that accounts for most of a gap, if any does. Give the plainest first."""
    enough = [idea for idea in ideas if idea.size >= MOST * gap > 0]
    if not enough:
        return None
    largest = max(idea.size for idea in enough)
    return next(idea for idea in enough if idea.size >= NEARLY_AS_LARGE * largest)


def named(option: Option) -> str:
    return in_order(option.cards)


def in_points(points: float) -> str:
    """Return a mean as "0.4 points", "1 point" or "3.5 points"."""
    figure = f"{points:.1f}".removesuffix(".0")
    return "1 point" if figure == "1" else f"{figure} points"
