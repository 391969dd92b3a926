"""The graph of win chance through a game."""

from collections.abc import Sequence
from typing import ClassVar

from textual.geometry import Region

from crib.features.review.story import Step
from crib.tui.canvas import Canvas, Drawing

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARGIN = 6


class Graph(Drawing):
    """Bars over a ruler that shows deals, the player's mistakes and the step in hand."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {"ahead", "behind", "here", "axis", "mistake"}
    DEFAULT_CSS = """
    Graph {
        height: 25%;
        min-height: 6;
        max-height: 12;
        background: $surface;
        & > .ahead { color: $felt-faint; }
        & > .behind { color: $theirs 55%; }
        & > .here { color: $accent; text-style: bold; }
        & > .axis { color: $foreground 70%; }
        & > .mistake { color: $error; text-style: bold; }
    }
    """
    steps: Sequence[Step] = ()
    at = 0
    """The step in hand."""

    def paint(self, canvas: Canvas) -> None:
        steps, rows, columns = self.steps, canvas.height - 1, canvas.width - _MARGIN - 1
        if not steps or columns < 1:
            return
        even = steps[0].chance
        level = int(rows * (1 - even))
        for y, label in ((0, "Win"), (level, "Even"), (rows - 1, "Lose"), (rows, "Deal")):
            canvas.write(0, y, f"{label:>5}", "axis")
        canvas.write(_MARGIN, level, "┄" * columns, "axis")

        def column_of(at: int) -> int:
            return _MARGIN + -(-at * (columns - 1) // (len(steps) - 1))

        shown = {_MARGIN + c: c * (len(steps) - 1) // max(columns - 1, 1) for c in range(columns)}
        # Where steps share a column, a click should find the mistake among them.
        mistakes = {column_of(at): at for at, step in enumerate(steps) if step.is_own_mistake}
        here = column_of(self.at)
        for x, at in (shown | mistakes | {here: self.at}).items():
            chance = steps[at].chance
            if x == here:
                ink = "here"
            elif chance >= even:
                ink = "ahead"
            else:
                ink = "behind"
            for row in range(rows):
                if eighths := min(max(max(round(8 * rows * chance), 1) - 8 * row, 0), 8):
                    canvas.write(x, rows - 1 - row, _EIGHTHS[eighths], ink)
            canvas.on_click(Region(x, 0, 1, canvas.height), f"screen.go({at})")
        for at, step in enumerate(steps[1:], 1):
            if step.deal != steps[at - 1].deal:
                canvas.write(column_of(at), rows, str(step.deal), "axis")
        for x in mistakes:
            canvas.write(x, rows, "×", "mistake")
        canvas.write(here, rows, "▲", "here")
