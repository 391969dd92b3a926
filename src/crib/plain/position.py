"""The table in words."""

from crib.core.view import Phase
from crib.live.game import LiveGame
from crib.narration.events import in_order

HOLES_A_STREET = 30


def summary(game: LiveGame) -> str:
    """What is always in sight at a real table: the score, the crib and the starter."""
    view, narrator = game.view, game.narrator
    parts = [narrator.score(view.scores)]
    if view.deal_number:
        parts.append(f"{narrator.whose(view.dealer)} crib")
    if view.starter:
        parts.append(f"Starter {view.starter}")
    return ". ".join(parts) + "."


def holding(game: LiveGame) -> str:
    view = game.view
    hand = f"You hold {in_order(view.hand) or 'no cards'}."
    if view.phase is not Phase.PLAY:
        return hand
    pile = f" ({' '.join(map(str, view.pile))})" if view.pile else ""
    return f"Count {view.total}{pile}. {hand}"


def board(game: LiveGame) -> list[str]:
    """A board with holes in fives, then the same in words."""
    view, narrator = game.view, game.narrator
    sides = list(zip(view.scores, view.back_pegs, strict=True))
    width = max(len(narrator.side_name(side)) for side in range(len(sides)))
    lines = []
    for start in range(1, view.rules.target, HOLES_A_STREET):
        holes = range(start, start + HOLES_A_STREET)
        for side, (front, back) in enumerate(sides):
            marks = "".join("X" if h == front else "x" if h == back else "." for h in holes)
            fives = " ".join(marks[at : at + 5] for at in range(0, len(marks), 5))
            lines.append(f"{narrator.side_name(side):<{width}} {start:>3} {fives} {holes[-1]}")
        lines.append("-- skunk line --" if holes[-1] in view.rules.skunk_lines[:1] else "")
    for side, (front, back) in enumerate(sides):
        shared = view.rules.seats > view.rules.sides
        whose = f"{narrator.side_name(side)}: the" if shared else narrator.whose(side)
        lines.append(f"{whose} front peg (X) is on {front}, back peg (x) on {back}.")
    return lines
