"""The player's choices, and who is playing."""

from collections.abc import Callable
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static

from crib.live.session import Session
from crib.live.settings import SETTINGS, Setting
from crib.notation.text import printable
from crib.tui.dialogs import Ask, Choose
from crib.tui.frame import Page
from crib.tui.preferences import Preferences

_LABEL_WIDTH = 2 + max(len(setting.label) for setting in SETTINGS)


class SettingsPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "change(-1)", priority=True),
        Binding("right", "change(1)", priority=True),
    ]
    keys = (("enter", "Change"), ("escape", "Back"), ("up", "Up"), ("down", "Down"))

    def __init__(
        self, session: Session, preferences: Preferences, changed: Callable[[], None]
    ) -> None:
        super().__init__()
        self._session, self._preferences, self._changed = session, preferences, changed

    def body(self) -> ComposeResult:
        yield Static("Settings", classes="title")
        rows = [*map(self._row, SETTINGS), self._player_row()]
        yield OptionList(*(part for row in rows for part in (row, None)))
        note = "Changes are remembered at once. A new opponent sits down for your next game."
        yield Static(note, classes="note")

    def _row(self, setting: Setting) -> Content:
        chosen = self._preferences[setting]
        choices = [
            Content.styled(f"● {choice}", "bold") if choice == chosen else Content(f"○ {choice}")
            for choice in setting.choices
        ]
        return Content(setting.label.ljust(_LABEL_WIDTH)) + Content("   ").join(choices)

    def _player_row(self) -> Content:
        name = printable(self._session.player or "")
        return Content.assemble("Player".ljust(_LABEL_WIDTH), (name, "bold"))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(SETTINGS):
            self.action_change(1)
        else:
            self._change_player()

    def action_change(self, step: int) -> None:
        rows = self.query_one(OptionList)
        if (at := rows.highlighted) is None or at >= len(SETTINGS):
            return
        setting = SETTINGS[at]
        now = setting.choices.index(self._preferences[setting])
        choice = setting.choices[(now + step) % len(setting.choices)]
        self.tried(lambda: self._preferences.choose(setting, choice))
        rows.replace_option_prompt_at_index(at, self._row(setting))
        self._changed()

    @work
    async def _change_player(self) -> None:
        session = self._session
        choices: list[tuple[str, str]] = []
        self.tried(lambda: choices.extend((printable(name), name) for name in session.players()))
        choices.sort(key=lambda choice: choice[1] != session.player)
        text = "Each player has their own career and their own unfinished game."
        name = await self.app.push_screen_wait(
            Choose("Who is playing?", text, [*choices, ("Someone new…", "")])
        )
        if name:
            self.tried(lambda: session.choose_player(name))
        elif name is not None:
            ask = Ask("A new player", "What is your name?", session.choose_player)
            await self.app.push_screen_wait(ask)
        self.query_one(OptionList).replace_option_prompt_at_index(len(SETTINGS), self._player_row())
