"""Finding a sheet's heading, and splitting what is under it into rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from crib.features.records.format.lines import entry_of
from crib.features.records.format.record import HEADERS, RecordError
from crib.features.records.sheets.cells import LONGEST, Kind, is_blank, kind_of
from crib.features.records.sheets.headings import read_heading
from crib.features.records.sheets.reading import RESULT_ROLES, LeftOut, Role
from crib.notation.dates import WRITTEN_DATE
from crib.notation.files import Line
from crib.table.work import Work, gathered

MOST_ROWS = 100_000
MOST_COLUMNS = 200

_T = TypeVar("_T")
_DELIMITERS = "\t;,|"
_FIGURES = (Kind.NUMBER, Kind.TWO_SCORES, Kind.DATE)
_SIGNS = {"+": "Plus", "-": "Minus", "−": "Minus", "plus": "Plus", "minus": "Minus"}
_TOTAL_WORDS = {"total", "totals", "subtotal", "sum", "average", "avg", "net", "wins", "overall"}
_WITH_TOTAL = {"grand", "sub", "games", "game", "points", "spread", "won", "score", "season"}
_CARD_TOTAL = re.compile(r"\d+/\d+ ?[-+−]\d+")
_TWO_NUMBERS = re.compile(r"\d\W{1,3}\d")


class Row(NamedTuple):
    line: int
    cells: list[str]
    """One for each column."""


class Grid(NamedTuple):
    line: int
    """The heading's."""
    headings: list[str]
    rows: list[Row]
    between: list[Line]
    """The titles and headers above and among the rows, which say something of those below."""
    left_out: list[LeftOut]


class HeadingLine(NamedTuple):
    at: int
    delimiter: str


def plain_heading(top: Sequence[Line]) -> HeadingLine | None:
    """Return the first line whose words show it to be a heading."""
    for at, delimiter, cells in _lines_of_words(top):
        headings = [read_heading(cell) for cell in cells]
        roles = [each.role for each in headings if each.role not in (None, Role.IGNORE)]
        known = len(roles) + sum(each.anyone and not each.role for each in headings)
        if known > 2 or (known == 2 and RESULT_ROLES.intersection(roles)):
            return HeadingLine(at, delimiter)
    return None


def likely_heading(top: Sequence[Line]) -> HeadingLine | None:
    """Return the first line of words, such as "Ada,Bob", that has a row of figures under it."""
    for at, delimiter, cells in _lines_of_words(top[:-1]):
        under = next(filter(_has_words, top[at + 1 :]), top[-1])
        below = _split(under.text, delimiter)
        is_header = len(cells) == 2 and entry_of(top[at]).key in HEADERS
        if is_header or entry_of(under).key:
            continue
        fits = 1 < len(below) <= len(_split(top[at].text, delimiter))
        if fits and any(kind_of(cell) in (*_FIGURES, Kind.WIN_OR_LOSS) for cell in below):
            return HeadingLine(at, delimiter)
    for at, line in enumerate(top):
        if read_heading(line.text).role is Role.WINNER:  # A tally may have no other column.
            return HeadingLine(at, ",")
    return None


def _lines_of_words(top: Sequence[Line]) -> Iterator[tuple[int, str, list[str]]]:
    """Yield each way to split each line into two or more cells, none of which is a figure."""
    for at, line in enumerate(top):
        for delimiter in sorted(_DELIMITERS, key=line.text.count, reverse=True):
            cells = [cell for cell in _split(line.text, delimiter) if cell][:MOST_COLUMNS]
            if len(cells) < 2 or ": " in cells[0] or line.text.startswith("# "):
                continue
            if cells[0].endswith(":") and not cells[1].endswith(":"):
                continue
            if _has_words(line) and not any(kind_of(cell) in _FIGURES for cell in cells):
                yield at, delimiter, cells


def _has_words(line: Line) -> bool:
    """Return whether a line is more than a rule under a heading, such as "---|---"."""
    return any(map(str.isalnum, line.text))


def _split(text: str, delimiter: str) -> list[str]:
    try:
        return _tidied(next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), []))
    except csv.Error:
        return []


def _tidied(cells: Iterable[str]) -> list[str]:
    return [" ".join(cell.split()) for cell in cells]


