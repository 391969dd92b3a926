"""Sheets of results, a game to a row: a club night's card, a list of scores, or Crib's own CSV.

The lines become a grid of cells (`grid`, or `lists` if there is no heading). Each column is given
a role (`headings`, `layout`), and whatever is in doubt is asked (`questions`, `days`). Then each
row (`rows`) becomes a game (`games`, from `people`, `outcomes` and `extras`).
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile

from crib.features.records.format.lines import entry_of
from crib.features.records.format.record import RecordError, on_line
from crib.features.records.sheets.days import Days
from crib.features.records.sheets.games import RowGame, RowReader, from_the_players_side
from crib.features.records.sheets.grid import Grid, likely_heading, plain_heading, read_grid
from crib.features.records.sheets.layout import Layout
from crib.features.records.sheets.lists import begins_a_list, read_list
from crib.features.records.sheets.people import SOMEONE
from crib.features.records.sheets.questions import (
    questions_about,
    questions_about_wins,
    require_games,
)
from crib.features.records.sheets.reading import (
    NO_CHOICES,
    Column,
    Role,
    Sheet,
    SheetChoices,
    SheetQuestion,
)
from crib.features.records.sheets.rows import GameRow, game_rows, headers_in
from crib.notation.files import Line
from crib.storage.people import NOBODY
from crib.table.work import Work, finish, gathered
from crib.text.words import listed

_LINES_ABOVE = 12
_MOST_FAULTS = 20
_EXAMPLES = 3
_ROWS_TRIED = 40


def sheet_or_lines(
    lines: Iterable[Line],
    player: str,
    players: Collection[str],
    choices: SheetChoices = NO_CHOICES,
    most_rows: int | None = None,
) -> Work[Sheet | Iterable[Line]]:
    """Return the sheet that the lines hold, or the lines again if they are no sheet.

    `player` is who is importing it, and `players` are all who have a career here.
    """
    lines = iter(lines)
    top = list(islice(lines, _LINES_ABOVE + 1))
    grid = yield from _grid(top, _at_most(most_rows, lines))
    if grid is None:
        return chain(top, lines)
    return (yield from _read(grid, player, players, choices))


def _at_most(rows: int | None, lines: Iterator[Line]) -> Iterator[Line]:
    """Yield the lines below a sheet's top, and refuse more than so many."""
    yield from islice(lines, rows)
    if line := next(lines, None):
        cause = f"a sheet can have {rows:,} rows here; divide this one, and import each part"
        raise RecordError(line.number, cause)


def _grid(top: Sequence[Line], rest: Iterator[Line]) -> Work[Grid | None]:
    start = list(takewhile(lambda line: entry_of(line).key != "crib record", top))
    first = next((at for at, line in enumerate(start) if begins_a_list(line)), len(start))
    if found := plain_heading(start[:first]) or likely_heading(start[: first + 1]):
        at, delimiter = found
        return (yield from read_grid(top[:at], top[at], chain(top[at + 1 :], rest), delimiter))
    if first < len(start):
        return (yield from read_list(top[:first], top[first].number, chain(top[first:], rest)))
    return None


def _read(grid: Grid, player: str, players: Collection[str], choices: SheetChoices) -> Work[Sheet]:
    owners = (headers_in(line).get("player") for line in grid.between if line.number < grid.line)
    layout = Layout(grid, choices, next((owner.value for owner in owners if owner), player))
    columns = [
        Column(column.text, column.role or Role.IGNORE, tuple(column.values[:_EXAMPLES]))
        for column in layout.columns
    ]
    left_out = list(grid.left_out)
    rows = yield from game_rows(layout, left_out)
    days = Days(_dates(rows), choices.day_first)
    yield
    questions = questions_about(layout, players)
    if questions:
        questions[0] = _without_dead_ends(questions[0], layout, players, choices)
    questions += [days.question] if days.question else []
    day_first = days.day_first if days.order_matters else None
    sheet = Sheet([], columns, questions, [], sorted(left_out), day_first, [])
    if questions:
        return sheet
    try:
        require_games(layout)
        reader = RowReader(layout, rows, days, player, players)
    except RecordError as fault:
        return sheet._replace(faults=[fault])
    games, faults = yield from _games(reader, rows)
    if _one_player_wins_all(games) and (questions := questions_about_wins(layout, len(games))):
        return sheet._replace(questions=questions)
    notes = list(_notes(layout, reader, games, player))
    turned = yield from from_the_players_side(games, player, layout.is_card)
    records = yield from gathered(game.record() for game in turned)
    holders = {game.line: game.names[0] for game in games} if layout.is_card else {}
    return sheet._replace(games=records, faults=faults, notes=notes, holders=holders)


