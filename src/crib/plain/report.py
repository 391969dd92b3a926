"""Any report as lines of text, in an order that a screen reader can follow."""

from collections.abc import Iterator
from textwrap import wrap

from crib.notation.cards import show_cards
from crib.notation.text import printable, to_ascii
from crib.plain.console import WIDTH
from crib.text.report import (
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
    Report,
    Trend,
)

_WIDEST_LABEL = 18
_POINTS_TOLD = 5


def lines(report: Report) -> list[str]:
    """Return a report as wrapped lines of ASCII."""
    found = []
    for block in (Paragraph(report.title), *report.blocks):
        if isinstance(block, Paragraph) and block.tone == "verbatim":
            found.append(f"  {printable(block.text)}")
            continue
        if isinstance(block, Heading) or (isinstance(block, Paragraph) and block.tone == "aside"):
            found.append("")
        for lead, text in _rows(block):
            line = to_ascii(lead + text)
            hang = " " * (len(lead) if len(lead) < WIDTH // 2 else 4)
            found += wrap(line, WIDTH, subsequent_indent=hang, break_on_hyphens=False)
    return found


def _rows(block: Block) -> Iterator[tuple[str, str]]:
    """Yield each row of a block as a lead, and the text that wraps clear of it."""
    match block:
        case Heading(text) | Paragraph(text):
            yield "", text
        case Fold(summary):
            yield "", f"{summary}:"
        case Highlights():
            yield from _rows(block.facts)
        case Gauges(gauges):
            yield from _rows(Facts([(gauge.label, gauge.words) for gauge in gauges]))
        case RecentForm(caption, games):
            yield "", caption
            yield "  Oldest first: ", " ".join("W" if game.won else "L" for game in games)
        case Trend(caption):
            told = block.spread_out(_POINTS_TOLD)
            yield "", caption
            yield from _rows(Facts([(point.when, f"{round(point.value, 1):g}") for point in told]))
        case Hands(hands):
            yield from _rows(Facts([(label, show_cards(cards)) for label, cards in hands]))
        case Facts(facts):
            width = min(max((len(label) for label, _ in facts), default=0), _WIDEST_LABEL) + 1
            yield from ((f"  {label + ':':{width}} ", words) for label, words in facts)
        case Links(links):
            for link in links:
                yield f"  {link.report} {link.choice}".rstrip() + ": ", link.words
        case Chart(caption, bars):
            labels = [bar.label for bar in bars]
            yield "", caption
            yield "  ", (", " if any(" " in label for label in labels) else " ").join(labels)
        case Grid(headings, body, figures):
            rows = [headings, *body] if any(headings) else body
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            for row in rows:
                *lead, last = (
                    cell.rjust(width) if at in figures else cell.ljust(width)
                    for at, (cell, width) in enumerate(zip(row, widths, strict=True))
                )
                yield "  ".join(["", *lead, ""]), last
