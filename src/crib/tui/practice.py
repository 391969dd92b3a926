"""Puzzles on the full screen."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from crib.coach.puzzles import Choice, Count, Kind, Puzzle
from crib.core.cards import Card, without
from crib.core.errors import CribError
from crib.live.practice import Answer, Practice
from crib.live.session import Session
from crib.narration import practice as words
from crib.narration.counting import cadence
from crib.tui.app import CribApp
from crib.tui.cards import with_pips
from crib.tui.frame import Page, letter
from crib.tui.puzzle_felt import Attempt, PuzzleFelt
from crib.tui.threads import in_thread

BEAT_SECONDS = 1.3

_HOW = {
    Kind.TOSS: "Press 1 to 6 or click, then Enter.",
    Kind.PLAY: "Press its number or click it.",
    Kind.COUNT: "Type the number and press Enter, or click it.",
}


class PracticePage(Page):
    AUTO_FOCUS = "#verdict"
    DEFAULT_CSS = """
    PracticePage #situation { height: auto; min-height: 2; padding: 0 1; }
    PracticePage #cards { height: 1fr; }
    PracticePage #verdict { height: 7; padding: 0 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(digit), f"digit({digit})") for digit in range(10)),
        Binding("left", "point(-1)", priority=True),
        Binding("right", "point(1)", priority=True),
        Binding("space", "pick_pointed"),
        Binding("backspace", "rub_out"),
        Binding("enter", "confirm"),
        letter("h", "hint"),
        letter("s", "next"),
    ]

    def __init__(self, practice: Practice, puzzles: Iterator[Puzzle]) -> None:
        super().__init__()
        self._practice, self._puzzles = practice, puzzles
        self._marks: list[bool] = []
        self._busy = False
        self._felt = PuzzleFelt()
        self._title, self._situation = Static(classes="title"), Static(id="situation")
        self._said = Static()

    @property
    def attempt(self) -> Attempt | None:
        return None if self._busy else self._felt.attempt

    def body(self) -> ComposeResult:
        yield self._title
        yield self._situation
        with Vertical(id="cards"):
            yield self._felt
        with VerticalScroll(id="verdict"):
            yield self._said

    def on_mount(self) -> None:
        self._practice.notify = self.announce
        self._counting = self.set_interval(BEAT_SECONDS, partial(self._count_on, 1), pause=True)
        self.action_next()

    def _draw(self, lines: Sequence[str] = ()) -> None:
        attempt = self._felt.attempt
        title, situation, prompt = "Practice", [], ""
        keys = [("escape", "Back"), ("q", "Quit")]
        if attempt:
            puzzle = attempt.puzzle
            title, situation = f"Practice: {attempt.title.lower()}", words.situation(puzzle)
            if attempt.answered:
                again = [("left", "Count back"), ("right", "Count on")]
                keys = [("enter", "Next puzzle"), *again * isinstance(puzzle, Count), *keys]
            else:
                prompt = f"{words.question(puzzle)} {attempt.typed or _HOW[puzzle.kind]}"
                keys = [("enter", "Answer"), ("h", "Hint"), ("s", "Skip"), *keys]
        score = words.score_line(sum(self._marks), len(self._marks)) if self._marks else ""
        self._title.update(Content(f"{title:<48}{score:>30}"))
        self._situation.update(Content(with_pips("\n".join(situation))))
        heading, *rest = map(with_pips, [prompt, *lines] if prompt else lines or [""])
        self._said.update(Content("\n").join([Content.styled(heading, "bold $accent"), *rest]))
        self.key_bar.keys = keys
        self.key_bar.redraw()
        self._felt.redraw()

    def action_next(self) -> None:
        if not self._busy:
            self._busy = True
            self._counting.pause()
            self._felt.attempt = None
            self._draw(["Finding a puzzle…"])
            self._fetch()

    @work
    async def _fetch(self) -> None:
        try:
            puzzle = await in_thread(lambda: next(self._puzzles, None))
            self._felt.attempt = Attempt(puzzle, self._practice.title(puzzle)) if puzzle else None
        except CribError as error:
            self._draw([error.sentence])
        else:
            self._draw([] if puzzle else ["That was the last puzzle. Your progress is saved."])
        self._busy = False

    def action_digit(self, digit: int) -> None:
        if not (attempt := self.attempt) or attempt.answered:
            return
        if isinstance(attempt.puzzle, Count):
            longer = int(f"{attempt.typed}{digit}")
            attempt.typed = str(longer if longer <= words.BEST_HAND else digit)
            self._draw()
        elif 1 <= digit <= len(attempt.puzzle.hand):
            self._pick(attempt, attempt.puzzle.hand[digit - 1])

    def action_rub_out(self) -> None:
        if (attempt := self.attempt) and not attempt.answered:
            attempt.typed, attempt.marked = attempt.typed[:-1], attempt.marked[:-1]
            self._draw()

    def action_claim(self, points: int) -> None:
        if (attempt := self.attempt) and not attempt.answered:
            self._submit(attempt, points)

    def action_point(self, step: int) -> None:
        if not (attempt := self.attempt):
            return
        if attempt.answered:
            self._counting.pause()
            self._count_on(step)
        elif isinstance(attempt.puzzle, Choice):
            hand = attempt.puzzle.hand
            at = hand.index(attempt.pointed) + step if attempt.pointed else min(step, 0)
            attempt.pointed = hand[at % len(hand)]
            self._draw()

    def action_pick_pointed(self) -> None:
        if (attempt := self.attempt) and attempt.pointed and not attempt.answered:
            self._pick(attempt, attempt.pointed)

    def action_confirm(self) -> None:
        if not (attempt := self.attempt):
            if not self._busy:
                self.dismiss()
        elif attempt.answered:
            self.action_next()
        elif attempt.typed:
            self._submit(attempt, int(attempt.typed))
        elif attempt.pointed and (attempt.puzzle.kind is Kind.PLAY or len(attempt.marked) < 2):
            self.action_pick_pointed()
        elif attempt.marked:
            self._submit(attempt, attempt.marked)

    @work
    async def action_hint(self) -> None:
        if not (attempt := self.attempt) or attempt.answered:
            return
        self._busy = True
        try:
            best, lines = await in_thread(partial(self._practice.hint, attempt.puzzle))
        except CribError as error:
            lines = [error.sentence]
        else:
            attempt.helped, attempt.pointed = True, None
            if isinstance(best, int):
                attempt.typed = str(best)
            else:
                attempt.marked = best
        self._busy = False
        self._draw(lines)

    def _pick(self, attempt: Attempt, card: Card) -> None:
        if attempt.puzzle.kind is Kind.PLAY:
            self._submit(attempt, (card,))
        elif card in attempt.marked:
            attempt.marked = without(attempt.marked, (card,))
            self._draw()
        elif len(attempt.marked) < 2:
            attempt.marked += (card,)
            self._draw()
        else:
            self._draw(["The crib takes only two of your cards: unmark one first."])

    def _submit(self, attempt: Attempt, answer: Answer) -> None:
        self._busy = True
        self._mark(attempt, answer)

    @work
    async def _mark(self, attempt: Attempt, answer: Answer) -> None:
        mark = partial(self._practice.answer, attempt.puzzle, answer, helped=attempt.helped)
        try:
            outcome = await in_thread(mark)
        except CribError as error:
            self._draw([error.sentence])
        else:
            attempt.answered = True
            self._marks.append(outcome.right and not attempt.helped)
            if isinstance(answer, int) or isinstance(outcome.best, int):
                self._count_on(1)
                self._counting.reset()
            else:
                attempt.marked, attempt.lit = answer, outcome.best
            self._draw(outcome.lines)
        self._busy = False

    def _count_on(self, step: int) -> None:
        """Light the next combination of a hand that is being counted aloud."""
        attempt = self._felt.attempt
        if (
            attempt
            and isinstance(attempt.puzzle, Count)
            and (beats := cadence(attempt.puzzle.items))
        ):
            attempt.beat = min(max(attempt.beat + step, 0), len(beats) - 1)
            attempt.caption, attempt.lit, _ = beats[attempt.beat]
            self._felt.redraw()


class PracticeApp(CribApp):
    """`crib practice`: the same screen, with no game behind it."""

    def __init__(self, session: Session, practice: Practice, puzzles: Iterator[Puzzle]) -> None:
        super().__init__(session)
        self._page = PracticePage(practice, puzzles)

    def begin(self) -> None:
        self.push_screen(self._page, lambda _: self.exit())
