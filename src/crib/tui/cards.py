"""Playing cards, drawn in four sizes."""

import re
from collections.abc import Sequence
from enum import StrEnum

from textual.geometry import Size

from crib.core.cards import Card
from crib.tui.canvas import Canvas

MINI, SMALL, MEDIUM, LARGE = Size(5, 3), Size(7, 5), Size(9, 7), Size(11, 9)

PIPS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
# Clubs and spades are hard to tell apart at the size of a letter, so each card says which it is.
_SUIT_NAMES = {
    "C": ("clubs",),
    "D": ("diamonds", "diamond", "diam."),
    "H": ("hearts", "heart"),
    "S": ("spades", "spade"),
}
_GLYPHS = {
    "0": ("█▀█", "█ █", "▀▀▀"),
    "1": ("▄█ ", " █ ", "▀▀▀"),
    "2": ("▀▀█", "█▀▀", "▀▀▀"),
    "3": ("▀▀█", " ▀█", "▀▀▀"),
    "4": ("█ █", "▀▀█", "  ▀"),
    "5": ("█▀▀", "▀▀█", "▀▀▀"),
    "6": ("█▀▀", "█▀█", "▀▀▀"),
    "7": ("▀▀█", " ▄▀", " ▀ "),
    "8": ("█▀█", "█▀█", "▀▀▀"),
    "9": ("█▀█", "▀▀█", "▀▀▀"),
    "A": ("▄▀▀▄", "█▀▀█", "▀  ▀"),
    "J": ("   █", "▄  █", " ▀▀ "),
    "Q": ("▄▀▀▀▄", "█ ▄ █", " ▀▀▀▄"),
    "K": ("█ ▄▀", "█▀▄ ", "▀  ▀"),
}
# Each is the top, the sides and the bottom of a frame.
_SOLID = ("▗▄▖", "▐ ▌", "▝▀▘")
_LINE, _HEAVY, _DASHED = ("╭─╮", "│ │", "╰─╯"), ("╔═╗", "║ ║", "╚═╝"), ("╭╌╮", "╎ ╎", "╰╌╯")


class Look(StrEnum):
    PLAIN = "plain"
    LIT = "lit"
    DIM = "dim"


_OUTLINES = {Look.PLAIN: _LINE, Look.LIT: _HEAVY, Look.DIM: _DASHED}
INKS = {"label", "strong", "badge", "card-back", "card-back-edge", "card-place"} | {
    f"card-{look}-{part}" for look in Look for part in ("edge", "red", "black")
}


def face_ink(card: Card, look: Look = Look.PLAIN) -> str:
    return f"card-{look}-{'red' if card.suit in 'DH' else 'black'}"


def with_pips(line: str) -> str:
    """Return a line with its cards as they look on the table: `10H` becomes `10♥`."""
    return re.sub(r"\b(10|[2-9AJQK])([CDHS])\b", lambda card: card[1] + PIPS[card[2]], line)


def big(text: str) -> list[str]:
    """Return digits or a rank, three rows high."""
    return [" ".join(row) for row in zip(*(_GLYPHS[letter] for letter in text), strict=True)]


class CardArtist:
    """Draws cards of one size. Without colour they are outlines, since nothing can be filled."""

    def __init__(self, canvas: Canvas, size: Size, *, outline: bool) -> None:
        self._canvas, self._outline = canvas, outline
        self.size = size

    def face(self, x: int, y: int, card: Card, look: Look = Look.PLAIN) -> None:
        frame = _OUTLINES[look] if self._outline else _SOLID
        self._frame(x, y, frame, f"card-{look}-edge")
        for row, text in enumerate(self._face_rows(card), y + 1):
            self._canvas.write(x + 1, row, text, face_ink(card, look))

    def back(self, x: int, y: int) -> None:
        self._frame(x, y, _LINE if self._outline else _SOLID, "card-back-edge")
        width, height = self.size
        for row in range(1, height - 1):
            pattern = "░" * width if self._outline else ("╱╲" * width)[row % 2 :]
            self._canvas.write(x + 1, y + row, pattern[: width - 2], "card-back")

    def row(self, x: int, y: int, cards: Sequence[Card | None], step: int, tight: int) -> int:
        """Draw cards in a row, and return the column after the last.

        Each None is a back, and those lie closer.
        """
        end = x
        for card in cards:
            if card:
                self.face(x, y, card)
            else:
                self.back(x, y)
            x, end = x + (step if card else tight), x + self.size.width
        return end

    def ribbon(self, x: int, y: int, under: int) -> None:
        """Draw cards face down, with an edge showing for each that is `under` the top one."""
        self.back(x, y)
        self.back(x + under, y)
        top, bottom = ("╭", "╰") if self._outline else ("▄", "▀")
        last = y + self.size.height - 1
        self._canvas.write(x + 1, y, top * under, "card-back-edge")
        self._canvas.write(x + 1, last, bottom * under, "card-back-edge")
        for row in range(y + 1, last):
            self._canvas.write(x + 1, row, "│" * under, "card-back")

    def place(self, x: int, y: int, label: str = "") -> None:
        """Mark where a card was, or will be."""
        self._frame(x, y, ("╭ ╮", "   ", "╰ ╯"), "card-place")
        width, height = self.size
        self._canvas.write(x + 1, y + height // 2, label.center(width - 2), "card-place")

    def _frame(self, x: int, y: int, frame: tuple[str, str, str], ink: str) -> None:
        width, height = self.size
        top, side, bottom = (row[0] + row[1] * (width - 2) + row[2] for row in frame)
        for row, text in enumerate((top, *[side] * (height - 2), bottom), y):
            self._canvas.write(x, row, text, ink)

    def _face_rows(self, card: Card) -> list[str]:
        width, rank, pip = self.size.width - 2, str(card)[:-1], PIPS[card.suit]
        corner = f"{rank}{pip}".ljust(width)
        if self.size is MINI:
            return [corner]
        name = next(name for name in _SUIT_NAMES[card.suit] if len(name) <= width).center(width)
        if self.size is SMALL:
            return [corner, pip.center(width), name]
        figure = [row.center(width) for row in big(rank)]
        if self.size is MEDIUM:
            return [corner, *figure, name]
        return [corner, " " * width, *figure, pip.center(width), name]
