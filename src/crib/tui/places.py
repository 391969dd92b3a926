"""How large the cards are on a table of some size, and where their rows lie."""

from textual.geometry import Size

from crib.tui.canvas import Canvas
from crib.tui.cards import LARGE, MEDIUM, MINI, SMALL, CardArtist

SLOTS = 6
"""The table is this many cards wide, however many are dealt."""
_SLIP = Size(3, 1)
_SIZES = (
    (LARGE, LARGE, SMALL),
    (MEDIUM, MEDIUM, SMALL),
    (MEDIUM, MEDIUM, MINI),
    (SMALL, SMALL, MINI),
)
_CROWDED_SIZES = (
    (LARGE, LARGE, MINI),
    (MEDIUM, MEDIUM, MINI),
    (SMALL, SMALL, _SLIP),
    (SMALL, MINI, _SLIP),
)
"""Sizes for the player's cards, the middle row and the computer's cards, largest first."""


def _rows(sizes: tuple[Size, ...], crowded: bool) -> int:
    """Return the height of three rows of cards and their labels.

    A crowd also needs names for its hands and plays.
    """
    return sum(size.height for size in sizes) + (4 if crowded else 2)


class Places:
    def __init__(self, canvas: Canvas, *, crowded: bool, outline: bool) -> None:
        """Choose the largest cards that fit. A table is `crowded` if it seats more than two."""
        for sizes in _CROWDED_SIZES if crowded else _SIZES:
            fits_across = SLOTS * (sizes[0].width + 1) < canvas.width
            if fits_across and _rows(sizes, crowded) <= canvas.height:
                break
        near, centre, far = sizes
        self.near = CardArtist(canvas, near, outline=outline)
        self.centre = CardArtist(canvas, centre, outline=outline)
        self.far = CardArtist(canvas, MINI if crowded else far, outline=outline)
        self.pitch = near.width + 1
        self.width = SLOTS * self.pitch - 1
        self.left = (canvas.width - self.width) // 2
        self.right = self.left + self.width
        spare = max(canvas.height - _rows(sizes, crowded), 0)
        gap = min((spare + 2) // 4, 2)
        self.top = (spare - 2 * gap) // 2
        name_rows = 1 if crowded else 0
        self.middle = self.top + far.height + gap + 1 + name_rows
        self.under = self.middle + centre.height
        self.bottom = self.under + gap + name_rows
        self.keys = self.bottom + near.height
        self.crowded = crowded
        self.slips = far is _SLIP

    def column(self, at: int) -> int:
        """Return the column of a card in the middle row, counting from the starter."""
        slot = self.near.size.width
        inset = (slot - self.centre.size.width) // 2
        return self.left + inset + (self.pitch + 2 + (at - 1) * slot if at else 0)
