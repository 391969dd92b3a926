"""What a review is made of: plain words and figures, which any front end can draw.

A card is named as it was recorded: `10H`, or `10` without its suit, or `?` if nobody saw it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from crib.engine.options import TossOption
from crib.features.advice.grades import Grade, Verdict
from crib.features.review.choices import NoChoiceError, ToldChoice
from crib.features.review.luck_words import Part
from crib.features.review.third_person import about
from crib.text.report import Bar, Block, Grid, Heading, Paragraph

NO_MISTAKES = "You made no mistakes."
OPTIONS_SHOWN = 4
BAR = 12
"""Characters to each side of the line, where a bar is drawn as text."""


class Holder(NamedTuple):
    name: str
    held: Sequence[str]
    tossed: Sequence[str]


class Spread(NamedTuple):
    """Every card, face up. The player's come first, and the others follow to the left."""

    holders: Sequence[Holder]
    starter: str | None
    pile: Sequence[str]
    total: int
    chooser: int | None = None
    """Which of the holders has a choice to make."""

    @property
    def grid(self) -> Grid:
        rows = []
        for name, held, tossed in self.holders:
            toss = f"tossed {' '.join(tossed)}" if tossed else ""
            rows.append((f"{name}:", " ".join(held) or "no cards", toss))
        if self.starter:
            rows.append(("Starter:", self.starter, self._count))
        return Grid(("", "", ""), rows)

    @property
    def as_seen(self) -> Grid:
        """The player's own hand, and the cards that were face up."""
        rows = [("Hand:", " ".join(self.holders[0].held), "")]
        if self.starter:
            rows.append(("Starter:", self.starter, self._count))
        return Grid(("", "", ""), rows)

    @property
    def _count(self) -> str:
        return f"count {self.total}: {' '.join(self.pile)}" if self.pile else ""


class Alternative(NamedTuple):
    cards: Sequence[str]
    win: float | None
    points: float
    chosen: bool
    skunks: float | None = None
    """The chance of giving one, less that of taking one, where that is graded."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    deal: int
    heading: str
    chance: float
    """The player's chance of winning."""
    number: int = 0
    """Of its move, counted from 0."""
    plays_on: bool = False
    """Whether the game can be played on from here."""
    spread: Spread | None = None
    lines: Sequence[str] = ()
    """What happened, in sentences."""
    choice: ToldChoice | None = None
    """If this is a toss or a play that was graded."""
    ours: bool = False
    """Whether the choice is the player's or their partner's."""
    alternatives: Sequence[Alternative] = ()
    """The moves that could have been made, best first."""
    named: str = ""
    """The player, if the reader is somebody else."""

    @property
    def move(self) -> int | None:
        """For `FromMove`, if the game can be played on from here."""
        return self.number if self.plays_on else None

    @property
    def mine(self) -> bool:
        """Whether this is one of the player's own tosses or plays."""
        return self.choice is not None and self.choice.mine

    @property
    def grade(self) -> Grade | None:
        return self.choice.grade if self.choice else None

    @property
    def judgement(self) -> str:
        return self.choice.judgement if self.choice else ""

    @property
    def reason(self) -> str:
        """Its sentence. The engine is asked when this is first read."""
        return self.choice.for_the_reader(self.choice.reason) if self.choice else ""

    @property
    def position(self) -> str:
        """Its ID, as whoever chose could see it."""
        return (self.choice.position or "") if self.choice else ""

    def why_not(self, typed: str) -> str:
        """Say why the best move here beats the cards typed."""
        if self.choice is None:
            raise NoChoiceError
        return self.choice.for_the_reader(self.choice.why_not(typed))

    @property
    def headline(self) -> str:
        return f"{self.heading} {about(self.named, 'Your chance')}: {self.percent}."

    @property
    def kind(self) -> str:
        return "Toss" if self.grade and isinstance(self.grade.chosen, TossOption) else "Play"

    @property
    def made(self) -> Sequence[str]:
        """The cards that were chosen, if this was a choice."""
        return next((each.cards for each in self.alternatives if each.chosen), ())

    @property
    def best(self) -> Sequence[str]:
        """The cards of the best move, if this was a choice that mattered."""
        if not (self.alternatives and self.grade and self.grade.is_decision):
            return ()
        return self.made if self.grade.verdict is Verdict.BEST else self.alternatives[0].cards

    @property
    def columns(self) -> tuple[str, ...]:
        """The headings of the alternatives."""
        wins = about(self.named, "You win") if self.ours else "They win"
        if self.alternatives and self.alternatives[0].skunks is not None:
            return self.kind, wins, "Net skunks", "Points"
        return self.kind, wins, "Points"

    @property
    def options(self) -> Grid | None:
        """The best few alternatives and the one chosen, under their headings."""
        shown = list(self.alternatives[:OPTIONS_SHOWN])
        if lower := [each for each in self.alternatives[OPTIONS_SHOWN:] if each.chosen]:
            shown[-1] = lower[0]
        rows = [
            (
                " ".join(cards),
                "?" if win is None else f"{win:.1%}",
                *([] if skunks is None else [f"{skunks:+z.1%}"]),
                f"{points:+z.1f}",
                "chosen" if chosen else "",
            )
            for cards, win, points, chosen, skunks in shown
        ]
        if not rows:
            return None
        return Grid((*self.columns, ""), rows, figures=range(1, len(self.columns)))

    @property
    def blocks(self) -> list[Block]:
        """All that goes under the heading."""
        blocks: list[Block] = [self.spread.grid] if self.spread else []
        blocks += [Paragraph(text) for text in (*self.lines, self.judgement, self.reason) if text]
        if options := self.options:
            blocks.append(options)
            if self.position:
                blocks.append(Paragraph(play_on_words(self.position)))
        return blocks

    @property
    def percent(self) -> str:
        """The chance, in words. Only a game that is certain rounds to 0% or 100%."""
        return f"{min(max(self.chance, 0.01), 0.99) if 0 < self.chance < 1 else self.chance:.0%}"

    @property
    def is_own_mistake(self) -> bool:
        return self.mine and self.grade is not None and self.grade.is_mistake


