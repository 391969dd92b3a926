"""The player's choices, and who is playing."""

from collections.abc import Callable
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.style import Style
from textual.widgets import OptionList, Static

from crib.core.errors import CribError
from crib.core.rules import Counting
from crib.live.session import Session
from crib.live.settings import (
    COUNTING,
    CUTS,
    MATCH,
    OPPONENT,
    SCOUTING,
    SETTINGS,
    TABLE,
    Setting,
    check_at_table,
)
from crib.narration.rules import COUNTING_LINES, TABLE_LINES
from crib.narration.scouting import SWITCH_LINES
from crib.notation.text import printable
from crib.tui.dialogs import Ask, Choose
from crib.tui.frame import Page, letter
from crib.tui.preferences import Preferences

_LABEL_WIDTH = 2 + max(len(setting.label) for setting in SETTINGS)
_ENDS_A_GROUP = (MATCH, CUTS, SCOUTING)


class SettingsPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "change(-1)", priority=True),
        Binding("right", "change(1)", priority=True),
        letter("n", "new_game"),
    ]
    keys = (
        ("enter", "Change"),
        ("escape", "Back"),
        ("up", "Up"),
        ("down", "Down"),
        ("n", "New game"),
    )

    def __init__(
        self, session: Session, preferences: Preferences, changed: Callable[[], None]
    ) -> None:
        super().__init__()
        self._session, self._preferences, self._changed = session, preferences, changed
        self._clicked: str | None = None
        self._refused: str | None = None
        """The next step goes on from here, so that a refused choice bars the way to no other."""
        self._about = Static(id="about")

    def body(self) -> ComposeResult:
        yield Static("Settings", classes="title")
        rows: list[Content | None] = []
        for setting in SETTINGS:
            rows += [self._row(setting), *[None] * (setting in _ENDS_A_GROUP)]
        yield OptionList(*rows, self._player_row())
        yield self._about

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._refused = None
        self._explain(event.option_index)

    def _explain(self, at: int) -> None:
        """A line on the choice in this row, and any other choice that the table overrules."""
        setting = SETTINGS[at] if at < len(SETTINGS) else None
        lines, chosen = [], self._preferences
        try:
            if setting is OPPONENT:
                lines.append(self._session.opponents()[chosen[OPPONENT]])
            elif setting is TABLE:
                lines.append(TABLE_LINES[chosen[TABLE]])
            elif setting is COUNTING:
                lines.append(COUNTING_LINES[Counting(chosen[COUNTING])])
            elif setting is SCOUTING:
                lines.append(SWITCH_LINES[chosen[SCOUTING]])
            overruled = self._session.settings.terms()[1]
        except CribError as error:
            overruled = [error.sentence]
        when = "Changes are remembered at once."
        if setting in (OPPONENT, TABLE, COUNTING, MATCH):
            when = "This is for your next game. Press N to start one now."
        notes = [Content.styled(note, "$text-muted") for note in overruled or [when]]
        self._about.update(Content("\n").join([*lines, *notes]))

    async def action_new_game(self) -> None:
        self.dismiss()
        await self.app.run_action("start_afresh")

    def _row(self, setting: Setting) -> Content:
        chosen = self._preferences[setting]
        choices = [
            Content(f"{'●' if choice == chosen else '○'} {choice}").stylize(
                Style(bold=choice == chosen) + Style.from_meta({"choice": choice})
            )
            for choice in setting.choices
        ]
        return Content(setting.label.ljust(_LABEL_WIDTH)) + Content("  ").join(choices)

    def _player_row(self) -> Content:
        name = printable(self._session.player or "")
        return Content.assemble("Player".ljust(_LABEL_WIDTH), (name, "bold"))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._clicked = event.style.meta.get("choice")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        at, clicked, self._clicked = event.option_index, self._clicked, None
        if at == len(SETTINGS):
            self._change_player()
        elif clicked and clicked in SETTINGS[at].choices:
            self._choose(at, clicked)
        else:
            self.action_change(1)

    def action_change(self, step: int) -> None:
        at = self.query_one(OptionList).highlighted
        if at is not None and at < len(SETTINGS):
            choices = SETTINGS[at].choices
            now = choices.index(self._refused or self._preferences[SETTINGS[at]])
            self._choose(at, choices[(now + step) % len(choices)])

    def _choose(self, at: int, choice: str) -> None:
        setting = SETTINGS[at]
        try:
            check_at_table(self._preferences[TABLE], setting, choice)
        except CribError as error:
            self._refused = choice
            self._about.update(Content.styled(error.sentence, "bold $error"))
            return
        self._refused = None
        self.tried(lambda: self._preferences.choose(setting, choice))
        self._explain(at)
        self.query_one(OptionList).replace_option_prompt_at_index(at, self._row(setting))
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
