"""The analyser: type any six cards and see their tosses ranked."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from crib.core.errors import CribError
from crib.live.analyser import EXTRAS, OWN_HAND, USAGE, Question, check_table
from crib.live.game import LiveGame
from crib.tui.cards import with_pips
from crib.tui.dialogs import Choose
from crib.tui.frame import Page
from crib.tui.threads import in_thread


class Analyser(Page):
    AUTO_FOCUS = "Input"
    DEFAULT_CSS = "Analyser .reading { padding-top: 0; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(-3)", priority=True),
        Binding("down", "scroll(3)", priority=True),
    ]
    keys = (("enter", "Rank"), ("escape", "Back"), ("up", "Up"), ("down", "Down"))

    def __init__(self, game: LiveGame) -> None:
        super().__init__()
        self._game = game
        self._typed = Input(placeholder="Six cards")
        self._text = Static(f"{USAGE}\n\n{EXTRAS}", markup=False)

    def body(self) -> ComposeResult:
        yield Static("Try a hand: which two cards should go to the crib?", classes="title")
        yield self._typed
        with VerticalScroll(classes="reading", can_focus=False):
            yield self._text

    def on_mount(self) -> None:
        try:
            check_table(self._game)
        except CribError as error:
            self._typed.display = False
            self._text.update(f"\n{error.sentence}")

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)

    @work(exclusive=True)
    async def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            question = Question(self._game, event.value)
            if question.would_mark and not await self._agrees():
                return
            self._text.update("Thinking…")
            analysis = await in_thread(question.answer)
        except CribError as error:
            self._text.update(
                Content.assemble((error.sentence, "bold"), f"\n\n{USAGE}\n\n{EXTRAS}")
            )
            return
        self._text.update("\n".join(map(with_pips, analysis.lines)))
        self._typed.select_all()
        self.query_one(VerticalScroll).scroll_home(animate=False)

    async def _agrees(self) -> bool:
        choices = [("No, thank you", False), ("Rank it", True)]
        return bool(
            await self.app.push_screen_wait(Choose("Rank your own hand?", OWN_HAND, choices))
        )
