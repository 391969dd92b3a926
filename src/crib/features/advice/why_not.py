"""The question "why not this?". This module is light, so that a table may import it."""

import re
from typing import NamedTuple

from crib.core.cards import Cards

WHY_NOT = re.compile(r"\bwhy[ -]not\b", re.I)
"""What is typed before the cards."""


class WhyNot(NamedTuple):
    """Why the best move beats one other."""

    cards: Cards
    words: str
    figures: str
