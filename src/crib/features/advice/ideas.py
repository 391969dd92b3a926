"""An idea of the game, as it bears on two moves, and how to choose among several."""

import re
from collections.abc import Iterable
from enum import Flag, auto
from typing import NamedTuple

from crib.core.rules import Rules
from crib.engine.options import Option
from crib.text.words import in_order

MOST = 0.5
"""An idea is named only if it accounts for this share of the gap between two moves."""
MOST_IF_NOISY = 0.75
"""With three or four players the search is noisier, so more is asked of a remote idea."""
NEARLY_AS_LARGE = 0.7
"""A plainer idea is named before the largest, if it is this share of its size."""
MOST_WORDS, MOST_FIGURES = 25, 2

_FIGURE = re.compile(r"(?<![\w.])(?<!\ba )(?<!\ban )(?<!\bor )\d+(?:\.\d)?(?!\w)")
"""A number that is not a card's name, as those of "a 4 or 7" and "5H" are."""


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
    is_remote: bool = False
    """Whether its points are several cards away. Any nearer idea that is enough comes first."""


def chief(ideas: Iterable[Idea], gap: float, rules: Rules) -> Idea | None:
    """Return the idea that accounts for most of a gap, if any does. Give the plainest first."""
    remote = MOST if rules.seats == 2 else MOST_IF_NOISY
    enough = [idea for idea in ideas if idea.size >= (remote if idea.is_remote else MOST) * gap > 0]
    if not enough:
        return None
    enough = [idea for idea in enough if not idea.is_remote] or enough
    largest = max(idea.size for idea in enough)
    return next(idea for idea in enough if idea.size >= NEARLY_AS_LARGE * largest)


def fits(words: str) -> bool:
    """Return whether a sentence is short enough for a reason, with few figures and none equal."""
    figures = _FIGURE.findall(words)
    return len(words.split()) <= MOST_WORDS and len(figures) == len(set(figures)) <= MOST_FIGURES


def named(option: Option) -> str:
    return in_order(option.cards)


def in_points(points: float) -> str:
    """Return a mean as "0.4 points", "1 point" or "3.5 points"."""
    figure = f"{points:.1f}".removesuffix(".0")
    return "1 point" if figure == "1" else f"{figure} points"
