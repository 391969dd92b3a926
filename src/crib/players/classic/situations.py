"""What the card history files a card under: three nested situations, coarse to fine.

A situation is stored as one number, its fields packed in bits. Card histories and the reasons
stored with games depend on this layout, so it must never change.
"""

from __future__ import annotations

from typing import NamedTuple

from crib.core.scoring import MAX_COUNT
from crib.notation.cards import rank_name
from crib.players.classic.outlook import Candidate

COARSE, MIDDLE, FINE = 0, 1, 2
FAR, LEAD = 3, 4
"""The gaps that stand for three ranks or more, and for no last card."""
HIGH_COUNT = 21


class Situation(NamedTuple):
    """What a card is filed under, at one level. The fields past its level are 0."""

    level: int
    # Coarse
    points: int
    gap: int
    """In ranks, to the last card of this count."""
    high: int
    """Whether the card takes the count over 21."""
    twin: int
    # Middle
    total: int = 0
    """The count after the card."""
    rank: int = 0
    can_follow: int = 0
    opposed: int = 0
    """Whether the opponent holds cards."""
    # Fine
    last: int = 0
    rest: int = 0
    """The ranks left in the hand, a hexadecimal digit each, lowest first."""

    @classmethod
    def from_key(cls, key: int) -> Situation:
        fields = []
        for bits in _BITS:
            key, field = divmod(key, 1 << bits)
            fields.append(field)
        return cls(*fields)

    def words(self) -> str:
        """Describe the situation in words.

        An example is "a card that pegs 2, far in rank from the last card, the count at most 21".
        """
        card = "a card" if self.level == COARSE else f"the {rank_name(self.rank)}"
        parts = [f"{card} that pegs {self.points or 'nothing'}"]
        parts.append(f"on the {rank_name(self.last)}" if self.last else _GAPS[self.gap])
        if self.level != COARSE:
            parts.append(f"making {self.total}")
        elif self.gap != LEAD:
            parts.append(f"the count {'over' if self.high else 'at most'} {HIGH_COUNT}")
        if self.level == FINE:
            held = " ".join(rank_name(int(digit, 16)) for digit in f"{self.rest:x}")
            parts.append(f"keeping {held}")
        elif self.twin:
            parts.append("with its twin in hand")
        if self.level == MIDDLE:
            parts.append(f"with {'a' if self.can_follow else 'no'} card to follow")
        if self.level != COARSE and not self.opposed:
            parts.append("the other hand empty")
        return ", ".join(parts)


_BITS = (2, 4, 3, 1, 1, 5, 4, 1, 1, 4, 12)
"""The width of each field, from the lowest bit up."""

_GAPS = (
    "of the last card's rank",
    "one rank from the last card",
    "two ranks from the last card",
    "far in rank from the last card",
    "as a lead",
)


def situations(c: Candidate) -> tuple[int, int, int]:
    """Return the keys of a card's three situations, coarse to fine."""
    rest = sorted(c.rest)
    ranks = 0
    for card in rest:
        ranks = ranks << 4 | card.rank
    gap = min(abs(c.rank - c.last), FAR) if c.last else LEAD
    can_follow = bool(rest) and c.count + rest[0].value <= MAX_COUNT
    opposed = c.position.opposing > 0

    coarse = c.points << 2 | gap << 6 | (c.count > HIGH_COUNT) << 9 | c.twin << 10
    middle = coarse | c.count << 11 | c.rank << 16 | can_follow << 20 | opposed << 21
    fine = middle | c.last << 22 | ranks << 26
    return coarse | COARSE, middle | MIDDLE, fine | FINE
