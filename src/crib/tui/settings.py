"""The player's choices, and who is playing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar, NamedTuple

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.style import Style
from textual.widgets import OptionList, Static

from crib.api import play
from crib.core.errors import CribError
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import Fresh, Usual
from crib.table.settings import (
    COUNTING,
    CUTS,
    MATCH,
    OPPONENT,
    PAR,
    SETTINGS,
    TABLE,
    THEME,
    Setting,
    check_at_table,
)
from crib.tui.dialogs import Choose, TypeIn
from crib.tui.keybar import Keys
from crib.tui.owner import ScreenOwner
from crib.tui.screen import Page, SitDown, letter
from crib.tui.themes import THEMES

_LABEL_WIDTH = 11


class FormRow(NamedTuple):
    label: str
    value: str
    about: str
    act: Callable[..., object]
    """It is given the choice, if the row has `choices`."""
    choices: Sequence[str] = ()

    def text(self) -> Content:
        choices = [
            Content(f"{'●' if choice == self.value else '○'} {choice}").stylize(
                Style(bold=choice == self.value) + Style.from_meta({"choice": choice})
            )
            for choice in self.choices
        ]
        value = Content("  ").join(choices) if choices else Content.styled(self.value, "bold")
        return Content(f"{self.label} ".ljust(_LABEL_WIDTH)) + value


class Form(Page):
    """Rows to choose in or act on, over a few words on the one in hand."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "change(-1)", priority=True),
        Binding("right", "change(1)", priority=True),
        Binding("escape", "leave"),
    ]
    keys: Keys = (("enter", "Choose"), ("escape", "Back"), ("up", "Up"), ("down", "Down"))

    def __init__(self, owner: ScreenOwner, title: str) -> None:
        super().__init__(title)
        self.owner = owner
        # Starting a game, a report or another window may have changed the settings.
        with suppress(CribError):
            owner.settings = owner.session.settings
        self._came_as = owner.session
        self._rows: list[FormRow] = []
        self._clicked: str | None = None
        self._refused: str | None = None
        """The next step goes on from here, so that a refused choice bars the way to no other."""
        self._list, self._about = OptionList(), Static(id="about")

    def rows(self) -> Iterator[FormRow | None]:
        """Yield the rows, and None for a line between them."""
        raise NotImplementedError

    def body(self) -> ComposeResult:
        yield self._list
        yield self._about

    def on_mount(self) -> None:
        self.fill()

    def fill(self) -> None:
        rows, at = [*self.rows()], self._list.highlighted or 0
        self._rows = [row for row in rows if row]
        self._list.set_options([row.text() if row else None for row in rows])
        self._list.highlighted = min(at, len(self._rows) - 1)
        self.app.theme = THEMES[self.owner.settings[THEME]].name

    def setting_row(self, setting: Setting, note: str) -> FormRow:
        """Return a setting's row.

        Its note gives way to any on a choice that the table overrules.
        """
        settings = self.owner.settings
        about = "\n".join([settings.lines(setting)[settings[setting]], *settings.terms()[1]])
        if "\n" not in about:
            about += f"\n{note}"
        act = partial(self._set, setting)
        return FormRow(setting.label, settings[setting], about, act, setting.choices)

    def player_row(self) -> FormRow:
        about = "Each player has their own career, settings and unfinished games."
        act = partial(
            self.ask_who, "Who is playing?", self.owner.session.player, self.owner.sign_in
        )
        return FormRow("Player", self.owner.session.player, about, act)

    def _set(self, setting: Setting, choice: str) -> None:
        check_at_table(self.owner.settings[TABLE], setting, choice)
        with self.trying():
            self.owner.settings.remember({setting: choice})

    @work
    async def ask_who(
        self, question: str, now: str, take: Callable[[str], None], others: Sequence[str] = ()
    ) -> None:
        """Offer the known players, or a new name. Given the `others`, it is for another seat."""
        choices: list[tuple[str, str | bool]] = [("The computer", "")] if others else []
        with self.trying():
            choices += [
                (name, name) for name in play.players(self.owner.session) if name not in others
            ]
        choices.sort(key=lambda choice: choice[1] != now)
        choices.append(("Someone new…", True))
        name = await self.app.push_screen_wait(Choose(question, "", choices))
        if isinstance(name, str):
            with self.trying():
                take(name)
        elif name:
            await self.app.push_screen_wait(TypeIn("A new player", "What is the name?", take))
        self.fill()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_index < len(self._rows):
            self._refused = None
            first, _, notes = self._rows[event.option_index].about.partition("\n")
            self._about.update(Content.assemble(first, (f"\n{notes}", "$text-muted")))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._clicked = event.style.meta.get("choice")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        row, clicked, self._clicked = self._rows[event.option_index], self._clicked, None
        if not row.choices:
            row.act()
        elif clicked and clicked in row.choices:
            self._choose(row, clicked)
        else:
            self.action_change(1)

    def action_change(self, step: int) -> None:
        if (row := self._rows[self._list.highlighted or 0]).choices:
            now = row.choices.index(self._refused or row.value)
            self._choose(row, row.choices[(now + step) % len(row.choices)])

    def _choose(self, row: FormRow, choice: str) -> None:
        try:
            row.act(choice)
        except CribError as error:
            self._refused = choice
            self._about.update(Content.styled(error.sentence, "bold $error"))
        else:
            self.fill()

    def action_leave(self) -> None:
        if self.owner.session == self._came_as:
            self.dismiss()
        else:
            self.post_message(SitDown(self.owner.session, Usual(Choices())))


class SettingsPage(Form):
    BINDINGS: ClassVar[list[BindingType]] = [letter("n", "new_game", "New game")]

    def rows(self) -> Iterator[FormRow | None]:
        for setting in SETTINGS:
            note = "Changes are remembered at once."
            if setting in (OPPONENT, TABLE, COUNTING, MATCH):
                note = "This is for your next game. Press N to start one now."
            yield self.setting_row(setting, note)
            if setting in (MATCH, CUTS, PAR):
                yield None
        yield self.player_row()

    def action_new_game(self) -> None:
        self.post_message(SitDown(self.owner.session, Fresh(Choices())))
