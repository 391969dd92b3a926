"""The computer players, by name.

Each is imported only when it is made, so that a heavy one costs the others nothing.
"""

from crib.core.errors import CribError
from crib.players.base import Player

DEFAULT_OPPONENT = "classic"

OPPONENTS = {
    "novice": "A beginner, who takes the points in sight and misses a few.",
    "classic": "Plays by eighteen rules, and learns from every deal with you.",
    "club": "A steady club player, who knows the odds of a toss or reply.",
    "expert": "Looks to the end of each deal, and plays the board.",
    "random": "Plays any card at all.",
}
"""The players that a person can choose, each with a line to choose by."""


class UnknownPlayerError(CribError, ValueError):
    """A name that is not on the roster."""


def opponent_named(name: str) -> str:
    """The roster's spelling of a name as it was typed."""
    if (spelling := name.strip().lower()) not in OPPONENTS:
        raise UnknownPlayerError(f"there is no opponent {name!r}; choose {', '.join(OPPONENTS)}")
    return spelling


def make_player(name: str, seed: int | None = None) -> Player:
    """A new player with nothing stored.

    The seed fixes whatever the player leaves to chance, and must not be the seed of the cards.
    Without one, each player draws its own from the operating system.
    """
    match opponent_named(name):
        case "novice":
            from crib.players.novice import Novice

            return Novice(seed)
        case "club":
            from crib.players.club import Club

            return Club()
        case "expert":
            from crib.players.expert import Expert

            return Expert()
        case "random":
            from crib.players.at_random import AtRandom

            return AtRandom(seed)
        case _:
            from crib.players.classic import Classic

            return Classic()
