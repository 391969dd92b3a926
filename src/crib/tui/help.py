"""The keys, the board and the rules."""

from crib.core.rules import Counting
from crib.table.narrator import Narrator
from crib.table.session import Session
from crib.text.report import Block, Facts, Heading, Paragraph, Report
from crib.tui.board import PAR_MARK
from crib.tui.menu import MENU
from crib.tui.report import ReportPage

_KEYS = (
    ("Numbers", "Mark or unmark a card for the crib, or play it. Or click it."),
    ("← → Space", "Point at a card and choose it, or move along the pack"),
    ("Enter", "Cut, toss the marked cards, or go on. Any key hurries a count."),
    ("H", "Hint. It marks the game as assisted. Again: why not another move?"),
    ("U", "Take back your last move of this deal. That marks it too."),
    ("M or Esc", "Menu, which has more reports"),
    *((item.key.upper(), item.label) for item in MENU if item.key.isalpha()),
)
_COUNTING_KEYS = (
    "Type your total and press Enter. Enter alone claims nothing.",
    "Or pick out each combination: press Tab, or click. In a hand, mark its cards and press Enter;"
    " in the play, choose the score. A last Enter claims all that you have picked.",
)
_SHAPES = ("round", "square", "triangular")


class Help(ReportPage):
    def __init__(self, session: Session, game: int, narrator: Narrator, *, marks_par: bool) -> None:
        super().__init__(session, "rules", game)
        self._narrator, self._marks_par = narrator, marks_par

    def read(self, choice: str) -> Report:
        blocks: list[Block] = [Facts(_KEYS)]
        if self._narrator.rules.counting is not Counting.AUTO:
            blocks += [Heading("Keys for counting"), *map(Paragraph, _COUNTING_KEYS)]
        blocks += [
            Heading("The board"),
            Paragraph(_board(self._narrator, marks_par=self._marks_par)),
        ]
        return Report("Help: the keys, then the rules", [*blocks, *super().read(choice).blocks])


def _board(narrator: Narrator, *, marks_par: bool) -> str:
    rules = narrator.rules
    sides = sorted(range(rules.sides), key=narrator.colour)
    pegs = "; ".join(f"{narrator.side_name(s)}: {_SHAPES[narrator.colour(s)]} pegs" for s in sides)
    words = f"{pegs}. The solid peg is the score, and the hollow one is the score before it."
    if rules.skunk_lines:
        words += f" Get past the heavy line at {rules.skunk_lines[0]} and you cannot be skunked."
    if marks_par:
        words += (
            f" {PAR_MARK} is par: where a player needs to be, as a deal begins, to get out first."
        )
    return words
