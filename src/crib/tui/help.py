"""The keys and the rules."""

from textual.content import Content

from crib.core.rules import Counting, Rules
from crib.narration.rules import rules_text
from crib.tui.menu import MENU
from crib.tui.pages import HEADING, Reading

_KEYS = (
    ("Numbers", "Mark or unmark a card for the crib, or play it. Or click it."),
    ("← → Space", "Point at a card and choose it, or move along the pack"),
    ("Enter", "Cut, toss the marked cards, or go on. Any key hurries a count."),
    ("H", "Hint. It marks the game as assisted."),
    ("M or Esc", "Menu"),
    *((item.key.upper(), item.label) for item in MENU),
)
_COUNTING_KEYS = (
    "Type your total and press Enter. Enter alone claims nothing.",
    "Or pick out each combination: press Tab, or click. In a hand, mark its cards and press Enter;"
    " in the play, choose the score. A last Enter claims all that you have picked.",
)


def _board(rules: Rules) -> tuple[str, ...]:
    pegs = "Your pegs are round and the computer's are square."
    if rules.sides > 2:
        pegs = "Your pegs are round, West's are square and East's are triangles."
    elif rules.seats > 2:
        pegs = "You and Partner share the round pegs, and West and East the square ones."
    words = f"{pegs} The solid peg is the score, and the hollow one is the score before it."
    if rules.skunk_lines:
        words += f" Get past the heavy line at {rules.skunk_lines[0]} and you cannot be skunked."
    return (words,)


class Help(Reading):
    heading = "Help: the keys, then the rules"

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._rules = rules

    def text(self) -> Content:
        lines = [Content.styled("Keys", HEADING)]
        lines += [Content.assemble((f"  {key:<11}", "bold"), use) for key, use in _KEYS]
        rules = self._rules
        counting = [("Keys for counting", _COUNTING_KEYS)] * (rules.counting is not Counting.AUTO)
        for heading, paragraphs in (*counting, ("The board", _board(rules)), *rules_text(rules)):
            lines += [Content(), Content.styled(heading, HEADING), *map(Content, paragraphs)]
        return Content("\n").join(lines)
