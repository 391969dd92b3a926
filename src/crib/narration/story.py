"""What a review is made of: plain words and figures, which any front end can draw.

A card is named as it was recorded: `10H`, or `10` without its suit, or `?` if nobody saw it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from crib.coach.grades import Grade
from crib.narration.luck import Part, split_lines


class Holder(NamedTuple):
    name: str
    held: Sequence[str]
    tossed: Sequence[str]


class Spread(NamedTuple):
    """Every card, face up. The player's come first."""

    holders: Sequence[Holder]
    starter: str | None
    pile: Sequence[str]
    total: int

    def lines(self) -> list[str]:
        width = max(len("Starter"), *(len(holder.name) for holder in self.holders)) + 2
        rows = []
        for name, held, tossed in self.holders:
            row = " ".join(held)
            row = f"{row or 'no cards':<16} tossed {' '.join(tossed)}" if tossed else row
            rows.append(f"{name + ':':<{width}}{row}")
        if self.starter:
            count = f"count {self.total}: {' '.join(self.pile)}" if self.pile else ""
            rows.append(f"{'Starter:':<{width}}{self.starter:<16} {count}".rstrip())
        return rows


class Alternative(NamedTuple):
    cards: Sequence[str]
    win: float | None
    points: float
    chosen: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    deal: int
    heading: str
    chance: float
    """The player's chance of winning."""
    spread: Spread | None = None
    lines: Sequence[str] = ()
    """What happened."""
    mine: bool = False
    """Whether this is one of the player's own tosses or plays."""
    grade: Grade | None = None
    judgement: str = ""
    reason: str = ""
    alternatives: Sequence[Alternative] = ()
    """The best few choices and the one made."""
    position: str = ""

    @property
    def table(self) -> list[str]:
        return self.spread.lines() if self.spread else []

    @property
    def columns(self) -> tuple[str, str, str]:
        """The headings of the alternatives."""
        kind = "Toss" if self.grade and len(self.grade.chosen.cards) > 1 else "Play"
        return kind, "You win" if self.mine else "They win", "Points"

    @property
    def options(self) -> list[str]:
        """The alternatives as rows of text, under a line of headings."""
        rows = [
            f"  {' '.join(cards):<8}{win:>9.1%}{points:>+z8.1f}{'  chosen' * chosen}"
            for cards, win, points, chosen in self.alternatives
        ]
        return rows and ["  {:<8}{:>9}{:>8}".format(*self.columns), *rows]

    @property
    def percent(self) -> str:
        """Only a game that is certain rounds to 0% or 100%."""
        return f"{min(max(self.chance, 0.01), 0.99) if 0 < self.chance < 1 else self.chance:.0%}"

    @property
    def is_own_mistake(self) -> bool:
        return self.mine and self.grade is not None and self.grade.is_mistake


class Summary(NamedTuple):
    """Luck and skill."""

    verdict: str
    parts: list[Part]
    notes: list[str]

    def lines(self) -> list[str]:
        heading = "What moved your chance of winning:"
        return [self.verdict, "", heading, *split_lines(self.parts), *self.notes]


@dataclass(frozen=True, slots=True)
class Story:
    """A review. Its first step is the summary, with luck and skill."""

    title: str
    steps: Sequence[Step]
    summary: Summary
    json: dict[str, Any]

    def next_mistake(self, at: int) -> int | None:
        """The player's next mistake or blunder, going round to the first."""
        ahead = [*range(at + 1, len(self.steps)), *range(at + 1)]
        return next((step for step in ahead if self.steps[step].is_own_mistake), None)

    def start_of(self, deal: int) -> int | None:
        return next((at for at, step in enumerate(self.steps) if step.deal == deal), None)
