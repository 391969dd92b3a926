"""Who resigned a game by link, or left a seat to the computer. It stays with the game for good."""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.rules import Rules
from crib.notation.text import clean_name


class Leaving(StrEnum):
    """How a person's part in a game ended. After all but the first, the computer plays on."""

    RESIGNED = "resigned"
    LEFT = "left"
    """They gave the computer their own seat."""
    REPLACED = "replaced"
    """They were away, and another player gave it their seat."""
    REMOVED = "removed"
    """They left the host, or its owner removed them."""


class Departure(NamedTuple):
    seat: int
    how: Leaving
    name: str = ""
    """Of somebody whose seat is now the computer's, if it is kept."""
    scores: tuple[int, ...] = ()
    """By side, where the pegs stood at a resignation, if that is known."""

    def fits(self, rules: Rules) -> bool:
        """Return whether it could have happened at such a table."""
        holes = range(rules.target)
        on_the_board = all(type(score) is int and score in holes for score in self.scores)
        has_seat = type(self.seat) is int and self.seat in range(rules.seats)
        return has_seat and on_the_board and len(self.scores) in (0, rules.sides)


def pack_departures(departures: Sequence[Departure]) -> str | None:
    return json.dumps(departures) if departures else None


def unpack_departures(text: str, rules: Rules) -> tuple[Departure, ...]:
    """Read what `pack_departures` wrote. Raises `ValueError` for any other text."""
    try:
        found = tuple(
            Departure(seat, Leaving(how), clean_name(name) if name else "", tuple(scores))
            for seat, how, name, scores in json.loads(text)
        )
    except CribError as error:
        raise ValueError(str(error)) from error
    if not all(departure.fits(rules) for departure in found):
        raise ValueError("somebody left it from a seat or at a score that it does not have")
    return found
