"""Who can enter a match, by name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from crib.core.errors import InvalidRulesError
from crib.core.rules import STANDARD, Rules
from crib.players.base import Player
from crib.players.classic import Classic
from crib.players.expert import AdaptingExpert
from crib.players.greedy import Greedy
from crib.players.outside import OutsideBot
from crib.players.roster import OPPONENTS, UnknownPlayerError, check_opponent, make_player
from crib.storage.card_history import MemoryHistory

DEFAULT_TIMEOUT = 60
GREEDY = "greedy"
OUTSIDE = "exec:"
TRAINED = "classic:trained"
ADAPTING = "expert:adapt"

NAMES = (*OPPONENTS, GREEDY, TRAINED, ADAPTING, f"{OUTSIDE}COMMAND")


@dataclass(frozen=True)
class Entrant:
    """Makes players from seeds. It travels to other processes, so `make` must pickle."""

    name: str
    make: Callable[[int | None], Player]
    lasting: bool = False
    """Whether a player sits for the whole run, as a learner must, and not for one game."""

    def __call__(self, seed: int | None = None) -> Player:
        return self.make(seed)


def entrant(
    name: str, *, folder: Path, rules: Rules = STANDARD, timeout: float = DEFAULT_TIMEOUT
) -> Entrant:
    """Return the entrant for a name as it was typed. Only `classic:trained` looks in the folder."""
    name = name.strip()
    spelling = name.lower()
    if spelling in OPPONENTS:
        return Entrant(check_opponent(spelling, rules), partial(make_player, spelling, rules=rules))
    if spelling == GREEDY:
        return Entrant(GREEDY, Greedy)
    if spelling in (TRAINED, ADAPTING) and not rules.is_six_card_for_two:
        raise InvalidRulesError(
            f"{spelling} learns only the standard and short games, so it cannot play here"
        )
    if spelling == ADAPTING:
        return Entrant(ADAPTING, AdaptingExpert, lasting=True)
    if spelling == TRAINED:
        # The records go along with the entrant, since a worker may have no such folder.
        return Entrant(TRAINED, partial(_trained, MemoryHistory.load(folder)))
    if spelling.startswith(OUTSIDE):
        if not (command := name[len(OUTSIDE) :].strip()):
            raise UnknownPlayerError(f"{OUTSIDE} needs a command, as in '{OUTSIDE}python bot.py'")
        return Entrant(OUTSIDE + command, partial(_outside, command, timeout), lasting=True)
    raise UnknownPlayerError(f"there is no player {name!r}; choose {', '.join(NAMES)}")


def _trained(history: MemoryHistory, _seed: int | None) -> Player:
    return Classic(history, learns=False)


def _outside(command: str, timeout: float, _seed: int | None) -> Player:
    return OutsideBot(command, timeout=timeout)


@contextmanager
def seated(player: Player) -> Iterator[Player]:
    """Close a player when the block ends, if it has a `close`, as an outside bot does."""
    close = getattr(player, "close", None)
    try:
        yield player
    finally:
        if close:
            close()
