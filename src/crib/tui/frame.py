"""What every screen has: a row of keys, and a notice for a window that is too small."""

from collections.abc import Callable
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Static

from crib.core.errors import CribError
from crib.tui.captions import sentence
from crib.tui.keybar import KeyBar, Keys

SMALLEST = Size(80, 24)

_T = TypeVar("_T")


def letter(key: str, action: str) -> Binding:
    """A letter key that also works with Caps Lock on."""
    return Binding(f"{key},{key.upper()}", action)


class TooSmall(Static):
    def render(self) -> str:
        width, height = self.app.size
        return (
            f"Please make this window a little larger.\n\nCrib needs {SMALLEST.width} columns"
            f" and {SMALLEST.height} rows; this is {width} by {height}.\nYour game is waiting."
        )


class Frame(Screen[_T], Generic[_T]):
    BINDINGS: ClassVar[list[BindingType]] = [letter("q", "app.quit")]
    keys: Keys = ()

    def __init__(self) -> None:
        super().__init__()
        self.key_bar = KeyBar(self.keys)

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield self.key_bar
        yield TooSmall()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def announce(self, notice: str) -> None:
        self.notify(notice, markup=False, timeout=15)

    def tried(self, change: Callable[[], object]) -> bool:
        """Make a change, or tell the player why it could not be made."""
        try:
            change()
        except CribError as error:
            self.notify(sentence(error), markup=False, severity="error", timeout=15)
            return False
        return True


class Page(Frame[None]):
    """A screen that is opened from the table and closed again."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]
    keys: Keys = (("escape", "Back"),)
