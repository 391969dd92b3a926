"""The ways to start: each is all that a player says about the game that they want next."""

from dataclasses import dataclass

from crib.features.new_game.choices import Choices
from crib.features.play_on.start import Start


@dataclass(frozen=True)
class Resume:
    """An unfinished game."""

    game: int


@dataclass(frozen=True)
class NextOfMatch:
    """The game in play, or else the next, of the match that a game is part of."""

    game: int


@dataclass(frozen=True)
class Fresh:
    """A new game or match, with new cards."""

    choices: Choices


@dataclass(frozen=True)
class Usual:
    """The latest unfinished game that suits the choices, or a match's next, or else a new one."""

    choices: Choices


@dataclass(frozen=True)
class Duplicate:
    """A finished game's cards, from the other seat."""

    choices: Choices
    game: str = ""
    """Its number as typed, or "" for the latest."""


@dataclass(frozen=True)
class Challenge:
    """The cards of a friend's game."""

    choices: Choices
    code: str


@dataclass(frozen=True)
class PlayOn:
    """A game from a position, a score or a move."""

    choices: Choices
    start: Start


NewGame = Fresh | Duplicate | Challenge | PlayOn
Way = Resume | NextOfMatch | Usual | NewGame


def choices_of(way: Way) -> Choices:
    """Return what a way leaves to the player. A game or match that goes on leaves nothing."""
    return Choices() if isinstance(way, Resume | NextOfMatch) else way.choices
