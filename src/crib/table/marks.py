"""What the marks on the board mean."""

from typing import Literal, NamedTuple

from crib.core.rules import Rules


class BoardMark(NamedTuple):
    kind: Literal["peg", "home", "skunk", "par"]
    title: str
    meaning: str


def board_marks(rules: Rules, *, par: bool) -> list[BoardMark]:
    """Return the marks that a table's board has. `par` is whether the player wants par marked."""
    outcome = "loses" if rules.lowball else "wins"
    marks = [
        BoardMark(
            "peg",
            "The pegs",
            "The large peg shows the score. The small one shows where it stood before.",
        ),
        BoardMark("home", "The last hole", f"Whoever reaches {rules.target} first {outcome}."),
    ]
    if rules.skunk_lines:
        meaning = (
            f"A loser on {rules.skunk_lines[0]} or less is skunked, which is a heavier defeat."
        )
        marks.append(BoardMark("skunk", "The skunk line", meaning))
    if par and rules.is_six_card_for_two:
        meaning = (
            "A diamond marks par for the pegs in its lane. If you began this deal at your diamond"
            " or past it, average cards should get you to the last hole first."
        )
        marks.append(BoardMark("par", "Par", meaning))
    return marks
