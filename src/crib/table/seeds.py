"""The seeds of new games."""

from itertools import count

from crib.core.shuffle import derive_seed, new_seed


class Seeds:
    """Gives a random seed each time or, after `--seed`, that one and then others made from it."""

    def __init__(self, first: int | None = None) -> None:
        self._first = first
        self._games_dealt = count(1)
        self.waiting = first
        """The seed that was asked for, until a game has been dealt from it."""

    def take(self) -> int:
        """Return the seed for a new game."""
        if self._first is None:
            return new_seed()
        self.waiting = None
        number = next(self._games_dealt)
        return self._first if number == 1 else derive_seed(self._first, str(number))
