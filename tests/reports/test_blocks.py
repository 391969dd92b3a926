"""The blocks that are pictures on the page, as the terminals draw them."""

import pytest

from crib.plain.report import lines
from crib.text.report import (
    Fold,
    Gauge,
    Gauges,
    Highlight,
    Highlights,
    Paragraph,
    Point,
    RecentForm,
    Report,
    Trend,
    WinOrLoss,
)
from crib.text.ticks import round_ticks
from crib.tui.blocks import drawn

BLOCKS = [
    Highlights([Highlight("58%", "Won", "7 of 12"), Highlight("3", "Skunks")]),
    RecentForm("Form", [WinOrLoss(True, "Won"), WinOrLoss(False, "Lost")]),
    Gauges([Gauge("You", 2, "9, too high"), Gauge("Bob", None, "too few")]),
    Fold("Details"),
    Paragraph("Between 1 and 2."),
    Trend(
        "Lead",
        [Point(0, 0, "Then"), Point(1, 1, "Later"), Point(2, 2, "Now")],
        round_ticks([2]),
    ),
]


def test_in_plain_text():
    assert lines(Report("Title", BLOCKS))[1:] == [
        "  Won:    58% (7 of 12)",
        "  Skunks: 3",
        "Form",
        "  Oldest first: W L",
        "  You: 9, too high",
        "  Bob: too few",
        "Details:",
        "Between 1 and 2.",
        "Lead",
        "  Then:  0",
        "  Later: 1",
        "  Now:   2",
    ]


def test_on_the_full_screen():
    assert [line.rstrip() for line in drawn(BLOCKS, 40).plain.splitlines()] == [
        "  Won     58% (7 of 12)",
        "  Skunks  3",
        "Form",
        "  Oldest first: W L",
        "  You  ───━━━━━━━──●  9, too high",
        "  Bob  ───━━━━━━━───  too few",
        "Details:",
        "Between 1 and 2.",
        "Lead",
        "  2 │        •",
        "    │",
        "    │    •",
        "    │",
        "  0 │•",
        "     Then     Now",
    ]


@pytest.mark.parametrize(
    ("values", "unit", "least_step", "labels"),
    [
        ([6.75, 2], "%", 0.1, "0% 2% 4% 6% 8%"),
        ([0.31], "%", 0.1, "0% 0.1% 0.2% 0.3% 0.4%"),
        ([31, -21], "", 1, "-40 -20 0 +20 +40"),
        ([-1], "", 1, "-1 0"),
        ([0], "", 1, "0 1"),
        ([7300], "", 1, "0 2,000 4,000 6,000 8,000"),
    ],
)
def test_ticks_are_round_and_take_in_every_value(values, unit, least_step, labels):
    assert [
        tick.label for tick in round_ticks(values, unit, least_step=least_step)
    ] == labels.split()
