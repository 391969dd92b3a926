"""What every screen has: a row of keys, and a notice for a window that is too small."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

from crib.core.errors import CribError
from crib.features.new_game.ways import Way
from crib.notation.text import printable
from crib.table.presses import BRIEF, Guard, Pause
from crib.table.session import Session
from crib.tui.guarded import GuardedApp
from crib.tui.keybar import KeyBar, Keys

SMALLEST = Size(80, 24)
NOTICE_SECONDS = 15
HEADING = "bold $accent"

_T = TypeVar("_T")


def letter(key: str, action: str, label: str = "") -> Binding:
    """Bind a letter so that it also works with Caps Lock on. A label puts it in the row of keys."""
    return Binding(f"{key},{key.upper()}", action, label)


def sentence(error: CribError) -> str:
    return printable(error.sentence)


@dataclass
class SitDown(Message):
    """Asks the app to close every screen, and bring another game to the table."""

    session: Session
    way: Way


class TooSmall(Static):
    def render(self) -> str:
        width, height = self.app.size
        return (
            f"Please make this window a little larger.\n\nCrib needs {SMALLEST.width} columns"
            f" and {SMALLEST.height} rows; this is {width} by {height}.\nYour game is waiting."
            "\n\nOr press Ctrl-C, and run: crib --plain"
        )


class CribScreen(Screen[_T], Generic[_T]):
    BINDINGS: ClassVar[list[BindingType]] = [letter("q", "app.quit")]
    keys: Keys = ()

    def __init__(self) -> None:
        super().__init__()
        letters = [b for b in self.BINDINGS if isinstance(b, Binding) and b.description]
        self.key_bar = KeyBar([*self.keys, *((b.key[0], b.description) for b in letters)])

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield self.key_bar
        yield TooSmall()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    @property
    def guard(self) -> Guard:
        return cast(GuardedApp[object], self.app).guard

    @property
    def pause(self) -> Pause:
        """How long this screen is deaf to stray presses when it comes into sight."""
        return BRIEF

    def on_screen_resume(self) -> None:
        self.guard.changed(self.pause)

    def announce(self, notice: str) -> None:
        self.notify(notice, markup=False, timeout=NOTICE_SECONDS)

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Tell the player why something could not be done, and carry on."""
        try:
            yield
        except CribError as error:
            self.notify(sentence(error), markup=False, severity="error", timeout=NOTICE_SECONDS)


class Page(CribScreen[None]):
    """A screen that is opened from the table and closed again. It has a title."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]
    keys: Keys = (("escape", "Back"),)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = Static(title, classes="title", markup=False)

    def compose(self) -> ComposeResult:
        yield self.heading
        yield from super().compose()
