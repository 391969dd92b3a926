"""The analyser: type any hand and see its tosses ranked."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from crib.core.errors import CribError
from crib.features.advice.analyser import EXTRAS, OWN_HAND, USAGE, TypedHand
from crib.table.session import Session
from crib.table.window import Window
from crib.text.report import Heading, Paragraph
from crib.tui.dialogs import confirm
from crib.tui.pages import Blocks
from crib.tui.screen import Page
from crib.tui.threads import in_thread

_HOW = (Paragraph(USAGE), Paragraph(EXTRAS))


class AnalyserPage(Page):
    AUTO_FOCUS = "Input"
    DEFAULT_CSS = "AnalyserPage .reading { padding-top: 0; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(-3)", priority=True),
        Binding("down", "scroll(3)", priority=True),
    ]
    keys = (("enter", "Rank"), ("escape", "Back"), ("up", "Up"), ("down", "Down"))

    def __init__(self, session: Session, window: Window | None) -> None:
        super().__init__("Try a hand: what should go to the crib?")
        self._session, self._window = session, window
        self._typed, self._blocks = Input(placeholder="Your cards"), Blocks(can_focus=False)

    def body(self) -> ComposeResult:
        yield self._typed
        yield self._blocks

    def on_mount(self) -> None:
        self._blocks.show(_HOW)

    def action_scroll(self, rows: int) -> None:
        self._blocks.scroll_relative(y=rows, animate=False)

    @work(exclusive=True)
    async def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            typed_hand = TypedHand(self._window, event.value)
            asking = "Rank your own hand?", OWN_HAND, "No, thank you", "Rank it"
            if typed_hand.would_mark and not await confirm(self.app, *asking):
                return
            self._blocks.show([Paragraph("Thinking…")])
            report = (await in_thread(typed_hand.answer)).report
        except CribError as error:
            self._blocks.show([Paragraph(error.sentence, "lead"), *_HOW])
        else:
            self._blocks.show([Heading(report.title), *report.blocks])
            self._typed.select_all()
