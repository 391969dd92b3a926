"""The pegging board."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar

from crib.core.rules import Rules
from crib.tui.canvas import Canvas, Drawing
from crib.tui.scene import Scene

GROUP = 5
FRONT_PEGS, BACK_PEGS = "●■▲", "○□△"
"""By side, going left from the player's."""
PAR_MARK = "◇"
_END = 4
"""Columns at each end of a street, for the start, the bends and the game hole."""


class Streets:
    """Where the holes are. The track runs out along one street and back along the next."""

    def __init__(self, rules: Rules, canvas: Canvas) -> None:
        self.rules, self._height = rules, canvas.height
        self.rows = rules.sides + 1
        """To each street: a lane for each side, and a row for the numbers."""
        self.count = 3 if canvas.height >= 3 * self.rows else 2
        self.holes = GROUP * ceil((rules.target - 1) / self.count / GROUP)
        """In each street."""
        cells = self.holes + self.holes // GROUP - 1
        self.pitch = 2 if 2 * cells + 2 * _END <= canvas.width else 1
        self.left = (canvas.width - (cells - 1) * self.pitch) // 2
        self.right = self.left + (cells - 1) * self.pitch

    def top(self, street: int) -> int:
        """Return a street's upper row.

        The lowest board leaves out the numbers over the first street.
        """
        if self._height < self.rows * self.count:
            return self.rows * street
        return self.rows * street + 1

    def hole(self, score: int) -> tuple[int, int, int]:
        """Return a hole's column, its street's upper row, and the direction of travel there."""
        street, along = divmod(score - 1, self.holes)
        step = (along + along // GROUP) * self.pitch
        if street % 2:
            return self.right - step, self.top(street), -1
        return self.left + step, self.top(street), 1


class Board(Drawing):
    COMPONENT_CLASSES: ClassVar[set[str]] = {"hole", "mark", "skunk", "peg-0", "peg-1", "peg-2"}
    scene: Scene | None = None
    marks_par = False

    def paint(self, canvas: Canvas) -> None:
        if self.scene is None:
            return
        narrator, frame = self.scene.narrator, self.scene.frame
        rules = narrator.rules
        streets = Streets(rules, canvas)
        warning = f"The first to {rules.target} loses" if rules.lowball else ""
        start, row = (canvas.width - len(warning)) // 2, streets.top(1) - 1
        for score in range(1, rules.target):
            x, y, _ = streets.hole(score)
            for lane in range(rules.sides):
                canvas.write(x, y + lane, "·", "hole")
            covered = rules.lowball and y - 1 == row and start - 3 < x < start + len(warning) + 2
            if score % (2 * GROUP) == 0 and streets.top(0) and not covered:
                canvas.write(x - len(str(score)) // 2, y - 1, str(score), "mark")
        canvas.write(start, row, warning, "skunk")
        self._bends(canvas, streets)
        self._skunk_lines(canvas, streets)
        x, y, way = streets.hole(rules.target - 1)
        canvas.write(x + 3 * way - 1, y + 1, str(rules.target), "skunk")
        canvas.write(x + 3 * way - 1, y, "( )", "skunk")
        for side, hole in enumerate(frame.par if self.marks_par else ()):
            if hole > 0:
                x, y, _ = streets.hole(hole)
                canvas.write(x, y + rules.sides - 1 - narrator.colour(side), PAR_MARK, "skunk")
        for side in range(rules.sides):
            pegs = (frame.back_pegs[side], BACK_PEGS), (frame.scores[side], FRONT_PEGS)
            self._pegs(canvas, streets, pegs, who=narrator.colour(side))

    def _bends(self, canvas: Canvas, streets: Streets) -> None:
        for street in range(streets.count - 1):
            x, ends = (streets.left - 3, "╭╰") if street % 2 else (streets.right + 3, "╮╯")
            shape = ("│" * (2 * streets.rows - 3)).join(ends)
            for y, piece in enumerate(shape, streets.top(street)):
                canvas.write(x, y, piece, "mark")
            inside, arrow = (x + 1, "▸") if street % 2 else (x - 1, "◂")
            canvas.write(inside, streets.top(street), "─", "mark")
            canvas.write(inside, y, arrow, "mark")

    def _skunk_lines(self, canvas: Canvas, streets: Streets) -> None:
        for degree, line in enumerate(filter(None, streets.rules.skunk_lines)):
            x, y, way = streets.hole(line)
            x += way * (streets.pitch if line % streets.holes else 1)
            for lane in range(streets.rules.sides):
                canvas.write(x, y + lane, "┊" if degree else "┃", "mark" if degree else "skunk")
            if not degree:
                # At the end of a street, the label keeps clear of the bend.
                left = x - 5 if line % streets.holes else x - 9
                row = y - 1 if y else streets.rules.sides
                canvas.write(left, row, f"{line} skunk".center(11), "skunk")

    def _pegs(
        self, canvas: Canvas, streets: Streets, pegs: Sequence[tuple[int, str]], who: int
    ) -> None:
        target = streets.rules.target
        for waiting, (score, shapes) in enumerate(pegs):
            # The player's lane is the nearer one.
            lane = streets.rules.sides - 1 - who
            if score == 0:
                x, y = streets.left - 3 + waiting, streets.top(0) + lane
            elif score == target:
                x, y, way = streets.hole(target - 1)
                x += 3 * way
            else:
                x, y, _ = streets.hole(score)
                y += lane
            canvas.write(x, y, shapes[who], f"peg-{who}")
