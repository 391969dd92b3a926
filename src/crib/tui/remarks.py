"""The remarks manager."""

from itertools import groupby
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from crib.features.remarks import Frequency, Remark, remark_book
from crib.notation.text import printable
from crib.table.session import Session
from crib.tui.dialogs import Choose, TypeIn, confirm
from crib.tui.screen import HEADING, Page, letter


def _label(remark: Remark) -> Content:
    if remark.removed:
        return Content.assemble("  (removed) ", (printable(remark.text), "strike"))
    if remark.edited:
        tag = "(edited) "
    elif remark.built_in:
        tag = ""
    else:
        tag = "(yours) "
    return Content.assemble("  ", (tag, "bold"), printable(remark.text))


class RemarksPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        letter("a", "add", "Add"),
        letter("e", "edit", "Edit"),
        letter("d", "remove", "Remove"),
        Binding("delete", "remove"),
        letter("r", "restore", "Restore"),
        letter("x", "delete", "Delete"),
        letter("f", "frequency", "How often"),
        letter("h", "app.report('shame')", "Shame"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__("Remarks")
        self._book, self._rows = remark_book(session), OptionList()
        self._occasions = {o.name: o.description for o in self._book.occasions()}
        self._remarks: dict[str | None, Remark] = {}

    def body(self) -> ComposeResult:
        yield self._rows

    def on_mount(self) -> None:
        with self.trying():
            self._list()

    @property
    def _chosen(self) -> Remark | None:
        option = self._rows.highlighted_option
        return self._remarks.get(option.id) if option else None

    def _list(self, point_at: Remark | None = None) -> None:
        remarks = self._book.list(removed=True)
        self._remarks = {remark.id: remark for remark in remarks}
        options = []
        for occasion, group in groupby(remarks, key=lambda remark: remark.occasion):
            heading = Content.styled(self._occasions[occasion], HEADING)
            options += [Option(heading, disabled=True), *(Option(_label(r), r.id) for r in group)]
        rows, scroll = self._rows, self._rows.scroll_y
        rows.set_options(options)
        rows.scroll_to(y=scroll, animate=False, immediate=True)
        rows.highlighted = rows.get_option_index((point_at or remarks[0]).id)
        in_use = sum(not remark.removed for remark in remarks)
        self.heading.update(f"Remarks · {in_use} in use · how often: {self._book.frequency()}")

    def action_remove(self) -> None:
        if remark := self._chosen:
            with self.trying():
                self._list(self._book.remove(remark.id))

    @work
    async def action_restore(self) -> None:
        if not (remark := self._chosen):
            return
        reworded = remark.edited and not remark.removed
        text = f"Your wording would be lost, and it would read:\n{remark.original}"
        if not reworded or await confirm(
            self.app, "Go back to the original?", text, "Keep my wording", "Use the original"
        ):
            with self.trying():
                self._list(self._book.restore(remark.id, keep_words=not reworded))

    @work
    async def action_delete(self) -> None:
        if not (remark := self._chosen):
            return
        with self.trying():
            text = f"{printable(self._book.deletable(remark.id).text)}\nIt cannot be restored."
            if await confirm(self.app, "Delete this remark?", text, "Keep it", "Delete it"):
                self._book.delete(remark.id)
                self._list(self._book.list(remark.occasion, removed=True)[-1])

    def on_option_list_option_selected(self) -> None:
        self.action_edit()

    def action_edit(self) -> None:
        if remark := self._chosen:

            def reword(text: str) -> None:
                self._list(self._book.edit(remark.id, text))

            when = self._occasions[remark.occasion]
            self.app.push_screen(TypeIn("Edit the remark", when, reword, printable(remark.text)))

    @work
    async def action_add(self) -> None:
        here = self._chosen.occasion if self._chosen else None
        choices = [(words, name) for name, words in self._occasions.items()]
        choices.sort(key=lambda choice: choice[1] != here)
        if occasion := await self.app.push_screen_wait(Choose("When is it said?", "", choices)):

            def add(text: str) -> None:
                self._list(self._book.add(occasion, text))

            self.app.push_screen(TypeIn("Add a remark", self._occasions[occasion], add))

    @work
    async def action_frequency(self) -> None:
        choices = [(level.capitalize(), level) for level in Frequency]
        question = Choose("How often should remarks come?", "", choices)
        if level := await self.app.push_screen_wait(question):
            with self.trying():
                self._book.set_frequency(level)
                self._list(self._chosen)
