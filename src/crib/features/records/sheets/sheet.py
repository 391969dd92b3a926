"""Sheets of results, a game to a row: a club night's card, a list of scores, or Crib's own CSV."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from crib.core.errors import CribError
from crib.features.records.format.lines import Entry, entry_of
from crib.features.records.format.record import HEADERS, GameRecord, RecordError, on_line
from crib.features.records.sheets.reading import NO_CHOICES, Sheet, SheetChoices
from crib.features.records.sheets.rows import Row, game_of_row
from crib.notation.dates import WRITTEN_DATE
from crib.notation.files import Line

MOST_ROWS = 100_000

_LINES_ABOVE = 12
_MINE, _THEIRS = r"(?:my|our|your|player s?|player)", r"(?:their|opp(?:onent)?(?: s|s)?)"
_POINTS = r"(?:score|points|pts|pegs|total)"
_COLUMNS = {
    "number": r"(?:game|gm|round|match)?(?: ?(?:no|number|num|id))?",
    "date": r"date(?: played| time)?|day|played|when",
    "time": r"time",
    "player": r"player(?: name| 1)?|name",
    "opponent": rf"{_THEIRS}(?: name| initials)?|player 2|versus|vs?|played against",
    "against": r"against",
    "game points": r"(?:game|match) ?(?:points?|pts)|gps?|points|pts",
    "plus": r"(?:spread |points )?(?:plus|\+)(?: spread| points)?|won by",
    "minus": r"(?:spread |points )?(?:minus|-)(?: spread| points)?|lost by",
    "margin": r"(?:net |points? )?(?:spread|margin|diff\w*)(?: points)?|net|\+ -|plus minus",
    "score": rf"(?:{_MINE} |final )?(?:score|pegs)|{_MINE} {_POINTS}|me|us|mine|(?:points )?for",
    "their score": rf"{_THEIRS} {_POINTS}|them|theirs|(?:score|points) against",
    "won": r"won|win|result|outcome|w l|w or l|w(?:on|in) los[ts]",
    "lost": r"lost|loss",
    "winner": r"winner|who won",
    "loser": r"loser|who lost",
    "first deal": r"(?:first|1 st) (?:deal(?:er)?|crib)|dealer|(?:who )?dealt first",
    **{name: name for name in ("computer", "table", "status", "assisted", "skunk", "departures")},
}
_SCORES = {"score", "their score", "plus", "minus", "margin", "game points", "won", "winner"}
_NAMED_SCORE = re.compile(
    rf"(?i)(.{{1,60}}?)(?:['’]s)?[\s_-]+{_POINTS}|{_POINTS}[\s_:(-]++(.+?)\)?"
)
_TOTALS = re.compile(r"(?i)\W*(?:(?:grand |sub ?)?totals?|sum|average|net)\b.*|\d+/\d+ ?[-+−]\d+")
_TWO_SCORES = re.compile(r"(?<!\w)(\d{1,3})(?:[-–\s,;|]{1,3}| to )(\d{1,3})(?!\w)")
_OUTCOME = re.compile(r"(?i)\b(?:(beat|won|win|w)|lost|loss|l)\b(?: (?:to|against|vs?)\b)?")
_ASIDE = re.compile(r"(?i)\b(?:vs?|versus|against|(?:a )?(?:double )?skunk(?:ed)?)\b\.?|[(),;|:!]")
_HALVES = {"+": "plus", "-": "minus", "−": "minus", "plus": "plus", "minus": "minus"}


def sheet_or_lines(
    lines: Iterable[Line], player: str, players: Collection[str], choices: SheetChoices = NO_CHOICES
) -> Sheet | Iterable[Line]:
    """Return the sheet that the lines hold, or the lines again if they are no sheet.

    `players` are all who have a career here.
    """
    lines = iter(lines)
    top = list(islice(lines, _LINES_ABOVE))
    for at, line in enumerate(top):
        if entry_of(line).key == "crib record":
            break
        rest = chain(top[at + 1 :], lines)
        if (date := WRITTEN_DATE.match(line.text)) and re.search(
            r"\d\W+\d", line.text[date.end() :]
        ):
            return _games(chain(top[:at], _unheaded(chain([line], rest))), player, [])
        for delimiter in "\t;,|":
            names = _cells(line.text, delimiter)
            below = [_cells(each.text, delimiter) for each in top[at + 1 :]]
            if columns := _columns(names, below):
                if below and any(below[0]) and {c.lower() for c in below[0]} <= {"", *_HALVES}:
                    # "Spread" stands over a column for each sign.
                    for under, cell in enumerate(below[0][: len(names)]):
                        if cell:
                            names[under] = columns[under] = _HALVES[cell.lower()]
                    next(rest)
                with on_line(line.number):
                    seated = _settle_named_columns(
                        names, columns, _player_above(top[:at]) or player, players
                    )
                spare = [name for name, c in zip(names, columns, strict=True) if name and not c]
                notes = [f"These columns were left out: {', '.join(spare)}."] if spare else []
                rows = _rows(rest, names, columns, delimiter, seated)
                return _games(chain(top[:at], rows), player, notes)
    return chain(top, lines)


def _cells(text: str, delimiter: str) -> list[str]:
    try:
        return [c.strip() for c in next(csv.reader([text], delimiter=delimiter), [])]
    except csv.Error:
        return []


def _columns(names: Sequence[str], below: Sequence[Sequence[str]]) -> list[str]:
    """Return what each column holds, or nothing if the row is no heading.

    "name" is a person's score.
    """
    if len(names) < 2 or any(re.fullmatch(r"[-+]?\d[\d\W]*", name) for name in names):
        return []
    columns = []
    for at, name in enumerate(names):
        words = " ".join(
            re.findall(r"[^\W\d_]+|\d+|\+|(?<!\w)-(?!\w)", name.lower().replace("−", "-"))
        )
        column = next((c for c in _COLUMNS if name and re.fullmatch(_COLUMNS[c], words)), "")
        first = next((row[at] for row in below if row[at:] and row[at].strip("-: ")), "")
        if column == "against":
            column = "their score" if first.isdigit() else "opponent"
        elif not column and _NAMED_SCORE.fullmatch(name):
            column = "name"
        columns.append(column)
    wanting = 2 - sum(column in ("score", "their score", "name") for column in columns)
    if wanting and any(columns) and not {"plus", "minus", "margin"}.intersection(columns):
        row = next(iter(below), ())
        figures = [at for at, cell in enumerate(row[: len(names)]) if cell.isdigit()]
        if len(figures := [at for at in figures if not columns[at]]) == wanting:
            columns = ["name" if at in figures else c for at, c in enumerate(columns)]
    scored = _SCORES.intersection(columns) or "name" in columns
    known = sum(map(bool, columns))
    return columns if known > 1 and (scored or known > 2) and ":" not in names[0] else []


def _settle_named_columns(
    names: Sequence[str], columns: list[str], player: str, players: Collection[str]
) -> dict[str, str]:
    """Settle whose each named column of scores is. Return the names, as cells for every row."""
    people = {}
    for at in (at for at, column in enumerate(columns) if column == "name"):
        found = _NAMED_SCORE.fullmatch(names[at])
        people[at] = (found[1] or found[2]) if found else names[at]
    if len(people) > 2:
        raise CribError(f"a sheet can have the scores of two people, not {len(people)}")
    known = [name.casefold() for name in (player, *players)]
    order = sorted(
        people,
        key=lambda at: (people[at].casefold() != known[0], people[at].casefold() not in known),
    )
    wanted = [column for column in ("score", "their score") if column not in columns]
    for at, column in zip(order, [*wanted, "", ""], strict=False):
        columns[at] = column
    for column, times in Counter(filter(None, columns)).items():
        if times > 1 and column != "number":
            twins = " and ".join(
                f'"{n}"' for n, c in zip(names, columns, strict=True) if c == column
            )
            raise CribError(f"the columns {twins} both seem to hold the {column}: rename one")
    roles = {"score": "player", "their score": "opponent"}
    return {roles[columns[at]]: people[at] for at in people if columns[at]}


def _player_above(lines: Iterable[Line]) -> str | None:
    return next((e.value for e in map(entry_of, lines) if e.key == "player"), None)


def _rows(
    lines: Iterator[Line],
    names: Sequence[str],
    columns: Sequence[str],
    delimiter: str,
    seated: Mapping[str, str],
) -> Iterator[Row | Line]:
    """Yield the rows, with any line between them that is a title or a header."""
    numbers: list[int] = []
    earlier: list[dict[str, str]] = []

    def texts() -> Iterator[str]:
        for line in lines:
            if numbers or not re.match(r"#(?!\d)", line.text):
                numbers.append(line.number)
                yield line.text + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, strict=True):
            line, cells = numbers[0], [" ".join(cell.split()) for cell in cells]
            numbers.clear()
            written = [cell for cell in cells if cell.strip("-–—: ")]
            if not written or written == [name for name in names if name.strip("-–—: ")]:
                continue
            if _stands_between(between := Line(line, ",".join(written)), written):
                earlier.clear()
                yield between
                continue
            if any(cells[len(columns) :]):
                cause = f"this row has {len(cells)} cells, and the heading only {len(columns)}"
                raise RecordError(line, f'{cause}: put a cell that holds "{delimiter}" in quotes')
            row = {
                c: cell for c, cell in zip(columns, cells, strict=False) if c and cell in written
            }
            if row.keys() - {"number"} and not _is_total(written[0], row, earlier):
                earlier.append(row)
                yield Row(line, {**seated, **row})
    except csv.Error as error:
        raise RecordError(numbers[0], "a quotation mark here is never closed") from error


def _stands_between(line: Line, cells: Sequence[str]) -> bool:
    if len(cells) > 2 or _TOTALS.fullmatch(cells[0]) or cells[0].isdigit():
        return False
    entry = entry_of(line)
    if entry.key in ("date", "player", "opponent", "table"):
        return entry.key == "date" or not _TWO_SCORES.search(entry.value)
    return len(cells) == 1 and bool(
        re.search(r"[^\W\d]{3}.* ", cells[0]) and WRITTEN_DATE.search(cells[0])
    )


def _is_total(first: str, row: Mapping[str, str], earlier: Sequence[Mapping[str, str]]) -> bool:
    """Return whether a row is a total.

    It has a label where no game would, or else nothing to say which game it is.
    """
    named = first in (row.get("opponent"), row.get("player"))
    if _TOTALS.fullmatch(first) and (not named or first.lower().rstrip("s:") == "total"):
        return True
    if not earlier or {"number", "opponent", "date"} & row.keys():
        return False

    def total(column: str) -> int:
        return sum(
            int(cell)
            for each in earlier
            if re.fullmatch(r"[-+]?\d{1,3}", cell := each.get(column, ""))
        )

    sums = [cell.lstrip("+") == str(total(column)) for column, cell in row.items()]
    return "number" in earlier[-1] or (len(earlier) > 1 and all(sums))


def _unheaded(lines: Iterable[Line]) -> Iterator[Row | Line]:
    for line in lines:
        date = WRITTEN_DATE.match(line.text)
        before, *scores = _TWO_SCORES.split(line.text[date.end() :] if date else "")
        if line.text.startswith("#") or _TOTALS.fullmatch(line.text):
            continue
        if not date or len(scores) != 3 or re.search(r"\d", words := f"{before} , {scores[2]}"):
            raise RecordError(line.number, 'write each game as "14 March 2026, Bob, 121-98"')
        name = " ".join(_ASIDE.sub(" ", _OUTCOME.sub(" ", words)).split()).strip("-– ")
        cells = {"date": date[0], "opponent": name, "score": f"{scores[0]}-{scores[1]}"}
        if outcome := _OUTCOME.search(words):
            # "Bob won" is about Bob, as "v Bob won" and "Bob, won" are not.
            theirs = name and re.match(rf"\W*{re.escape(name)} (?:won|lost)\b", words)
            cells["won"] = "yes" if bool(outcome[1]) != bool(theirs) else "no"
        yield Row(line.number, {column: cell for column, cell in cells.items() if cell})


def _games(found: Iterable[Row | Line], player: str, notes: list[str]) -> Sheet:
    rows = list(islice(found, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise RecordError(rows[-1][0], f"a sheet can have {MOST_ROWS:,} rows at most")
    day_first = _day_first(row.cells.get("date", "") for row in rows if isinstance(row, Row))
    games: list[GameRecord] = []
    shared: dict[str, Entry] = {}
    above: dict[str, str] = {}
    for row in rows:
        if isinstance(row, Line):
            above = {}
            shared |= _shared(entry_of(row))
        elif row.cells.get("opponent", "").lower() == "bye":
            notes.append(f"The bye on line {row.line} is no game, and was left out.")
        else:
            # A night's date, and its opponent, are often written only once.
            cells = row.cells if "date" in row.cells or "date" not in above else above | row.cells
            above = {column: cells[column] for column in ("date", "opponent") if column in cells}
            with on_line(row.line):
                games.append(game_of_row(Row(row.line, cells), shared, player, day_first))
    return Sheet(games, [], [], [], [], day_first, notes)


def _shared(entry: Entry) -> dict[str, Entry]:
    """Return what a header or a title says of the rows below it. "Table 1" is only a title."""
    if entry.key in HEADERS and entry.key not in ("id", "seed", "match", "replay"):
        titled = entry.key == "table" and not re.search(r"[^\W\d]", entry.value)
        return {} if titled else {entry.key: entry._replace(value=entry.value.strip('"'))}
    date = WRITTEN_DATE.search(entry.value)
    if date and re.search(r"\d\d\d\d|\d\W\d+\W|-\d\d$", date[0]):
        return {"date": Entry(entry.line, "date", date[0])}
    return {}


def _day_first(dates: Iterable[str]) -> bool | None:
    """Return whether the day comes before the month, or None if the dates do not show it.

    One date such as 14/3/2026 shows the order in which the sheet has them all.
    """
    numbers = (re.findall(r"\d+", date) for date in set(dates) if re.match(r"\d\d?\D\d", date))
    orders = set()
    for first, second, *_ in numbers:
        if int(first) > 12:
            orders.add(True)
        if int(second) > 12:
            orders.add(False)
    return orders.pop() if len(orders) == 1 else None
