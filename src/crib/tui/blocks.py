"""A report's blocks as styled lines, wrapped to a width."""

from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from textual.content import Content

from crib.notation.cards import show_cards
from crib.notation.text import printable
from crib.text.report import (
    Bar,
    Block,
    Chart,
    Facts,
    Fold,
    Gauges,
    Grid,
    Hands,
    Heading,
    Highlights,
    Links,
    Paragraph,
    RecentForm,
    Trend,
)
from crib.tui.cards import with_pips
from crib.tui.screen import HEADING

_TONES = {"plain": "", "lead": "bold", "aside": "$text-muted"}
_RISING, _HANGING = " ▁▂▃▄▅▆▇█", " ▔▀▀█"
_CHART_ROWS = 2
_TREND_ROWS = 5


def drawn(blocks: Iterable[Block], width: int) -> Content:
    lines: list[Content] = []
    for block in blocks:
        if isinstance(block, Heading) and lines:
            lines.append(Content())
        lines += _lines(block, width)
    return Content("\n").join(lines)


def _lines(block: Block, width: int) -> Iterator[Content]:
    match block:
        case Heading(text):
            yield from _wrapped(text, width, HEADING)
        case Paragraph(text, "verbatim"):
            yield Content.styled(printable(text), "bold")
        case Paragraph(text, tone):
            yield from _wrapped(text, width, _TONES[tone])
        case Fold(summary):
            yield from _wrapped(f"{summary}:", width, _TONES["aside"])
        case Highlights():
            yield from _lines(block.facts, width)
        case Gauges(gauges):
            rows = [(label, _gauge(place), words) for label, place, words in gauges]
            yield from _grid(Grid((), rows), width)
        case RecentForm(caption, games):
            marks = [("W ", "bold $mine") if game.won else ("L ", "$theirs") for game in games]
            yield from _wrapped(caption, width)
            yield Content.assemble("  Oldest first: ", *marks)
        case Trend(caption):
            yield from _wrapped(caption, width)
            yield from _trend(block, width)
        case Hands(hands):
            yield from _lines(Facts([(label, show_cards(cards)) for label, cards in hands]), width)
        case Facts(facts):
            yield from _grid(Grid((), facts), width, first="bold")
        case Links(links):
            yield from _lines(Facts([(str(n), to.words) for n, to in enumerate(links, 1)]), width)
        case Grid():
            yield from _grid(block, width)
        case Chart(caption, bars):
            yield from _wrapped(caption, width)
            yield from _chart(bars, width)


def _wrapped(text: str, width: int, style: str = "") -> list[Content]:
    return Content.styled(with_pips(printable(text)), style).wrap(width) or [Content()]


def _grid(grid: Grid, width: int, first: str = "") -> Iterator[Content]:
    """Yield a grid's lines. The last column wraps, clear of the others if they leave it room."""
    headed = any(grid.headings)
    rows = [grid.headings, *grid.rows] if headed else grid.rows
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for number, row in enumerate(rows):
        cells = []
        for at, (cell, room) in enumerate(zip(row, widths, strict=True)):
            spare = " " * (room - cell_len(cell))
            cells.append(spare + cell if at in grid.figures else cell + spare)
        style = "$text-muted" if headed and not number else ""
        lead = Content.styled(
            with_pips(printable("  ".join(["", *cells[:-1], ""]))), style or first
        )
        if lead.cell_length > width - 8:
            yield lead
            lead = Content("    ")
        for line in _wrapped(cells[-1].rstrip(), width - lead.cell_length, style):
            yield lead + line
            lead = Content(" " * lead.cell_length)


def _gauge(place: float | None) -> str:
    """Return a track that is thick over the usual range, with a mark at the place."""
    track = list("───━━━━━━━───")
    middle = len(track) // 2
    if place is not None:
        track[min(max(middle + round(3 * place), 0), len(track) - 1)] = "●"
    return "".join(track)


def _trend(trend: Trend, width: int) -> Iterator[Content]:
    """Yield a line of dots beside the highest and lowest ticks, over its first and last times."""
    low, high = trend.ticks[0], trend.ticks[-1]
    margin = max(cell_len(low.label), cell_len(high.label))
    room = width - margin - 4
    points = trend.spread_out(room)
    pitch, top = min(room // len(points), 4), _TREND_ROWS - 1
    rows = [round((point.value - low.value) / (high.value - low.value) * top) for point in points]
    for row in reversed(range(_TREND_ROWS)):
        label = {top: high.label, 0: low.label}.get(row, "")
        dots = "".join(("•" if at == row else "").ljust(pitch) for at in rows)
        yield Content.assemble((f"  {label:>{margin}} │", "$text-muted"), (dots, "$mine"))
    first, last = points[0].when, points[-1].when
    times = f"{first}  ".ljust(pitch * len(points) - len(last)) + last
    yield Content.styled(" " * (margin + 4) + times, "$text-muted")


def _chart(bars: Sequence[Bar], width: int) -> Iterator[Content]:
    """Yield upright bars over their labels or, where those would not fit, a row for each."""
    most = max((abs(bar.value) for bar in bars), default=0) or 1
    pitch = max((cell_len(bar.label) for bar in bars), default=0) + 1
    if pitch > 8 or pitch * len(bars) + 2 > width:
        rows = [(b.words, "█" * round(abs(b.value) / most * width / 3) or "▏") for b in bars]
        yield from _grid(Grid((), rows), width)
        return

    def row(level: int, sign: int, shapes: str, style: str) -> Content:
        full = len(shapes) - 1
        steps = [round(sign * bar.value / most * _CHART_ROWS * full + 0.49) for bar in bars]
        cells = (shapes[min(max(step - level * full, 0), full)] * (pitch - 1) for step in steps)
        return Content.styled(f"  {' '.join(cells)}", style)

    above = [row(level, 1, _RISING, "$mine") for level in reversed(range(_CHART_ROWS))]
    labels = Content("  " + "".join(bar.label.ljust(pitch) for bar in bars))
    below = [row(level, -1, _HANGING, "$theirs") for level in range(_CHART_ROWS)]
    yield from (line for line in (*above, labels, *below) if line.plain.strip())
