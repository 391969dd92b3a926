"""The computer players, by name.

The larger ones are imported only when they are made, since the first frame does without them.
"""

from crib.core.errors import CribError, InvalidRulesError
from crib.core.rules import STANDARD, Rules
from crib.players.at_random import AtRandom
from crib.players.base import Player
from crib.players.expert import Expert
from crib.players.novice import Novice

DEFAULT_OPPONENT = "classic"

OPPONENTS = {
    "novice": "A beginner, who takes the points in sight and misses a few.",
    "classic": "Plays by eighteen rules, and learns from every deal with you.",
    "club": "A steady club player, who knows the odds of a toss or reply.",
    "expert": "Looks far ahead, plays the board, and learns your habits.",
    "random": "Plays any card at all.",
}
"""The players that a person can choose, each with a line to choose by."""

_AT_OTHER_TABLES = {
    "classic": "At this table, plays as the all-rounder: by average points.",
    "expert": "Looks far ahead, and plays the board.",
}
"""Classic's rules, and all that either of them learns, are of six-card cribbage for two."""


class UnknownPlayerError(CribError, ValueError):
    """A name that is not on the roster."""


def opponent_named(name: str) -> str:
    """Return the roster's spelling of a name as it was typed."""
    if (spelling := name.strip().lower()) not in OPPONENTS:
        raise UnknownPlayerError(f"there is no opponent {name!r}; choose {', '.join(OPPONENTS)}")
    return spelling


def check_opponent(name: str, rules: Rules) -> str:
    """Return the roster's spelling of a name.

    An opponent that cannot play at the table is refused with the reason.
    """
    if reason := _why_not(spelling := opponent_named(name), rules):
        raise InvalidRulesError(reason)
    return spelling


def opponents_at(rules: Rules) -> dict[str, str]:
    """Return those of `OPPONENTS` who can play at a table, each with a line that is true there."""
    lines = OPPONENTS if rules.is_six_card_for_two else OPPONENTS | _AT_OTHER_TABLES
    return {name: line for name, line in lines.items() if not _why_not(name, rules)}


def plays_as_all_rounder(name: str, rules: Rules) -> bool:
    return name == "classic" and not rules.is_six_card_for_two


def miscounts(name: str) -> bool:
    """Return whether an opponent ever miscounts, so that its counts are worth checking."""
    return name == "novice"


def _why_not(name: str, rules: Rules) -> str | None:
    if name == "club" and rules.lowball:
        return "club always plays to score, so it cannot play lowball; choose another opponent"
    return None


def make_player(name: str, seed: int | None = None, rules: Rules = STANDARD) -> Player:
    """Return a new player for a table, with nothing stored.

    The seed fixes whatever the player leaves to chance, and must not be the seed of the cards.
    Without one, each player draws its own from the operating system.
    """
    match spelling := check_opponent(name, rules):
        case _ if plays_as_all_rounder(spelling, rules):
            from crib.players.allrounder import AllRounder

            return AllRounder()
        case "novice":
            return Novice(seed)
        case "club":
            from crib.players.club import Club

            return Club()
        case "expert":
            return Expert(seed)
        case "random":
            return AtRandom(seed)
        case _:
            from crib.players.classic import Classic

            return Classic()
