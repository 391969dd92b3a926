"""The seats as one player names them, going left from their own."""

from crib.core.errors import CribError
from crib.core.rules import Rules

_NAMES = {2: ("me", "them"), 3: ("me", "left", "right"), 4: ("me", "left", "partner", "right")}


class UnknownSeatError(CribError, ValueError):
    """A word that names nobody at this table."""


def seat_names(rules: Rules) -> tuple[str, ...]:
    return _NAMES[rules.seats]


def seat_named(rules: Rules, word: str) -> int:
    """Return how many places to the left a named seat is."""
    names = seat_names(rules)
    if (name := word.strip().lower()) not in names:
        choices = f"{', '.join(names[:-1])} or {names[-1]}"
        raise UnknownSeatError(f"nobody at this table is {word!r}; say {choices}")
    return names.index(name)
