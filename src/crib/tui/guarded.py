"""Between the terminal and the screens: it stops stray presses, and notices a hang-up."""

import os
import sys
import threading
import time
from typing import Generic, TypeVar

from textual import events
from textual.app import App
from textual.errors import NoWidget

from crib.table.presses import Guard
from crib.tui.canvas import Drawing

_T = TypeVar("_T")
_WATCH_SECONDS = 0.25


class GuardedApp(App[_T], Generic[_T]):
    """An app whose every key and click passes its `guard`.

    Screens tell the guard of a change of meaning.
    """

    def __init__(self) -> None:
        # Without `ansi_color`, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.guard = Guard()
        self._stray_click = False
        self._clicked_key: events.Key | None = None

    def on_load(self) -> None:
        if not self.is_headless and sys.__stdin__ and sys.__stdin__.isatty():
            terminal = sys.__stdin__.fileno()
            threading.Thread(target=_leave_with, args=[terminal], daemon=True).start()

    async def on_event(self, event: events.Event) -> None:
        if event.is_forwarded or self._takes(event):
            await super().on_event(event)
        elif not isinstance(event, events.MouseUp):
            self.refused()

    def refused(self) -> None:
        """Respond to a press that has been ignored. By default, do nothing."""

    async def action_simulate_key(self, key: str) -> None:
        """Press a key without the guard, since the click that stands for it has passed already."""
        self._clicked_key = events.Key(key, None)
        self.post_message(self._clicked_key)

    def _takes(self, event: events.Event) -> bool:
        match event:
            case events.Key(key=key) if event is not self._clicked_key:
                blind = key in ("enter", "space")
                return self.guard.takes(key, blind=blind, repeats=key != "enter")
            case events.MouseDown():
                self._stray_click = not self._takes_click(event)
                return not self._stray_click
            case events.MouseUp():
                return not self._stray_click
        return True

    def _takes_click(self, event: events.MouseDown) -> bool:
        try:
            widget, region = self.get_widget_at(*event.screen_offset)
        except NoWidget:
            return True
        action = None
        if isinstance(widget, Drawing):
            action = widget.canvas.action_at(*(event.screen_offset - region.offset))
        # A card of the hand keeps its place and its meaning, so a click on it names it.
        card = action is not None and action.startswith("screen.press")
        return self.guard.takes(action or event.screen_offset, blind=not card)


def _leave_with(terminal: int) -> None:
    """End the program once its terminal is closed, since a hang-up signal may never come.

    Textual would read nothing for ever, and cannot close in order with nowhere to write. Each
    move was saved as it was made.
    """
    while os.isatty(terminal):
        time.sleep(_WATCH_SECONDS)
    os._exit(0)
