"""Screens to read: the log, the career, a game's result and the hall of shame."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from crib.career.career import hall_of_shame
from crib.core.errors import CribError
from crib.live.game import LiveGame
from crib.live.session import Session
from crib.narration.career import career_lines, shame_lines
from crib.tui.captions import log_text, sentence
from crib.tui.frame import Page, letter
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
        return log_text(self._scene.entries, self._scene.narrator.seat)

    def on_mount(self) -> None:
        self.query_one(VerticalScroll).scroll_end(animate=False)


class CareerPage(Reading):
    heading = "Career"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def on_mount(self) -> None:
        # Games are analysed in the background, so the error rate can arrive at any moment.
        self.set_interval(1, self._read_again)

    def _read_again(self) -> None:
        shown, text = self.query_one("#text", Static), self.text()
        if text != shown.content:
            shown.update(text)

    def text(self) -> Content:
        return headed(lambda: career_lines(self._session.career(), unicode=True))


class GameOver(CareerPage):
    BINDINGS: ClassVar[list[BindingType]] = [letter("v", "review")]
    heading = "The game is over"
    keys = (("enter", "Another game"), ("v", "Review this game"), ("down", "More"), ("q", "Quit"))

    def __init__(self, session: Session, game: LiveGame) -> None:
        super().__init__(session)
        self._game = game

    async def action_review(self) -> None:
        await self.run_action(f"app.review({self._game.number})")

    def text(self) -> Content:
        game = self._game
        result = "You abandoned the game." if game.abandoned else game.log.entries[-1].lines[0]
        seed = Content.styled(f"Its cards were fixed by seed {game.seed}.", "$text-muted")
        return Content("\n").join([Content.styled(result, "bold"), seed, "", super().text()])


class HallOfShame(Reading):
    heading = "Remarks"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def text(self) -> Content:
        return headed(lambda: shame_lines(hall_of_shame(self._session.db), unicode=True))
