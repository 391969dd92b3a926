"""What may differ from one table to another."""

from dataclasses import dataclass

from crib.core.errors import InvalidRulesError

CRIB_SIZE = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A table. Seats are numbered from 0 in the order of play, and partners sit opposite."""

    seats: int = 2
    sides: int = 2
    dealt: int = 6
    """Cards dealt to each seat."""
    tossed: int = 2
    """Cards that each seat gives to the crib. The pack makes the crib up to four."""
    target: int = 121
    skunk_lines: tuple[int, ...] = (90, 60, 30, 0)
    """A loser at or under the first is skunked, at or under the second double skunked, and on."""

    def __post_init__(self) -> None:
        if not 2 <= self.seats <= 4:
            raise InvalidRulesError(f"a table seats two to four, not {self.seats}")
        if self.sides < 2 or self.seats % self.sides:
            raise InvalidRulesError(f"{self.seats} seats cannot form {self.sides} equal sides")
        if self.tossed < 1 or self.crib_from_pack < 0:
            raise InvalidRulesError(f"{self.seats} tosses of {self.tossed} do not make a crib")
        if self.kept not in (3, 4):
            raise InvalidRulesError(f"a hand is three or four cards, not {self.kept}")
        if self.target < 1:
            raise InvalidRulesError(f"the target must be at least 1, not {self.target}")
        if any(not 0 <= line < self.target for line in self.skunk_lines):
            raise InvalidRulesError(f"skunk lines must lie short of the target, {self.target}")

    @property
    def kept(self) -> int:
        return self.dealt - self.tossed

    @property
    def crib_from_pack(self) -> int:
        return CRIB_SIZE - self.seats * self.tossed

    def side(self, seat: int) -> int:
        """Whose score a seat pegs."""
        return seat % self.sides

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def skunk(self, losing_score: int) -> int:
        """The degree of a loss: 0 for a plain one, 1 for a skunk, up to 4 for a quadruple."""
        return sum(losing_score <= line for line in self.skunk_lines)


STANDARD = Rules()

TABLES = {"standard": STANDARD}
"""The tables that people can choose, by the names that commands and stored games use."""
