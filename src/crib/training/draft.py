"""The tables as NumPy's arrays, while they are being made."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from crib.engine.hands import RANKS
from crib.engine.tables import LAYOUT, Tables

Array = NDArray[Any]

ROW = 16
"""Rows of 13 ranks are padded to whole vectors."""

PILE = np.dtype(
    [
        ("next", "<u2", (RANKS,)),
        ("count", "u1"),
        ("top", "u1"),
        ("points", "u1", (ROW,)),
        ("comeback", "u1", (ROW,)),
        ("answers", "u1", (ROW,)),
    ]
)
"""`Pile`, in the engine's c/engine.h."""


@dataclass(frozen=True, slots=True)
class DraftTables:
    """The tables as arrays. `tables.LAYOUT` describes each."""

    habits: Array
    liking: Array
    outcomes: Array
    shifts: Array
    tilt: Array
    pegging: Array
    situation: Array
    favour: Array
    show: Array
    piles: Array

    @classmethod
    def blank(cls, piles: Array) -> Self:
        return cls(**{name: np.zeros(shape) for name, (_, shape) in LAYOUT.items()}, piles=piles)

    @classmethod
    def of(cls, tables: Tables) -> Self:
        arrays = {
            name: np.frombuffer(tables.part(name), f"<{code}").reshape(shape)
            for name, (code, shape) in LAYOUT.items()
        }
        return cls(**arrays, piles=np.frombuffer(tables.part("piles"), PILE))

    def packed(self) -> Tables:
        parts = [
            np.broadcast_to(getattr(self, name), shape).astype(f"<{code}").tobytes()
            for name, (code, shape) in LAYOUT.items()
        ]
        return Tables(b"".join((*parts, self.piles.tobytes())))


def rounded(numbers: Array, bits: int) -> Array:
    """Round to so many significant bits. The rest are noise, and would not compress."""
    fractions, powers = np.frexp(numbers)
    coarse: Array = np.ldexp(np.round(fractions * 2**bits), powers - bits)
    return coarse