def _without_dead_ends(
    question: SheetQuestion, layout: Layout, players: Collection[str], choices: SheetChoices
) -> SheetQuestion:
    """Leave out the answers that the rows do not bear out, unless no real answer would be left."""
    sound = []
    for answer in question.answers:
        answered = choices._replace(roles={**choices.roles, **answer.choices.roles})
        if not _is_a_dead_end(layout, players, answered):
            sound.append(answer)
    if all(set(answer.choices.roles.values()) == {Role.IGNORE} for answer in sound):
        return question
    return question._replace(answers=tuple(sound))


def _is_a_dead_end(asked: Layout, players: Collection[str], choices: SheetChoices) -> bool:
    """Return whether half the first rows are faults if read so. A slip in one row is not enough."""
    layout = Layout(asked.grid._replace(rows=asked.grid.rows[:_ROWS_TRIED]), choices, asked.player)
    if questions_about(layout, players):
        return False
    rows = finish(game_rows(layout, []))
    days = Days(_dates(rows), choices.day_first)
    if days.question:  # Either order will do for a trial.
        days = Days(_dates(rows), True)
    try:
        require_games(layout)
        games, faults = finish(_games(RowReader(layout, rows, days, layout.player, players), rows))
    except RecordError:
        return True
    return len(faults) >= len(games)


def _dates(rows: Iterable[GameRow]) -> dict[str, int]:
    """Return each date as it is written, with its first line."""
    lines: dict[str, int] = {}
    for row in rows:
        if above := row.above.get("date"):
            lines.setdefault(above.value, above.line)
        if Role.DATE in row.cells:
            lines.setdefault(row.cells[Role.DATE], row.line)
    return lines


def _games(
    reader: RowReader, rows: Iterable[GameRow]
) -> Work[tuple[list[RowGame], list[RecordError]]]:
    games: list[RowGame] = []
    faults: dict[int, RecordError] = {}
    for row in rows:
        yield
        try:
            with on_line(row.line):
                games.append(reader.game(row))
        except RecordError as fault:
            faults.setdefault(fault.line, fault)
            # A fault in a header would be a fault in every row under it.
            if len(faults) == _MOST_FAULTS or fault.line != row.line:
                break
    return games, list(faults.values())


def _notes(
    layout: Layout, reader: RowReader, games: Sequence[RowGame], player: str
) -> Iterator[str]:
    """Yield a sentence on each thing that was passed over, or taken for granted."""
    spare = [c.text or c.label for c in layout.having(None, Role.IGNORE) if c.values]
    if spare and not layout.has(Role.COMPUTER):
        yield f"These columns were left out: {', '.join(name[:40] for name in spare)}."
    if reader.are_to_61:
        yield "These are taken for games to 61, since no score reaches 121."
    is_somebodys = player != NOBODY.name and not layout.has(Role.COMPUTER)
    if games and is_somebodys and all(game.seat_of(player) is None for game in games):
        yield f"{player} played in none of these games."
    nameless = [game.line for game in games if game.names[1] == SOMEONE]
    if nameless and layout.has(Role.OPPONENT) and not layout.has(Role.COMPUTER):
        yield f"A game with no opponent is filed under {SOMEONE}: {_lines(nameless)}."
    if lines := reader.extras.unread_dealers:
        yield f"A first dealer who is not one of the players was left out: {_lines(lines)}."
    if lines := reader.extras.unread_hands:
        yield f"A best hand that could not be understood was left out: {_lines(lines)}."


def _one_player_wins_all(games: Sequence[RowGame]) -> bool:
    is_one_player = len({game.names[0].casefold() for game in games}) == 1
    return is_one_player and all(game.outcome and game.outcome.won for game in games)


def _lines(numbers: Sequence[int]) -> str:
    first = [str(number) for number in numbers[:5]] + ["others"] * (len(numbers) > 5)
    return f"{'lines' if len(first) > 1 else 'line'} {listed(first)}"
