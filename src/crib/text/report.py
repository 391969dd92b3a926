"""A report: typed blocks that any front end can draw. The text in them is never wrapped."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from crib.core.cards import Cards
from crib.text.ticks import Tick


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Fold:
    """What most readers can do without: the blocks after it, up to the next heading or fold.

    Links, highlights and a lead end it too. The page hides its blocks until the summary is tapped,
    and a terminal shows them under it.
    """

    summary: str


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str
    tone: Literal["plain", "lead", "aside", "verbatim"] = "plain"
    """`verbatim` is for copying, as a code is: it takes no suit signs and no line breaks."""


class Highlight(NamedTuple):
    figure: str
    label: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class Highlights:
    """Two to four large figures."""

    rows: Sequence[Highlight]

    @property
    def facts(self) -> "Facts":
        """The same, for where nothing can be large."""
        return Facts(
            [(label, f"{figure} ({note})" if note else figure) for figure, label, note in self.rows]
        )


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
    ticks: Sequence[Tick] = ()
    """From `round_ticks`, in the unit of the bars. With none, each bar lies under its words."""


class WinOrLoss(NamedTuple):
    won: bool
    words: str


@dataclass(frozen=True, slots=True)
class RecentForm:
    caption: str
    games: Sequence[WinOrLoss]
    """Oldest first."""


class Point(NamedTuple):
    time: float
    value: float
    when: str
    """The time in words."""


@dataclass(frozen=True, slots=True)
class Trend:
    """A line over time."""

    caption: str
    points: Sequence[Point]
    """At least two, oldest first."""
    ticks: Sequence[Tick]
    """Lowest first. They take in every point."""

    def spread_out(self, most: int) -> list[Point]:
        """Return at most so many points, spread evenly, with the ends, the top and the bottom."""
        last, values = len(self.points) - 1, [point.value for point in self.points]
        places = {round(last * step / (most - 1)) for step in range(most)}
        needed = {0, last, values.index(max(values)), values.index(min(values))}
        for peak in sorted(needed - places):
            if spare := [(abs(at - peak), at) for at in places - needed]:
                places.remove(min(spare)[1])
                places.add(peak)
        return [self.points[at] for at in sorted(places)]


class Gauge(NamedTuple):
    label: str
    place: float | None
    """From -1 to 1 is the usual range. None if it cannot be judged."""
    words: str


@dataclass(frozen=True, slots=True)
class Gauges:
    """Figures, each beside its usual range."""

    rows: Sequence[Gauge]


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


Block = (
    Heading
    | Fold
    | Paragraph
    | Highlights
    | Facts
    | Grid
    | Hands
    | Chart
    | RecentForm
    | Trend
    | Gauges
    | Links
)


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
