"""The engine's knowledge, as `crib tables` computes it and the wheel ships it."""

import lzma
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path
from struct import calcsize

from crib.engine import EngineError
from crib.engine.habits import HABITS
from crib.engine.hands import HANDS, KEEPS, RANKS, TOSSES

TABLES, BOOK = (Path(__file__).with_name(name) for name in ("tables.xz", "book.xz"))
SOLUTIONS = Path(__file__).with_name("last_holes.xz")

TARGET = 121
LAST_STREET = 30
LAST_HOLES = 5
"""With both players this near the end, the toss and the play are solved together."""
PEGS = 16
"""The pegging table takes 15 points or more in one deal for 15."""
SITUATIONS = 113
FAVOUR_STEPS = 4

# Each is a `struct` code and a shape, in the order of `Tables` in c/engine.h. The piles follow.
# A role is 0 for pone and 1 for the dealer, and hands are numbered as in `hands`.
LAYOUT = {
    # How a sound player pegs, leaving the score aside.
    "habits": ("d", (HABITS,)),
    # [role, hand]: how readily a sound player keeps four such cards, or tosses two, likewise.
    "liking": ("d", (2, len(HANDS))),
    # [dealer's score, pone's score]: the dealer's `Outcome` before the cards are dealt.
    "outcomes": ("f", (TARGET, TARGET, 4)),
    # [situation, role]: what the score adds to each of a sound player's habits.
    "shifts": ("f", (SITUATIONS, 2, HABITS)),
    # [their role, my toss, starter, their toss]: how much likelier their toss is than `liking`
    # says, because my toss and the starter are not among the cards that they kept.
    "tilt": ("e", (2, len(TOSSES), RANKS, len(TOSSES))),
    # [role, keep, mine, theirs]: the chance of each pair of totals in the play.
    "pegging": ("e", (2, len(KEEPS), PEGS, PEGS)),
    # [pone's need, dealer's need]. Situation 0 stands for leaving the score aside.
    "situation": ("B", (TARGET + 1, TARGET + 1)),
    # [situation, role, hand]: what the score does to `liking`. Each `FAVOUR_STEPS` doubles it.
    "favour": ("b", (SITUATIONS, 2, len(HANDS))),
    # [hand, starter]: fifteens, pairs and runs of a hand of three or four cards.
    "show": ("B", (len(HANDS), RANKS)),
}


@dataclass(frozen=True, slots=True)
class Tables:
    """The tables, packed.

    The engine reads these bytes as they lie. Python needs only the first few tables.
    """

    packed: bytes

    @property
    def habits(self) -> Sequence[float]:
        return self.part("habits").cast("d")

    @property
    def liking(self) -> Sequence[float]:
        return self.part("liking").cast("d")

    def part(self, name: str) -> memoryview:
        """Return one of `LAYOUT`, or the piles."""
        start = 0
        for each, (code, shape) in LAYOUT.items():
            end = start + calcsize(code) * prod(shape)
            if each == name:
                return memoryview(self.packed)[start:end]
            start = end
        return memoryview(self.packed)[start:]


def read(path: Path) -> bytes:
    """Return a file's bytes, decompressed.

    Its checksum is tested, so the engine can trust what it is given.
    """
    try:
        return lzma.decompress(path.read_bytes())
    except (OSError, lzma.LZMAError) as error:
        raise EngineError(f"the engine's {path} cannot be read; install Crib again") from error


def write(path: Path, packed: bytes) -> None:
    draft = path.with_suffix(".draft")
    draft.write_bytes(lzma.compress(packed))
    draft.replace(path)
