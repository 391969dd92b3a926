"""The rows of a sheet that are games, each with what it takes from the lines above it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from crib.features.records.format.lines import Entry, entry_of
from crib.features.records.format.record import HEADERS
from crib.features.records.sheets.cells import is_blank, number_in
from crib.features.records.sheets.grid import Grid, Row
from crib.features.records.sheets.layout import REPEATABLE, Layout
from crib.features.records.sheets.reading import RESULT_ROLES, LeftOut, Role
from crib.notation.dates import WRITTEN_DATE
from crib.notation.files import Line
from crib.table.work import Work, gathered

_DITTO = {'"', "''", "〃", "”", "ditto", "same"}
_SAYS_WHICH_GAME = {Role.NUMBER, Role.DATE, Role.OPPONENT, Role.WINNER, Role.LOSER}
_OF_ONE_GAME = ("id", "seed", "match", "replay")
_NAME = re.compile(r'"?(?:your )?name"? ?[:,;\t][\s:,;"]*([^,;\t"]+)', re.IGNORECASE)
_HAS_A_YEAR = re.compile(r"\d\d\d\d|\d\W\d+\W|-\d\d$")
_TO_61 = re.compile(r"\bto 61\b", re.IGNORECASE)


class GameRow(NamedTuple):
    line: int
    cells: dict[Role, str]
    """By role, for the roles that only one column can have. None is blank."""
    written: Sequence[str]
    """Every cell, by its column."""
    above: Mapping[str, Entry]
    """The headers that hold for it. Rows under the same headers share the one mapping."""


def headers_in(line: Line) -> dict[str, Entry]:
    """Return what a header or a title says of the rows below it. "Table 1" is only a title."""
    entry = entry_of(line)
    if entry.key in HEADERS and entry.key not in _OF_ONE_GAME:
        is_title = entry.key == "table" and not any(map(str.isalpha, entry.value))
        return {} if is_title else {entry.key: entry._replace(value=entry.value.strip('"'))}
    said = {}
    if name := _NAME.match(line.text):
        said["player"] = name[1].strip()
    if (date := WRITTEN_DATE.search(entry.value)) and _HAS_A_YEAR.search(date[0]):
        said["date"] = date[0]
    if _TO_61.search(entry.value):
        said["table"] = "short"
    return {key: Entry(line.number, key, value) for key, value in said.items()}


def game_rows(layout: Layout, left_out: list[LeftOut]) -> Work[list[GameRow]]:
    """Return the rows that are games, and add the rest to `left_out`."""
    places = [(c.role, c.at) for c in layout.columns if c.role and c.role not in REPEATABLE]
    results = [column.at for column in layout.having(*RESULT_ROLES, Role.STATUS)]
    games: list[GameRow] = []
    for above, block in _blocks(layout.grid, left_out):
        rows = yield from gathered((row, _by_role(row, places)) for row in block)
        if _ends_with_a_sum(rows, results):
            left_out.append(LeftOut(rows.pop()[0].line, "a total"))
        before: dict[Role, str] = {}
        for row, cells in rows:
            yield
            is_empty = all(role is Role.NUMBER or is_blank(cells[role]) for role in cells)
            # A dash for game points is a loss, unless the whole row is struck out.
            is_loss = Role.GAME_POINTS in cells and not is_empty
            _carry_down(cells, before)
            before = cells
            if "bye" in (cells.get(role, "").lower() for role in (Role.OPPONENT, Role.LOSER)):
                left_out.append(LeftOut(row.line, "a bye"))
            elif is_loss or not all(is_blank(row.cells[at]) for at in results):
                games.append(GameRow(row.line, cells, row.cells, above))
            elif cells.keys() != {Role.NUMBER}:
                left_out.append(LeftOut(row.line, "a row with no result"))
    return games


def _blocks(grid: Grid, left_out: list[LeftOut]) -> Iterator[tuple[dict[str, Entry], list[Row]]]:
    """Yield each run of rows, with the headers that stand above it."""
    between = list(reversed(grid.between))
    above: dict[str, Entry] = {}
    block: list[Row] = []
    for row in grid.rows:
        while between and between[-1].number < row.line:
            if block:
                yield above, block
            line = between.pop()
            said = headers_in(line)
            if not said and any(map(str.isdigit, line.text)):  # It might have been meant as a game.
                left_out.append(LeftOut(line.number, "a title"))
            above, block = above | said, []
        block.append(row)
    yield above, block
    left_out += [LeftOut(line.number, "a title") for line in between]


def _by_role(row: Row, places: Sequence[tuple[Role, int]]) -> dict[Role, str]:
    # Under game points, a dash is how a card writes a loss.
    return {
        role: cell
        for role, at in places
        if (cell := row.cells[at]) and (role is Role.GAME_POINTS or not is_blank(cell))
    }


def _carry_down(cells: dict[Role, str], before: Mapping[Role, str]) -> None:
    """Fill in what is often written only once: a night's date and opponent, and a card's name."""
    for role, cell in cells.items():
        if cell in _DITTO and role in before:
            cells[role] = before[role]
    if Role.DATE not in cells and Role.DATE in before:
        cells[Role.DATE] = before[Role.DATE]
        if Role.OPPONENT in before and before[Role.OPPONENT].lower() != "bye":
            cells.setdefault(Role.OPPONENT, before[Role.OPPONENT])
    if Role.PLAYER in before:
        cells.setdefault(Role.PLAYER, before[Role.PLAYER])


def _ends_with_a_sum(rows: Sequence[tuple[Row, dict[Role, str]]], places: Sequence[int]) -> bool:
    """Return whether the last row does not say which game it is, and adds up those above."""
    if len(rows) < 2 or _SAYS_WHICH_GAME & rows[-1][1].keys():
        return False
    *earlier, (last, _) = rows
    sums: Counter[int] = Counter()
    for row, _ in earlier:
        sums.update({at: number_in(row.cells[at]) or 0 for at in places})
    agree = [number_in(last.cells[at]) == sums[at] for at in places if last.cells[at]]
    if Role.NUMBER in earlier[-1][1]:
        return any(agree) if len(earlier) > 1 else bool(agree) and all(agree)
    return len(earlier) > 1 and bool(agree) and all(agree)
