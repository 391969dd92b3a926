"""The screens and commands that can be reached from the table."""

from typing import NamedTuple

from textual import events

from crib.features import REPORTS
from crib.tui.dialogs import Choose

_REPORT_KEYS = {"career": "c", "why": "w", "scouting": "y", "scorecard": "g", "fair": "f"}
_REACHED_ELSEWHERE = ("rules", "nights", "shame", "habits")
"""The menu must fit 24 rows. Help, Me, People and Scouting lead to these."""


class MenuItem(NamedTuple):
    key: str
    """Empty for one that is reached only by the menu."""
    label: str
    action: str
    """An action of the app's."""


MENU = (
    MenuItem("?", "Help: the keys and the rules", "help"),
    MenuItem("n", "New game: tables, people, positions, unfinished games", "new_game"),
    MenuItem("l", "Log of this game", "log"),
    MenuItem("t", "Try a hand: rank its tosses", "analyser"),
    MenuItem("v", "Review: your moves, luck and skill", "review"),
    MenuItem("p", "Practice: puzzles and your mistakes", "practice"),
    MenuItem("d", "The daily puzzle", "practice(True)"),
    *(
        MenuItem(
            _REPORT_KEYS.get(name, ""),
            f"{each.title}{'' if each.title.endswith('?') else ':'} {each.purpose}",
            f"report({name!r})",
        )
        for name, each in sorted(REPORTS.items(), key=lambda item: item[0] not in _REPORT_KEYS)
        if name not in _REACHED_ELSEWHERE
    ),
    MenuItem("s", "Settings", "settings"),
    MenuItem("r", "Remarks: what the computer may say", "remarks"),
    MenuItem("a", "Abandon this game", "abandon"),
    MenuItem("q", "Quit; the game is saved", "quit"),
)


class Menu(Choose[str]):
    def __init__(self) -> None:
        super().__init__("Menu", "", [(f"{i.key.upper():<3}{i.label}", i.action) for i in MENU])

    def on_key(self, event: events.Key) -> None:
        for item in MENU:
            if event.character and item.key == event.character.lower() and self.is_active:
                event.stop()
                self.dismiss(item.action)