def within_the_limit(rows: Iterable[_T], line: int) -> Work[list[_T]]:
    found = yield from gathered(islice(rows, MOST_ROWS + 1))
    if len(found) > MOST_ROWS:
        raise RecordError(line, f"a sheet can have {MOST_ROWS:,} rows at most")
    return found


def read_grid(
    above: Sequence[Line], heading: Line, below: Iterable[Line], delimiter: str
) -> Work[Grid]:
    written = _split(heading.text, delimiter)
    if any(written[MOST_COLUMNS:]):
        raise RecordError(heading.number, f"a sheet can have {MOST_COLUMNS} columns at most")
    grid = Grid(heading.number, written[:MOST_COLUMNS], [], list(above), [])
    width, repeats = len(grid.headings), [_folded(written)]
    records = yield from within_the_limit(_records(below, delimiter, grid), heading.number)
    for line, cells in records:
        yield
        cells = _tidied(cells)
        filled = [cell for cell in cells if not is_blank(cell)]
        if not grid.rows and _name_the_signs(grid.headings, cells):
            repeats.append(_folded(cells))
        elif not filled or _folded(cells) in repeats:
            continue
        elif is_total(filled[0]):
            grid.left_out.append(LeftOut(line, "a total"))
        elif _stands_between(line, filled):
            grid.between.append(Line(line, ",".join(filled)))
        elif any(cells[width:]):
            cause = f"this row has {len(cells)} cells, and the heading only {width}"
            raise RecordError(line, f'{cause}: put a cell that holds "{delimiter}" in quotes')
        else:
            grid.rows.append(Row(line, cells[:width] + [""] * (width - len(cells))))
    return grid


def _folded(cells: Sequence[str]) -> str:
    return "\t".join(cells).lower().rstrip()


def _records(lines: Iterable[Line], delimiter: str, grid: Grid) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's first line and its cells. A cell in quotes may run over several lines."""
    numbers: list[int] = []

    def texts() -> Iterator[str]:
        for line in lines:
            if not numbers and is_comment(line.text, delimiter):
                grid.left_out.append(LeftOut(line.number, "a comment"))
            else:
                numbers.append(line.number)
                yield line.text + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, strict=True, skipinitialspace=True):
            yield numbers[0], cells
            numbers.clear()
    except csv.Error as error:
        raise RecordError(numbers[0], "a quotation mark here is never closed") from error


def is_comment(text: str, delimiter: str) -> bool:
    """Return whether a line is a remark, and not a row that begins with "#3" or "#N/A"."""
    if not text.startswith("#") or text[1:].lstrip()[:1].isdigit():
        return False
    return text.startswith(("# ", "##")) or delimiter not in text


def is_total(first: str) -> bool:
    """Return whether a row's first cell calls it a total."""
    if len(first) > LONGEST or first.isdigit():
        return False
    words = first.lower().strip("*=: ").split()
    if _TOTAL_WORDS.intersection(words):
        return words[0] in ("total", "totals") or set(words) <= _TOTAL_WORDS | _WITH_TOTAL
    return bool(_CARD_TOTAL.fullmatch(first))


def _name_the_signs(headings: list[str], cells: Sequence[str]) -> bool:
    """Take a second row of headings, in which "Spread" stands over a column for each sign."""
    if not any(cells) or any(cell and cell.lower() not in _SIGNS for cell in cells):
        return False
    signs = {at: _SIGNS[cell.lower()] for at, cell in enumerate(cells[: len(headings)]) if cell}
    if sorted(signs.values()) != ["Minus", "Plus"]:
        return False
    for at, sign in signs.items():
        headings[at] = sign
    return True


def _stands_between(line: int, filled: Sequence[str]) -> bool:
    """Return whether a row is a header such as "Player: Di", or a title with a night's date."""
    if len(filled) > 2 or not filled[0][0].isalpha():
        return False
    first = filled[0].lower()
    if first.startswith(("name:", "name :")) or first == "name":
        return True
    if first.startswith(("date", "player", "opponent", "table")):
        entry = entry_of(Line(line, ",".join(filled)))
        if entry.key in HEADERS:
            return entry.key == "date" or not _TWO_NUMBERS.search(entry.value)
    return len(filled) == 1 and " " in first and bool(WRITTEN_DATE.search(first))