class Mistake(NamedTuple):
    step: int
    words: str


class Moment(NamedTuple):
    step: int
    title: str
    """Such as "A blunder" or "A good move"."""
    words: str
    """What the player did, beside the other move."""
    reason: str


class Moments(NamedTuple):
    """What a review opens on."""

    heading: str
    remark: str
    """A kind word, if there were few errors."""
    chosen: Sequence[Moment]


class LuckAndSkill(NamedTuple):
    verdict: str
    bars: list[Bar]
    """The verdict as a picture: from -1, against the player, to 1."""
    parts: list[Part]
    shares: list[Part]
    """What is shown of the parts: above zero for the player, and below zero against."""
    notes: list[str]
    graded_against: str
    named: str = ""

    @property
    def blocks(self) -> list[Block]:
        """The line and the picture."""
        rows = [(label, _bar_as_text(value), words) for label, value, words in self.bars]
        notes = [Paragraph(note, "aside") for note in self.notes]
        return [Heading("Luck and skill"), Paragraph(self.verdict), Grid(("",) * 3, rows), *notes]

    @property
    def figures(self) -> list[Block]:
        rows = [
            (label, f"{abs(share)}%", _for_or_against(share), note)
            for label, share, note in self.shares
        ]
        return [
            Heading(about(self.named, "Shares of all that moved your chance, for you or against:")),
            Grid(("",) * 4, rows, figures=(1,)),
            Paragraph(self.graded_against, "aside"),
        ]


@dataclass(frozen=True, slots=True)
class Story:
    """A review. Its first step has the result for a heading, and stands for the `opening`."""

    game: int
    player: str
    """Whose side it is told from."""
    players: Sequence[str]
    """The people who can review it."""
    title: str
    steps: Sequence[Step]
    moments: Moments
    summary: LuckAndSkill
    as_json: Callable[[], dict[str, Any]]
    named: str = ""
    """The player, if the reader is somebody else."""

    @property
    def opening(self) -> list[Block]:
        """The result, the moments that mattered, and luck and skill."""
        heading, remark, moments = self.moments
        blocks: list[Block] = [Paragraph(f"{self.steps[0].heading} {remark}".strip())]
        if moments:
            blocks.append(Paragraph(f"{heading}:"))
        for place, (at, title, words, reason) in enumerate(moments, 1):
            step = self.steps[at]
            blocks.append(Heading(f"{place}. {title}. {step.heading}"))
            blocks += [step.spread.as_seen] if step.spread else []
            blocks.append(Paragraph(f"{words} {reason}"))
        return [*blocks, *self.summary.blocks]

    @property
    def figures(self) -> list[Block]:
        """What lies behind the opening: the shares of luck and skill, and every mistake."""
        return [*self.summary.figures, *self._mistake_blocks()]

    @property
    def numbered(self) -> list[int]:
        """The steps of the moments, and then of any further mistakes, worst first."""
        listed = [each.step for each in self.moments.chosen] + [each.step for each in self.mistakes]
        return list(dict.fromkeys(listed))

    def say(self, words: str) -> str:
        """Return words for the player, as this reader should have them."""
        return about(self.named, words)

    @property
    def mistakes(self) -> list[Mistake]:
        """The player's mistakes and blunders, the costliest first."""
        found = []
        for at, step in enumerate(self.steps):
            if step.is_own_mistake and (grade := step.grade):
                ours, best = " ".join(step.made), " ".join(step.best)
                did, cost = f"{step.kind.lower()}ed", grade.cost
                lost = grade.at_stake.amount(cost).removesuffix(" of win chance")
                words = f"Deal {step.deal}: {did} {ours}, not {best}. A {grade.verdict}, {lost}."
                found.append((-cost, Mistake(at, words)))
        return [mistake for _, mistake in sorted(found)]

    def _mistake_blocks(self) -> list[Block]:
        rows = [(f"{place}.", each.words) for place, each in enumerate(self.mistakes, 1)]
        if not rows:
            return []
        return [
            Heading(self.say("Your mistakes, worst first:")),
            Grid(("", ""), rows, figures=(0,)),
        ]

    def worst_after(self, at: int) -> int | None:
        """Return the worst mistake or, from a mistake, the next worst, going round."""
        steps = [mistake.step for mistake in self.mistakes]
        later = steps[steps.index(at) + 1 :] if at in steps else []
        return next(iter(later + steps), None)

    def next_mistake(self, at: int) -> int | None:
        """Return the player's next mistake or blunder, going round to the first."""
        ahead = [*range(at + 1, len(self.steps)), *range(at + 1)]
        return next((step for step in ahead if self.steps[step].is_own_mistake), None)

    def start_of(self, deal: int) -> int | None:
        return next((at for at, step in enumerate(self.steps) if step.deal == deal), None)


def _bar_as_text(value: float) -> str:
    against, favour = (round(BAR * max(sign * value, 0)) for sign in (-1, 1))
    return f"{'#' * against:.>{BAR}}|{'#' * favour:.<{BAR}}"


def _for_or_against(share: int) -> str:
    if share == 0:
        return ""
    return "for" if share > 0 else "against"


def play_on_words(position: str) -> str:
    return f"To play on from here: crib play --from {position}"
