"""The keys and the rules."""

from textual.content import Content

from crib.narration.rules import RULES
from crib.tui.menu import MENU
from crib.tui.pages import HEADING, Reading

_KEYS = (
    ("1 to 6", "Mark or unmark a card for the crib, or play it. Or click it."),
    ("← → Space", "Point at a card and choose it, or move along the pack"),
    ("Enter", "Cut, toss the marked cards, or go on"),
    ("Any key", "Hurry the count of a hand"),
    ("H", "Hint. It marks the game as assisted."),
    ("M or Esc", "Menu"),
    *((item.key.upper(), item.label) for item in MENU),
)
_BOARD = (
    "Your pegs are round and the computer's are square. The solid peg is the score, and the hollow"
    " one is the score before it. Get past the heavy line at 90 and you cannot be skunked."
)


class Help(Reading):
    heading = "Help: the keys, then the rules"

    def text(self) -> Content:
        lines = [Content.styled("Keys", HEADING)]
        lines += [Content.assemble((f"  {key:<11}", "bold"), use) for key, use in _KEYS]
        for heading, paragraphs in (("The board", (_BOARD,)), *RULES):
            lines += [Content(), Content.styled(heading, HEADING), *map(Content, paragraphs)]
        return Content("\n").join(lines)
