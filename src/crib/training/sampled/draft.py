"""A table's knowledge as NumPy's arrays, while it is being learned."""

from dataclasses import dataclass

import numpy as np

from crib.engine.knowledge import LAYOUT
from crib.training.draft import Array


@dataclass(frozen=True, slots=True)
class DraftKnowledge:
    """The knowledge as arrays. `knowledge.LAYOUT` describes each."""

    shape: Array
    flush: Array
    liking: Array
    pegging: Array
    network: Array
    place: Array
    outcomes: Array

    def packed(self) -> bytes:
        parts = [
            np.broadcast_to(getattr(self, name), shape).astype(f"<{code}").tobytes()
            for name, (code, shape) in LAYOUT.items()
        ]
        return b"".join((*parts, self.outcomes.astype("<f4").tobytes()))
