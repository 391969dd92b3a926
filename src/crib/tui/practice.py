"""Puzzles on the full screen."""

from collections.abc import Awaitable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from crib.core.errors import CribError
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import PlayOn
from crib.features.play_on.start import FromPosition
from crib.features.practice import words
from crib.features.practice.practice import Practice, Solution
from crib.features.practice.puzzles import CountPuzzle, Puzzle, PuzzleKind
from crib.table.prompts import Answer
from crib.table.session import Session
from crib.text.counting import cadence
from crib.tui.cards import with_pips
from crib.tui.puzzle_felt import PuzzleFelt, Solving
from crib.tui.scene import DRAFT_KEYS
from crib.tui.screen import HEADING, Page, SitDown, letter
from crib.tui.threads import in_thread
from crib.tui.why_not import ask_why_not

BEAT_SECONDS = 1.3

_HOW = {
    PuzzleKind.TOSS: "Press 1 to 6 or click, then Enter.",
    PuzzleKind.PLAY: "Press its number or click it.",
    PuzzleKind.COUNT: "Type the number and press Enter, or click it.",
}


class PracticePage(Page):
    AUTO_FOCUS = "#verdict"
    DEFAULT_CSS = """
    PracticePage #situation { height: auto; min-height: 2; padding: 0 1; }
    PracticePage #verdict { height: 6; padding: 0 1; }
    PracticePage #progress { height: auto; min-height: 1; padding: 0 1; color: $text-muted; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"press({key!r})") for key in DRAFT_KEYS),
        letter("h", "hint"),
        letter("s", "next"),
        letter("p", "play_on"),
    ]

    def __init__(self, session: Session, practice: Practice, puzzles: Iterator[Puzzle]) -> None:
        super().__init__("Practice")
        self._session, self._practice, self._puzzles = session, practice, puzzles
        self._marks: list[bool] = []
        self._busy = False
        self._felt, self._situation, self._said = PuzzleFelt(), Static(id="situation"), Static()
        self._progress = Static(id="progress", markup=False)

    @property
    def solving(self) -> Solving | None:
        return None if self._busy else self._felt.solving

    def body(self) -> ComposeResult:
        yield self._situation
        yield self._felt
        with VerticalScroll(id="verdict"):
            yield self._said
        yield self._progress

    def on_mount(self) -> None:
        self._counting = self.set_interval(BEAT_SECONDS, partial(self._count_on, 1), pause=True)
        self.action_next()

    def _draw(self, lines: Sequence[str] = ()) -> None:
        solving = self._felt.solving
        title, situation, prompt = "Practice", [], ""
        keys = [("escape", "Back"), ("q", "Quit")]
        if solving:
            puzzle = solving.puzzle
            title, situation = f"Practice: {solving.title.lower()}", words.situation(puzzle)
            if puzzle.position:
                keys = [("p", "Play on from here"), *keys]
            if solving.answered:
                if isinstance(puzzle, CountPuzzle):
                    keys = [("left", "Count back"), ("right", "Count on"), *keys]
                else:
                    keys = [("h", "Why not…?"), *keys]
                keys = [("enter", "Next puzzle"), *keys]
            else:
                prompt = f"{words.question(puzzle)} {solving.typed or _HOW[puzzle.kind]}"
                keys = [("enter", "Answer"), ("h", "Hint"), ("s", "Skip"), *keys]
        score = words.score_line(sum(self._marks), len(self._marks)) if self._marks else ""
        self.heading.update(Content(f"{title:<48}{score:>30}"))
        self._situation.update(Content(with_pips("\n".join(situation))))
        heading, *rest = map(with_pips, [prompt, *lines] if prompt else lines or [""])
        self._said.update(Content("\n").join([Content.styled(heading, HEADING), *rest]))
        self.key_bar.show(keys)
        self._felt.redraw()

    def action_play_on(self) -> None:
        if (solving := self.solving) and (position := solving.puzzle.position):
            self.post_message(SitDown(self._session, PlayOn(Choices(), FromPosition(position))))

    def _think(self, job: Awaitable[Sequence[str]]) -> None:
        """Take no keys until something slow is done. Then show its lines, or why it failed."""

        async def finish() -> None:
            try:
                lines = await job
                puzzle = self._felt.solving.puzzle if self._felt.solving else None
                self._progress.update(await in_thread(self._practice.progress_line, puzzle))
                self._draw(lines)
            except CribError as error:
                self._draw([error.sentence])
            self._busy = False
            self.guard.changed()

        self._busy = True
        self.run_worker(finish())

    def action_next(self) -> None:
        if not self._busy:
            self._counting.pause()
            self._felt.solving = None
            self._draw(["Finding a puzzle…"])
            self._think(self._fetch())

    async def _fetch(self) -> Sequence[str]:
        if not (puzzle := await in_thread(lambda: next(self._puzzles, None))):
            return ["That was the last puzzle. Your progress is saved."]
        self._felt.solving = Solving(puzzle, self._practice.title(puzzle))
        habit = self._practice.drilled(puzzle)
        return [words.drill_heading(habit)] if habit else []

    def action_press(self, key: str) -> None:
        if not (solving := self.solving):
            if key == "enter" and not self._busy:
                self.dismiss()
        elif solving.answered:
            if key == "enter":
                self.action_next()
            elif key in ("left", "right"):
                self._counting.pause()
                self._count_on(1 if key == "right" else -1)
        elif not (answer := solving.press(key)):
            self._draw(solving.advice.splitlines())
        elif answer.cards or solving.typed:
            self._think(self._mark(solving, answer.cards or solving.total))

    def action_claim(self, points: int) -> None:
        if (solving := self.solving) and not solving.answered:
            self._think(self._mark(solving, points))

    def action_hint(self) -> None:
        if (solving := self.solving) and not solving.answered:
            self._think(self._hint(solving))
        elif solving and not isinstance(solving.puzzle, CountPuzzle):
            self._busy = True
            self.run_worker(self._why_not(solving.puzzle))

    async def _why_not(self, puzzle: Puzzle) -> None:
        try:
            others = await in_thread(self._practice.other_answers, puzzle)
            await ask_why_not(self.app, others, "Back to the puzzle")
        except CribError as error:
            self._draw([error.sentence])
        self._busy = False

    async def _hint(self, solving: Solving) -> Sequence[str]:
        best, lines = await in_thread(self._practice.hint, solving.puzzle)
        solving.helped, solving.pointed = True, None
        hinted = Answer(points=best) if isinstance(best, int) else Answer(best)
        solving.take(hinted, "\n".join(lines))
        return lines

    async def _mark(self, solving: Solving, answer: Solution) -> Sequence[str]:
        mark = self._practice.answer
        outcome = await in_thread(mark, solving.puzzle, answer, helped=solving.helped)
        solving.answered = True
        self._marks.append(outcome.right and not solving.helped)
        if isinstance(answer, int) or isinstance(outcome.best, int):
            self._count_on(1)
            self._counting.reset()
        else:
            solving.marked, solving.lit = answer, outcome.best
        return outcome.lines

    def _count_on(self, step: int) -> None:
        """Light the next combination of a hand that is being counted aloud."""
        solving = self._felt.solving
        if (
            solving
            and isinstance(solving.puzzle, CountPuzzle)
            and (beats := cadence(solving.puzzle.items))
        ):
            solving.beat = min(max(solving.beat + step, 0), len(beats) - 1)
            solving.caption, solving.lit, _ = beats[solving.beat]
            self._felt.redraw()
