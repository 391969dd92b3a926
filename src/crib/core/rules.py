"""What may differ from one table to another."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from crib.core.errors import InvalidRulesError

CRIB_SIZE = 4


class Counting(StrEnum):
    """Who counts the points, and what a slip costs."""

    AUTO = "auto"
    """The table counts for everyone."""
    GENTLE = "gentle"
    """Players claim their points, and score the true count whatever they claim."""
    MUGGINS = "muggins"
    """Players claim their points, and an opponent may take what they miss."""


class Stakes(StrEnum):
    """What a game is played for. It changes what is best, and nothing that is allowed."""

    WIN = "win"
    GAME_POINTS = "game-points"
    """Two for a win, and three for a skunk."""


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
    head_start: int = 0
    """Points that the first pone takes before the first deal."""
    one_count: bool = False
    """The play ends with its first count, and any cards left are not played."""
    lowball: bool = False
    """The first to reach the target loses."""
    counting: Counting = Counting.AUTO
    stakes: Stakes = Stakes.WIN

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
        if not 0 <= self.head_start < self.target:
            raise InvalidRulesError(f"a head start must lie short of the target, {self.target}")
        if self.lowball and self.sides != 2:
            raise InvalidRulesError("lowball needs two sides, or its loser would leave no winner")
        if self.lowball and self.skunk_lines:
            raise InvalidRulesError("there are no skunks at lowball")
        if self.lowball and self.counting is Counting.MUGGINS:
            raise InvalidRulesError(
                "muggins cannot be played at lowball, where it would pay to miss points; "
                "count gently instead"
            )

    @property
    def kept(self) -> int:
        return self.dealt - self.tossed

    @property
    def crib_from_pack(self) -> int:
        return CRIB_SIZE - self.seats * self.tossed

    @property
    def is_six_card_for_two(self) -> bool:
        """Whether this is the standard game, or the same game to a lower target."""
        shape = (self.seats, self.dealt, self.tossed, self.one_count, self.lowball)
        return shape == (2, 6, 2, False, False) and self.target <= 121

    @property
    def bare(self) -> "Rules":
        """The table alone, whoever counts and whatever is at stake."""
        return replace(self, counting=Counting.AUTO, stakes=Stakes.WIN)

    def side(self, seat: int) -> int:
        """Whose score a seat pegs."""
        return seat % self.sides

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def round_from(self, seat: int) -> list[int]:
        """Every seat, going left from this one."""
        return [(seat + step) % self.seats for step in range(self.seats)]

    def rivals_of(self, seat: int) -> list[int]:
        """The seats of the other sides, going left."""
        return [each for each in self.round_from(seat) if self.side(each) != self.side(seat)]

    def partners_of(self, seat: int) -> list[int]:
        return [each for each in self.round_from(seat)[1:] if self.side(each) == self.side(seat)]

    def winner(self, first_out: int) -> int:
        """The side that wins when this side is the first to reach the target."""
        return 1 - first_out if self.lowball else first_out

    def skunk(self, losing_score: int) -> int:
        """The degree of a loss: 0 for a plain one, 1 for a skunk, up to 4 for a quadruple."""
        return sum(losing_score <= line for line in self.skunk_lines)


STANDARD = Rules()

TABLES = {
    "standard": STANDARD,
    "short": Rules(target=61, skunk_lines=(30,)),
    "three": Rules(seats=3, sides=3, dealt=5, tossed=1, skunk_lines=()),
    "partners": Rules(seats=4, dealt=5, tossed=1),
    "five-card": Rules(dealt=5, target=61, skunk_lines=(30,), head_start=3, one_count=True),
    "lowball": Rules(skunk_lines=(), lowball=True),
}
"""The tables that people can choose, by the names that commands and stored games use."""


@cache
def rules_for(table: str, counting: str = Counting.AUTO, stakes: str = Stakes.WIN) -> Rules:
    """The rules of a table in `TABLES`, counted in one of the ways of `Counting`."""
    if table not in TABLES:
        raise InvalidRulesError(f"there is no table {table!r}; choose from {', '.join(TABLES)}")
    if counting not in tuple(Counting):
        ways = ", ".join(Counting)
        raise InvalidRulesError(f"there is no way of counting {counting!r}; choose from {ways}")
    if stakes not in tuple(Stakes):
        raise InvalidRulesError(f"there are no stakes {stakes!r}; choose {' or '.join(Stakes)}")
    return replace(TABLES[table], counting=Counting(counting), stakes=Stakes(stakes))
