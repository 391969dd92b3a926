"""A report: typed blocks that any front end can draw. The text in them is never wrapped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from crib.core.cards import Cards


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    tone: Literal["plain", "lead", "aside", "verbatim"] = "plain"
    """`verbatim` is for copying, as a code is: it takes no suit signs and no line breaks."""


@dataclass(frozen=True, slots=True)
class Facts:
    rows: Sequence[tuple[str, str]]
    """Each a label and its words."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Rows and columns. The word "table" is kept for the one that cards are played on."""

    headings: Sequence[str]
    """None are drawn if all are empty."""
    rows: Sequence[Sequence[str]]
    figures: Sequence[int] = ()
    """The columns that line up on the right."""


@dataclass(frozen=True, slots=True)
class Hands:
    rows: Sequence[tuple[str, Cards]]
    """Each a label and its cards."""


class Bar(NamedTuple):
    label: str
    """A letter or a figure, which stands for the bar where none can be drawn."""
    value: float
    """Below zero, it hangs from the line."""
    words: str


@dataclass(frozen=True, slots=True)
class Chart:
    caption: str
    bars: Sequence[Bar]


class Link(NamedTuple):
    words: str
    report: str
    """The name of the report that it leads to."""
    choice: str


@dataclass(frozen=True, slots=True)
class Links:
    """Links to other reports.

    A report has one list of them, and at most nine: the full screen opens each by a digit.
    """

    rows: Sequence[Link]


Block = Heading | Paragraph | Facts | Grid | Hands | Chart | Links


class Button(NamedTuple):
    """Something that the reader of a report can have done."""

    name: str
    """One word, which is typed in plain text."""
    label: str
    question: str = ""
    """To ask first, if it destroys something."""


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    blocks: Sequence[Block]
    data: Mapping[str, Any] = field(default_factory=dict)
    """The same for programs, as `--json` prints it."""
    choices: Mapping[str, str] = field(default_factory=dict)
    """The other ways to ask for it, each with a label: a table of the career, a deal of a game."""
    chosen: str = ""
    buttons: Sequence[Button] = ()

    @property
    def links(self) -> list[Link]:
        return [link for block in self.blocks if isinstance(block, Links) for link in block.rows]
