"""Short questions, asked over whatever is on screen."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from crib.core.errors import CribError
from crib.storage.moves import BackupRestoredError, GameMovedOnError
from crib.tui.screen import CribScreen, sentence
from crib.tui.threads import in_thread

_T = TypeVar("_T")


class Dialog(CribScreen[_T | None], ModalScreen[_T | None], Generic[_T]):
    """A question in a box. Its result is None if the player backs out."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._heading, self._text = title, text

    def body(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = Content(self._heading)
            if self._text:
                yield Static(self._text, markup=False, id="question")
            yield from self.answers()

    def answers(self) -> ComposeResult:
        raise NotImplementedError


class Choose(Dialog[_T], Generic[_T]):
    """A list of labels, each with its result. The first should be the harmless one."""

    keys = (("enter", "Choose"), ("escape", "Back"))

    def __init__(
        self, title: str, text: str, choices: Sequence[tuple[str, _T]], *, wide: bool = False
    ) -> None:
        super().__init__(title, text)
        self.set_class(wide, "wide")
        self._choices = choices

    def answers(self) -> ComposeResult:
        yield OptionList(*(Content(label) for label, _ in self._choices))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(self._choices[event.option_index][1])


class TypeIn(Dialog[str]):
    """A line of text. It stays open, with the text, for as long as `accept` refuses it."""

    keys = (("enter", "Done"), ("escape", "Back"))

    def __init__(
        self, title: str, text: str, accept: Callable[[str], object], value: str = ""
    ) -> None:
        super().__init__(title, text)
        self._accept, self._value = accept, value

    def answers(self) -> ComposeResult:
        yield Input(self._value, select_on_focus=False)
        yield Static(markup=False, id="refusal")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self._accept(event.value)
        except CribError as error:
            self.query_one("#refusal", Static).update(sentence(error))
        else:
            self.dismiss(event.value)


async def confirm(app: App[Any], title: str, text: str, no: str, yes: str) -> bool:
    return bool(await app.push_screen_wait(Choose(title, text, [(no, False), (yes, True)])))


async def attempt(app: App[Any], work: Callable[[], _T]) -> _T | None:
    """Do something that may fail to save, for as long as the player wants to try again."""
    while True:
        try:
            return await in_thread(work)
        except GameMovedOnError:
            raise
        except BackupRestoredError as error:
            text = f"{sentence(error)}\n\nStart Crib again to play on."
            await app.push_screen_wait(Choose("A backup was restored", text, [("Quit", "quit")]))
            app.exit()
            return None
        except CribError as error:
            text = f"{sentence(error)}\n\nThe game is as it was."
        choices = [("Try again", "retry"), ("Quit", "quit")]
        choice = await app.push_screen_wait(Choose("That did not work", text, choices))
        if choice == "quit":
            app.exit()
        if choice != "retry":
            return None
