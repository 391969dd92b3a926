"""The seating of a list of names, for people and for scripts."""

from collections.abc import Sequence

from crib.core.errors import CribError
from crib.features.clubs.seating import Round
from crib.notation.text import clean_name
from crib.text.report import Block, Grid, Heading, Paragraph, Report


def distinct_names(typed: Sequence[str]) -> list[str]:
    """Return names tidied, refusing any that is blank or that is given twice in any case."""
    names: dict[str, str] = {}
    for place, each in enumerate(typed, 1):
        if not each.strip():
            raise CribError(f"name {place} in the list is blank")
        name = clean_name(each)
        if name.casefold() in names:
            raise CribError(f"{name} is in the list twice; add an initial to tell two people apart")
        names[name.casefold()] = name
    return list(names.values())


def seating_report(rounds: Sequence[Round[str]]) -> Report:
    games = [each for each in rounds if not each.make_up]
    make_ups = [each for each in rounds if each.make_up]
    blocks: list[Block] = []
    for number, each in enumerate(games, 1):
        blocks += _tables(f"Game {number}", each)
    for number, each in enumerate(make_ups, 1):
        blocks += _tables(f"Make-up game {number}" if make_ups[1:] else "Make-up game", each)
    data = {
        "rounds": [each.pairs for each in games],
        "sitting_out": [each.sitting_out for each in games],
        "make_up": [each.pairs for each in make_ups],
        "extra": next((each.extra for each in make_ups if each.extra), None),
    }
    return Report("Seating", blocks, data)


def _tables(title: str, seated: Round[str]) -> list[Block]:
    rows = [(str(table), *pair) for table, pair in enumerate(seated.pairs, 1)]
    blocks: list[Block] = [Heading(title), Grid(("Table", "Player", "Opponent"), rows, (0,))]
    if seated.sitting_out:
        blocks.append(Paragraph(f"{seated.sitting_out} sits out."))
    if seated.extra:
        blocks.append(
            Paragraph(f"This is an extra game for {seated.extra}, and does not count for them.")
        )
    return blocks
