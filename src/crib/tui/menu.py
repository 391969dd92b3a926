"""The screens and commands that can be reached from the table."""

from typing import NamedTuple

from textual import events

from crib.tui.dialogs import Choose


class Item(NamedTuple):
    key: str
    label: str
    action: str
    """An action of the app's."""


MENU = (
    Item("?", "Help: the keys and the rules", "help"),
    Item("l", "Log of this game", "log"),
    Item("w", "Why did it play that?", "why"),
    Item("t", "Try a hand: rank its tosses", "analyser"),
    Item("v", "Review: your moves, luck and skill", "review"),
    Item("y", "Your habits: the expert's scouting report", "scouting"),
    Item("p", "Practice: puzzles and your mistakes", "practice"),
    Item("n", "New game: another table, or a friend's code", "new_game"),
    Item("g", "Games of the match: its scorecard", "scorecard"),
    Item("c", "Career", "career"),
    Item("f", "Is the deal fair?", "fairness"),
    Item("s", "Settings", "settings"),
    Item("r", "Remarks and the hall of shame", "remarks"),
    Item("a", "Abandon this game", "abandon"),
    Item("q", "Quit; the game is saved", "quit"),
)


class Menu(Choose[str]):
    def __init__(self) -> None:
        super().__init__("Menu", "", [(f"{i.key.upper()}  {i.label}", i.action) for i in MENU])

    def on_key(self, event: events.Key) -> None:
        for item in MENU:
            if item.key == (event.character or "").lower() and self.is_active:
                event.stop()
                self.dismiss(item.action)
