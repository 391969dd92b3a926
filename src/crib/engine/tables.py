"""The engine's knowledge, as `crib tables` computes it and the wheel ships it."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

SHIPPED = Path(__file__).with_name("tables.npz")

TARGET = 121
PEGS = 16
"""The pegging table takes 15 points or more in one deal for 15."""

Array = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Tables:
    """A role is 0 for pone and 1 for the dealer. Hands are numbered as in `hands`."""

    next_pile: Array
    """[pile, rank]: piles that would score alike from here on share a number. 0 is no cards."""
    pile_points: Array
    """[pile, rank]: what the card pegs, the go aside."""
    pile_count: Array
    pile_top: Array
    """[pile]: the last card's rank."""
    show: Array
    """[hand, starter]: fifteens, pairs and runs of a four-card hand."""
    habits: Array
    """How a sound player pegs."""
    liking: Array
    """[role, hand]: how readily a sound player keeps four such cards, or tosses two."""
    tilt: Array
    """[their role, my toss, starter, their toss]: how much likelier their toss is than `liking`
    says, because my toss and the starter are not among the cards that they kept."""
    pegging: Array
    """[role, keep, mine, theirs]: the chance of each pair of totals in the play."""
    dealer_wins: Array
    """[dealer's score, pone's score]: the dealer's chance before the cards are dealt."""

    @classmethod
    def load(cls, path: Path = SHIPPED) -> Self:
        with np.load(path) as stored:
            return cls(**{field.name: stored[field.name] for field in fields(cls)})

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".draft.npz")
        np.savez_compressed(draft, **{f.name: getattr(self, f.name) for f in fields(self)})
        draft.replace(path)
