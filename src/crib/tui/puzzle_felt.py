"""A puzzle's cards."""

from typing import ClassVar

from textual.geometry import Region

from crib.core.cards import Cards
from crib.core.claims import MOST_POINTS
from crib.features.practice.puzzles import ChoicePuzzle, CountPuzzle, Puzzle, PuzzleKind
from crib.table.prompts import Answer, Ask, Prompt, misfit
from crib.tui.canvas import Canvas, Drawing
from crib.tui.cards import INKS, LARGE, MEDIUM, SMALL, CardArtist, Look
from crib.tui.scene import Draft

_NUMBERS_A_ROW, _NUMBER_WIDTH = 15, 5


class Solving(Draft):
    """A puzzle, and how far the player has got with it."""

    helped = answered = False
    lit: Cards = ()
    """Once it is answered: the best cards, or those being counted."""
    beat, caption = -1, ""

    def __init__(self, puzzle: Puzzle, title: str) -> None:
        prompt = Prompt(ask=Ask.CLAIM, seat=0)
        if isinstance(puzzle, ChoicePuzzle):
            view, ask = puzzle.view, Ask(puzzle.kind)
            playable = tuple(sorted(view.playable)) if ask is Ask.PLAY else ()
            prompt = Prompt(ask=ask, seat=view.seat, playable=playable, misfit=misfit(view))
        super().__init__(prompt, puzzle.hand, puzzle.hand)
        self.puzzle, self.title = puzzle, title
        if isinstance(puzzle, ChoicePuzzle):
            self.to_toss = puzzle.view.rules.tossed

    def press(self, key: str) -> Answer | None:
        if key.isdigit() and int(self.typed + key) > MOST_POINTS:
            self.typed = ""  # It begins another number.
        return super().press(key)


class PuzzleFelt(Drawing):
    COMPONENT_CLASSES: ClassVar[set[str]] = INKS
    solving: Solving | None = None

    def paint(self, canvas: Canvas) -> None:
        if not (solving := self.solving):
            return
        puzzle = solving.puzzle
        rows = {PuzzleKind.TOSS: (1, 1), PuzzleKind.PLAY: (2, 2), PuzzleKind.COUNT: (1, 4)}
        card_rows, other_rows = rows[puzzle.kind]
        fitting = (s for s in (LARGE, MEDIUM) if card_rows * s.height + other_rows <= canvas.height)
        size = next(fitting, SMALL)
        artist = CardArtist(canvas, size, outline=self.app.no_color)
        top = max(canvas.height - card_rows * size.height - other_rows, 0) // 2
        if isinstance(puzzle, CountPuzzle):
            _count(canvas, artist, top, solving, puzzle)
            return
        if puzzle.kind is PuzzleKind.PLAY:
            _pile(canvas, artist, top, puzzle)
            top += size.height + 1
        _hand(canvas, artist, top, solving, puzzle)


def _pile(canvas: Canvas, artist: CardArtist, top: int, puzzle: ChoicePuzzle) -> None:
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


def _hand(
    canvas: Canvas, artist: CardArtist, top: int, solving: Solving, puzzle: ChoicePuzzle
) -> None:
    width, height = artist.size
    left = (canvas.width - len(puzzle.hand) * (width + 1)) // 2
    for key, card in enumerate(puzzle.hand, 1):
        x = left + (key - 1) * (width + 1)
        ready = card in solving.marked or (solving.ask is Ask.PLAY and card is solving.pointed)
        lit = card in solving.lit if solving.answered else ready
        fits = puzzle.kind is PuzzleKind.TOSS or card in puzzle.view.playable
        if lit:
            look = Look.LIT
        elif fits:
            look = Look.PLAIN
        else:
            look = Look.DIM
        artist.face(x, top, card, look)
        if solving.answered and lit:
            label = "best"
        elif solving.answered:
            label = "yours" if card in solving.marked else ""
        else:
            label = f"{key} {puzzle.kind}" if lit else str(key)
            if card is solving.pointed:
                label = f"▲{label}"
            canvas.on_click(Region(x, top, width, height + 1), f"screen.press('{key}')")
        canvas.write(x, top + height, label.center(width), "badge" if lit else "strong")


def _count(
    canvas: Canvas, artist: CardArtist, top: int, solving: Solving, puzzle: CountPuzzle
) -> None:
    width, height = artist.size
    left = (canvas.width - 5 * width - 4) // 2
    canvas.write(left, top, "Starter".center(width), "label")
    canvas.write(left + width + 5, top, "Crib" if puzzle.crib else "Hand", "label")
    for at, card in enumerate((puzzle.starter, *puzzle.hand)):
        look = Look.LIT if card in solving.lit else Look.PLAIN
        gap = 4 if at > 0 else 0
        artist.face(left + at * width + gap, top + 1, card, look)
    y = top + height + 2
    if solving.answered:
        canvas.write(0, y, solving.caption.center(canvas.width), "strong")
        return
    left = (canvas.width - _NUMBERS_A_ROW * _NUMBER_WIDTH) // 2
    for points in range(2 * _NUMBERS_A_ROW):
        row, column = divmod(points, _NUMBERS_A_ROW)
        x = left + column * _NUMBER_WIDTH
        chosen = solving.typed != "" and int(solving.typed) == points
        canvas.write(x, y + row, f"[{points:>2}]", "badge" if chosen else "label")
        canvas.on_click(Region(x, y + row, _NUMBER_WIDTH, 1), f"screen.claim({points})")
