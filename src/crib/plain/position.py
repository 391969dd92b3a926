"""The table in words."""

from crib.table.frames import Frame
from crib.table.narrator import Narrator
from crib.text.words import in_order

HOLES_A_STREET = 30


def summary(frame: Frame, narrator: Narrator, label: str) -> str:
    """Return what is always in sight: what is being played, the score, the crib and the starter."""
    parts = [label] if label else []
    parts.append(narrator.score(frame.scores))
    if frame.deal:
        parts.append(f"{narrator.whose(frame.dealer)} crib")
    if frame.starter:
        parts.append(f"Starter {frame.starter}")
    return ". ".join(parts) + "."


def holding(frame: Frame, name: str) -> str:
    who = f"{name}, you" if name else "You"
    return f"{who} hold {in_order(frame.held)}."


def count(frame: Frame) -> str:
    if frame.count_ended or not frame.pile:
        return "Count 0."
    return f"Count {frame.total} ({' '.join(str(card) for _, card in frame.pile)})."


def played(frame: Frame, narrator: Narrator) -> list[str]:
    """Return the cards of this deal so far, for somebody who has been looking away."""
    plays = ", ".join(f"{narrator.name(seat)} {card}" for seat, card in frame.plays)
    return [f"Played: {plays}."] if plays else []


def board(frame: Frame, narrator: Narrator, *, marks_par: bool = False) -> list[str]:
    """Draw a board with holes in fives, and then say the same in words."""
    rules = narrator.rules
    sides = list(zip(frame.scores, frame.back_pegs, strict=True))
    width = max(len(narrator.side_name(side)) for side in range(len(sides)))
    lines, par = [], frame.par if marks_par else ()
    for start in range(1, rules.target, HOLES_A_STREET):
        holes = range(start, start + HOLES_A_STREET)
        for side, (front, back) in enumerate(sides):
            shown = {**dict.fromkeys(par[side : side + 1], "P"), back: "x", front: "X"}
            marks = "".join(shown.get(hole, ".") for hole in holes)
            fives = " ".join(marks[at : at + 5] for at in range(0, len(marks), 5))
            lines.append(f"{narrator.side_name(side):<{width}} {start:>3} {fives} {holes[-1]}")
        lines.append("-- skunk line --" if holes[-1] in rules.skunk_lines[:1] else "")
    for side, (front, back) in enumerate(sides):
        shared = rules.seats > rules.sides
        whose = f"{narrator.side_name(side)}: the" if shared else narrator.whose(side)
        lines.append(f"{whose} front peg (X) is on {front}, back peg (x) on {back}.")
        lines += [
            f"{whose} par (P) for this deal is {hole}." for hole in par[side : side + 1] if hole > 0
        ]
    return lines
