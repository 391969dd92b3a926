"""The computer players, by name."""

from crib.core.errors import CribError
from crib.players.base import Player

DEFAULT_OPPONENT = "classic"

OPPONENTS = {
    "classic": "Plays by eighteen rules, and learns from every deal against you.",
}
"""The players that a person can choose, each with a line to choose by."""


class UnknownPlayerError(CribError, ValueError):
    """A name that is not on the roster."""


def opponent_named(name: str) -> str:
    """The roster's spelling of a name as it was typed."""
    if (spelling := name.strip().lower()) not in OPPONENTS:
        raise UnknownPlayerError(f"there is no opponent {name!r}; choose {', '.join(OPPONENTS)}")
    return spelling


def make_player(name: str) -> Player:
    """A new player with nothing stored."""
    from crib.players.classic import Classic

    opponent_named(name)
    return Classic()
