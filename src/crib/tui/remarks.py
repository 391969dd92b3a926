"""The remarks manager."""

from collections.abc import Callable
from itertools import groupby
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from crib.live.session import Session
from crib.narration.remarks import Frequency, Remark
from crib.notation.text import printable
from crib.tui.dialogs import Ask, Choose
from crib.tui.frame import Page, letter
from crib.tui.pages import HEADING, HallOfShame


def _label(remark: Remark) -> Content:
    if remark.removed:
        return Content.assemble("  (removed) ", (printable(remark.text), "strike"))
    tag = "(edited) " if remark.edited else "" if remark.built_in else "(yours) "
    return Content.assemble("  ", (tag, "bold"), printable(remark.text))


class RemarksPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        letter("a", "add"),
        letter("e", "edit"),
        letter("d", "remove"),
        Binding("delete", "remove"),
        letter("r", "restore"),
        letter("f", "frequency"),
        letter("h", "hall"),
    ]
    keys = (
        ("escape", "Back"),
        ("a", "Add"),
        ("e", "Edit"),
        ("d", "Remove"),
        ("r", "Restore"),
        ("f", "How often"),
        ("h", "Shame"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._book = session, session.remarks
        self._occasions = {o.name: o.description for o in self._book.occasions()}
        self._remarks: dict[str | None, Remark] = {}

    def body(self) -> ComposeResult:
        yield Static("Remarks", classes="title")
        yield OptionList()

    def on_mount(self) -> None:
        self.tried(self._list)

    @property
    def _chosen(self) -> Remark | None:
        option = self.query_one(OptionList).highlighted_option
        return self._remarks.get(option.id) if option else None

    def _list(self, point_at: Remark | None = None) -> None:
        remarks = self._book.list(removed=True)
        self._remarks = {remark.id: remark for remark in remarks}
        options = []
        for occasion, group in groupby(remarks, key=lambda remark: remark.occasion):
            heading = Content.styled(self._occasions[occasion], HEADING)
            options += [Option(heading, disabled=True), *(Option(_label(r), r.id) for r in group)]
        rows = self.query_one(OptionList)
        scroll = rows.scroll_y
        rows.set_options(options)
        rows.scroll_to(y=scroll, animate=False, immediate=True)
        rows.highlighted = rows.get_option_index((point_at or remarks[0]).id)
        in_use = sum(not remark.removed for remark in remarks)
        title = f"Remarks · {in_use} in use · how often: {self._book.frequency()}"
        self.query_one(".title", Static).update(title)

    def _change(self, change: Callable[[str], Remark]) -> None:
        if remark := self._chosen:
            self.tried(lambda: self._list(change(remark.id)))

    def action_remove(self) -> None:
        self._change(self._book.remove)

    def action_restore(self) -> None:
        self._change(self._book.restore)

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    def action_edit(self) -> None:
        if remark := self._chosen:

            def reword(text: str) -> None:
                self._list(self._book.edit(remark.id, text))

            when = self._occasions[remark.occasion]
            self.app.push_screen(Ask("Edit the remark", when, reword, printable(remark.text)))

    @work
    async def action_add(self) -> None:
        here = self._chosen and self._chosen.occasion
        choices = [(words, name) for name, words in self._occasions.items()]
        choices.sort(key=lambda choice: choice[1] != here)
        if occasion := await self.app.push_screen_wait(Choose("When is it said?", "", choices)):

            def add(text: str) -> None:
                self._list(self._book.add(occasion, text))

            self.app.push_screen(Ask("Add a remark", self._occasions[occasion], add))

    @work
    async def action_frequency(self) -> None:
        choices = [(level.capitalize(), level) for level in Frequency]
        question = Choose("How often should remarks come?", "", choices)
        if (level := await self.app.push_screen_wait(question)) and self.tried(
            lambda: self._book.set_frequency(level)
        ):
            self.tried(lambda: self._list(self._chosen))

    def action_hall(self) -> None:
        self.app.push_screen(HallOfShame(self._session))
