"""The solved play, as it is shipped.

A slot is one order of cards played. `shape[slot, role]` is how many cards that role holds if it
could play next, plus `BRANCHES` if anyone has a choice after that. Slots are numbered breadth
first, thirteen to a branch, so the shape alone gives the tree.
"""

import lzma
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.lib.format import read_array, write_array

from crib.engine import EngineUnavailableError
from crib.engine.hands import FIRST, RANKS
from crib.engine.tables import Array

SHIPPED = Path(__file__).with_name("book.xz")

STEPS = 14
ROOT = 0
SPARE = 1
"""The first of thirteen empty slots, where the tree leads once it has no more to say."""
BRANCHES = 8


def cards_held(shape: Array) -> Array:
    return shape % BRANCHES


def sizes(shape: Array) -> Array:
    """How many different hands could be held."""
    return np.diff(FIRST)[cards_held(shape)]


def children(shape: Array) -> Array:
    """[slot, role]: the slot after that role's ace. The other ranks follow it."""
    branches = shape > BRANCHES
    numbers = branches.cumsum(dtype=np.int32).reshape(shape.shape)
    below: Array = SPARE + RANKS * numbers * branches
    return below


def places(shape: Array) -> tuple[Array, int]:
    """[slot, role]: where its marks begin, and how many marks there are in all.

    The first marks are blank, and serve every slot at which there is no choice.
    """
    by_held = np.array([0, 0, *(np.diff(FIRST)[2:] * (1, 2, 3))], np.int32)
    counts = by_held[cards_held(shape)]
    ends = by_held[4] + counts.cumsum(dtype=np.int32).reshape(shape.shape)
    return (ends - counts) * (counts > 0), int(ends[-1, -1])


@dataclass(frozen=True, slots=True)
class Book:
    shape: Array
    marks: Array
    """Two to a byte, low half first. Each hand at a slot has one for each card but its last:
    1 + the chance, in `STEPS`, of that card or a lower one. A hand that is never there has 0."""

    @classmethod
    def load(cls, path: Path = SHIPPED) -> Self:
        try:
            with lzma.open(path) as file:
                return cls(read_array(file), read_array(file))
        except (OSError, EOFError, ValueError, lzma.LZMAError) as error:
            raise EngineUnavailableError(
                f"the expert's book, {path}, cannot be read ({error}); install Crib again"
            ) from error

    def save(self, path: Path) -> None:
        with lzma.open(path, "wb") as file:
            write_array(file, self.shape)
            write_array(file, self.marks)
