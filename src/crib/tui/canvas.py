"""A grid of characters to draw on, and the widget that shows one."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


def shortened(name: str, width: int) -> str:
    return name if cell_len(name) <= width else f"{set_cell_size(name, width - 1).rstrip()}…"


class Canvas:
    """A grid of characters, each with an ink: a component class, styled in `crib.tcss`."""

    def __init__(self, size: Size) -> None:
        self.width, self.height = size
        self.rows = [[(" ", "")] * self.width for _ in range(self.height)]
        self._targets: list[tuple[Region, str]] = []

    def write(self, x: int, y: int, text: str, ink: str = "") -> None:
        if not 0 <= y < self.height:
            return
        for column, cell in enumerate(_cells(text), x):
            if 0 <= column < self.width:
                self.rows[y][column] = cell, ink

    def centre(self, x: int, y: int, width: int, text: str, ink: str = "") -> None:
        """Fill a width, with the text in its middle."""
        self.write(x, y, " " * width, ink)
        self.write(x + (width - cell_len(text)) // 2, y, text, ink)

    def on_click(self, region: Region, action: str) -> None:
        """Name the action for a click in a region. A later region lies on top."""
        self._targets.append((region, action))

    def action_at(self, x: int, y: int) -> str | None:
        return next((act for region, act in self._targets[::-1] if region.contains(x, y)), None)


def _cells(text: str) -> Sequence[str]:
    """Split text into the cells of the screen.

    A name may have letters two cells wide, or accents that take none.
    """
    if text.isascii():
        return text
    cells: list[str] = []
    for character in text:
        if width := cell_len(character):
            cells += [character, ""][:width]
        elif cells:
            cells[-1] += character
    return cells


class Drawing(Widget):
    """A widget that paints itself on a canvas of its own size."""

    ALLOW_SELECT = False
    _canvas: Canvas | None = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or (self._canvas.width, self._canvas.height) != self.size:
            self._canvas = Canvas(self.size)
            self.paint(self._canvas)
        return self._canvas

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        row = self.canvas.rows[y] if y < self.canvas.height else []
        return Strip(
            Segment(
                "".join(character for character, _ in cells),
                self.get_component_rich_style(ink) if ink else self.rich_style,
            )
            for ink, cells in groupby(row, key=itemgetter(1))
        )

    async def on_click(self, event: events.Click) -> None:
        if action := self.canvas.action_at(event.x, event.y):
            event.stop()
            await self.run_action(action)
