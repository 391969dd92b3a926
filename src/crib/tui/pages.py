"""Screens to read: the log, the career, a game's result and the hall of shame."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from crib.career.career import hall_of_shame, load_career
from crib.core.errors import CribError
from crib.live.session import DEFAULT_NAME, Session
from crib.live.settings import TABLE
from crib.narration.career import career_lines, shame_lines
from crib.tui.captions import log_text, sentence
from crib.tui.frame import Page
from crib.tui.keybar import Keys
from crib.tui.scene import Scene

HEADING = "bold $accent"


def headed(read: Callable[[], Sequence[str]]) -> Content:
    """Lines from the data file under the first as a heading, or else why they cannot be read."""
    try:
        heading, *lines = read()
    except CribError as error:
        return Content(sentence(error))
    return Content("\n").join([Content.styled(heading, HEADING), "", *lines])


class Reading(Page):
    """A page of text that scrolls."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "dismiss")]
    keys: Keys = (("escape", "Back"), ("up", "Up"), ("down", "Down"))
    heading = ""

    def body(self) -> ComposeResult:
        yield Static(self.heading, classes="title")
        with VerticalScroll(classes="reading"):
            yield Static(self.text(), id="text")

    def text(self) -> Content:
        raise NotImplementedError


class LogPage(Reading):
    heading = "Log of this game"
    keys = (*Reading.keys, ("home", "First deal"), ("end", "Latest"))

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self._scene = scene

    def text(self) -> Content:
        return log_text(self._scene.entries, self._scene)

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).scroll_end(animate=False)


class CareerPage(Reading):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
    ]
    heading = "Career"
    keys: Keys = (*Reading.keys, ("left", "Previous table"), ("right", "Next table"))

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._table: str | None = None

    def on_mount(self) -> None:
        # Games are analysed in the background, so the error rate can arrive at any moment.
        self.set_interval(1, self.read_again)

    def action_turn(self, step: int) -> None:
        tables = (None, *TABLE.choices)
        self._table = tables[(tables.index(self._table) + step) % len(tables)]
        self.read_again()

    def read_again(self) -> None:
        shown, text = self.query_one("#text", Static), self.text()
        if text != shown.content:
            shown.update(text)

    def text(self) -> Content:
        db, player = self._session.db, self._session.player or DEFAULT_NAME
        return headed(
            lambda: career_lines(load_career(db, player, table=self._table), unicode=True)
        )


class HallOfShame(Reading):
    heading = "Remarks"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def text(self) -> Content:
        return headed(lambda: shame_lines(hall_of_shame(self._session.db), unicode=True))
