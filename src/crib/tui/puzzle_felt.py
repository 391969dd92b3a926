"""A puzzle's cards."""

from dataclasses import dataclass
from typing import ClassVar

from textual.geometry import Region

from crib.coach.puzzles import Choice, Count, Kind, Puzzle
from crib.core.cards import Card, Cards
from crib.tui.canvas import Canvas, Drawing
from crib.tui.cards import INKS, LARGE, MEDIUM, SMALL, CardArtist, Look

_NUMBERS_A_ROW, _NUMBER_WIDTH = 15, 5


@dataclass
class Attempt:
    """A puzzle, and how far the player has got with it."""

    puzzle: Puzzle
    title: str
    marked: Cards = ()
    pointed: Card | None = None
    typed: str = ""
    helped: bool = False
    answered: bool = False
    lit: Cards = ()
    """Once it is answered: the best cards, or those being counted."""
    beat: int = -1
    caption: str = ""


class PuzzleFelt(Drawing):
    COMPONENT_CLASSES: ClassVar[set[str]] = INKS | {"label", "strong", "badge"}
    attempt: Attempt | None = None

    def paint(self, canvas: Canvas) -> None:
        if not (attempt := self.attempt):
            return
        puzzle = attempt.puzzle
        rows = {Kind.TOSS: (1, 1), Kind.PLAY: (2, 2), Kind.COUNT: (1, 4)}
        card_rows, other_rows = rows[puzzle.kind]
        fitting = (s for s in (LARGE, MEDIUM) if card_rows * s.height + other_rows <= canvas.height)
        size = next(fitting, SMALL)
        artist = CardArtist(canvas, size, outline=self.app.no_color)
        top = max(canvas.height - card_rows * size.height - other_rows, 0) // 2
        if isinstance(puzzle, Count):
            _count(canvas, artist, top, attempt, puzzle)
            return
        if puzzle.kind is Kind.PLAY:
            _pile(canvas, artist, top, puzzle)
            top += size.height + 1
        _hand(canvas, artist, top, attempt, puzzle)


def _pile(canvas: Canvas, artist: CardArtist, top: int, puzzle: Choice) -> None:
    view, width = puzzle.view, artist.size.width
    left = (canvas.width - (max(len(view.pile), 2) + 2) * width) // 2
    if view.starter:
        canvas.write(left, top, "Starter".center(width), "label")
        artist.face(left, top + 1, view.starter)
    left += 2 * width
    canvas.write(left + 1, top, f"Count {view.total}", "strong")
    artist.place(left, top + 1)
    for at, card in enumerate(view.pile):
        artist.face(left + at * width, top + 1, card)


def _hand(canvas: Canvas, artist: CardArtist, top: int, attempt: Attempt, puzzle: Choice) -> None:
    width, height = artist.size
    left = (canvas.width - len(puzzle.hand) * (width + 1)) // 2
    for key, card in enumerate(puzzle.hand, 1):
        x = left + (key - 1) * (width + 1)
        lit = card in (attempt.lit if attempt.answered else attempt.marked)
        fits = puzzle.kind is Kind.TOSS or card in puzzle.view.playable
        artist.face(x, top, card, Look.LIT if lit else Look.PLAIN if fits else Look.DIM)
        if attempt.answered:
            label = "best" if lit else "yours" if card in attempt.marked else ""
        else:
            label = f"{key} {puzzle.kind}" if lit else str(key)
            label = f"▲{label}" if card is attempt.pointed else label
            canvas.on_click(Region(x, top, width, height + 1), f"screen.digit({key})")
        canvas.write(x, top + height, label.center(width), "badge" if lit else "strong")


def _count(canvas: Canvas, artist: CardArtist, top: int, attempt: Attempt, puzzle: Count) -> None:
    width, height = artist.size
    left = (canvas.width - 5 * width - 4) // 2
    canvas.write(left, top, "Starter".center(width), "label")
    canvas.write(left + width + 5, top, "Crib" if puzzle.crib else "Hand", "label")
    for at, card in enumerate((puzzle.starter, *puzzle.hand)):
        look = Look.LIT if card in attempt.lit else Look.PLAIN
        artist.face(left + at * width + 4 * bool(at), top + 1, card, look)
    y = top + height + 2
    if attempt.answered:
        canvas.write(0, y, attempt.caption.center(canvas.width), "strong")
        return
    left = (canvas.width - _NUMBERS_A_ROW * _NUMBER_WIDTH) // 2
    for points in range(2 * _NUMBERS_A_ROW):
        row, column = divmod(points, _NUMBERS_A_ROW)
        x = left + column * _NUMBER_WIDTH
        chosen = attempt.typed and int(attempt.typed) == points
        canvas.write(x, y + row, f"[{points:>2}]", "badge" if chosen else "label")
        canvas.on_click(Region(x, y + row, _NUMBER_WIDTH, 1), f"screen.claim({points})")
