"""Numbers for the games in one guest's folder, which no other game on the host has."""

from collections.abc import Callable, Iterator

LARGEST_BLOCK = 1000


class GameNumbers:
    """Takes numbers from the hall: one at a time at first, and in blocks for a long import.

    Each taking holds up every table until the disk has it.
    """

    def __init__(self, reserve: Callable[[int], int]) -> None:
        """`reserve` sets aside so many numbers in a row, and returns the first."""
        self._reserve = reserve
        self.start_afresh()

    def start_afresh(self) -> None:
        """Drop the rest of the block, so that the next game is numbered after every other."""
        self._block: Iterator[int] = iter(())
        self._given = 0

    def next(self) -> int:
        if (number := next(self._block, None)) is None:
            size = min(1 + self._given // 8, LARGEST_BLOCK)
            number = self._reserve(size)
            self._block = iter(range(number + 1, number + size))
        self._given += 1
        return number
