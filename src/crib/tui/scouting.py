"""The scouting report, with the means to stop the scouting or wipe it."""

from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from crib.core.errors import CribError
from crib.live.session import Session
from crib.live.settings import SCOUTING
from crib.narration.scouting import FORGET, FORGET_SPARES
from crib.tui.captions import sentence
from crib.tui.dialogs import Choose
from crib.tui.frame import letter
from crib.tui.pages import HEADING, Reading
from crib.tui.preferences import Preferences
from crib.tui.threads import in_thread

_WAIT = "Going over your deals. The very first time, this can take half a minute."


class ScoutingPage(Reading):
    BINDINGS: ClassVar[list[BindingType]] = [letter("t", "switch"), letter("f", "forget")]
    heading = "Your habits"
    keys = (*Reading.keys, ("t", "Turn scouting on or off"), ("f", "Forget me"))

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self._session, self._preferences = session, preferences

    def text(self) -> Content:
        return Content(_WAIT)

    def on_mount(self) -> None:
        self._read()

    @work(group="reading", exclusive=True)
    async def _read(self) -> None:
        try:
            text = _styled(await in_thread(lambda: self._session.dossier.report().lines()))
        except CribError as error:
            text = Content(sentence(error))
        self.query_one("#text", Static).update(text)

    def action_switch(self) -> None:
        choice = "off" if self._preferences[SCOUTING] == "on" else "on"
        if self.tried(lambda: self._preferences.choose(SCOUTING, choice)):
            self.announce(f"Scouting is {choice}.")
            self._read()

    @work(group="forgetting", exclusive=True)
    async def action_forget(self) -> None:
        question = Choose(FORGET, FORGET_SPARES, [("Keep them", False), ("Forget them", True)])
        if await self.app.push_screen_wait(question):
            self.tried(lambda: self.announce(self._session.dossier.forget()))
            self._read()


def _styled(lines: Sequence[str]) -> Content:
    title, *rest = lines
    habits = [Content.styled(line, "bold" * line.startswith("You ")) for line in rest]
    return Content("\n").join([Content.styled(title, HEADING), *habits])
