"""Points in the words that people use at the table."""

from collections.abc import Sequence
from typing import NamedTuple

from crib.core.cards import Cards
from crib.core.scoring import Item, Kind

_UNITS = ("", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen")
_NUMBERS = (
    *("nothing", *_UNITS[1:], *_TEENS, "eighteen", "nineteen", "twenty"),
    *(f"twenty-{unit}" for unit in _UNITS[1:]),
)
_NAMES = {
    Kind.PAIR: "a pair",
    Kind.FLUSH: "a flush",
    Kind.NOBS: "his nobs",
    Kind.HEELS: "his heels",
    Kind.GO: "the go",
    Kind.LAST_CARD: "the last card",
    Kind.HEAD_START: "a head start",
}


class Beat(NamedTuple):
    """One step of a count."""

    words: str
    cards: Cards
    """The cards to light while it is said."""
    total: int
    """The points so far."""


def number_name(points: int) -> str:
    return _NUMBERS[points]


def item_name(item: Item) -> str:
    if item.kind is Kind.RUN:
        return f"a run of {_NUMBERS[len(item.cards)]}"
    return _NAMES.get(item.kind, item.kind.value)


def cadence(items: Sequence[Item]) -> list[Beat]:
    """Count a hand aloud: "fifteen two", "fifteen four", "and a run of three is seven"."""
    beats: list[Beat] = []
    total = 0
    for item in items:
        total += item.points
        if item.kind is Kind.FIFTEEN:
            words = f"fifteen {_NUMBERS[total]}"
        else:
            joint = "and " if beats and len(beats) == len(items) - 1 else ""
            words = f"{joint}{item_name(item)} is {_NUMBERS[total]}"
        beats.append(Beat(words, item.cards, total))
    return beats


def count_aloud(items: Sequence[Item]) -> str:
    """Return the whole cadence as a sentence."""
    said = ", ".join(beat.words for beat in cadence(items))
    return f"{said.capitalize()}." if said else "No score."


def peg_reason(items: Sequence[Item]) -> str:
    """Say why points are pegged in the play: "fifteen for 2 and a run of three for 3"."""
    return " and ".join(f"{item_name(item)} for {item.points}" for item in items)
