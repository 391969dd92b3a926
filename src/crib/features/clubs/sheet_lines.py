"""The rows of a sheet that the import has read, as the lines of a club's nights."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from crib.features.career.nights import night_of
from crib.features.clubs.known_nights import split_by_night
from crib.features.clubs.meetings import SheetLine
from crib.features.clubs.outcomes import BoardGame, Win
from crib.features.records.format.record import GameRecord, RecordError
from crib.features.records.importing import ReadFile
from crib.features.records.sheets.people import SOMEONE
from crib.features.records.storing import ReadyGame
from crib.storage.people import Person
from crib.table.people import DEFAULT_NAME
from crib.table.work import Work

_HIGHEST_NUMBER = 99


def lines_by_day(
    read: ReadFile, games: Mapping[str, BoardGame], at_clubs: Sequence[BoardGame]
) -> Work[dict[date, list[SheetLine]]]:
    """Return each night's lines, or raise at a row that can be no game of a club's.

    A row that was imported before belongs to the day of its game, and one whose game was deleted
    is left out.
    """
    by_number = {game.id: game for game in games.values()}
    earlier = {
        known.ready.line: by_number.get(known.twin.number or 0)
        for known in read.plan.known
        if known.twin and (known.ready.game.uid in games or not known.ready.is_dated)
    }
    days: dict[date, list[SheetLine]] = defaultdict(list)
    undated = []
    for line in _lines(read):
        yield
        if game := earlier.get(line.ready.line):
            days[game.day].append(line._replace(people=game.people, win=game.win))
        elif line.ready.is_dated:
            days[line.ready.game.started.astimezone().date()].append(line)
        else:
            undated.append(line)
    if undated:
        today = night_of(undated[0].ready.game.started)
        for day, lines in split_by_night(undated, at_clubs, today):
            days[day] += lines
    nights = {}
    for day in sorted(days):
        nights[day] = _without_a_running_count(days[day])
        yield
    return nights


def _lines(read: ReadFile) -> Iterator[SheetLine]:
    assert read.sheet
    plan, holders = read.plan, read.sheet.holders
    readies = [*plan.new, *(known.ready for known in plan.known if known.twin)]
    by_line = {ready.line: ready for ready in readies}
    for record in read.sheet.games:
        if ready := by_line.get(record.line):
            yield _line(record, ready, holders.get(record.line))


def _line(record: GameRecord, ready: ReadyGame, holder: str | None) -> SheetLine:
    game, result = ready.game, ready.summaries[ready.game.seat].result
    if len(game.seats) != 2 or len(game.people) != 2 or result is None:
        raise RecordError(ready.line, "a club's game is one that two people have finished")
    ours, theirs = game.people[game.seat], game.people[1 - game.seat]
    if Person(DEFAULT_NAME) in (ours, theirs):
        cause = "nothing says whose card this is: add a column called Player, or give --player"
        raise RecordError(ready.line, cause)
    if record.headers.opponent == SOMEONE:
        raise RecordError(ready.line, "a club's game needs the names of both who played")
    margin = None
    if result.score is not None and result.their_score is not None:
        margin = abs(result.score - result.their_score)
    whose = None
    if holder is not None:
        whose = ours if holder.casefold() == record.headers.player.casefold() else theirs
    number = record.number if 0 < (record.number or 0) <= _HIGHEST_NUMBER else None
    win = Win(ours if result.won else theirs, margin)
    return SheetLine(ready, (ours, theirs), win, whose, number)


def _without_a_running_count(lines: list[SheetLine]) -> list[SheetLine]:
    """Drop the numbers of a night's rows if they only count the rows, as "1" to "45" does."""
    numbers = [line.number for line in lines if line.number]
    most_played = max(Counter(person for line in lines for person in line.people).values())
    is_one_card = len({line.holder for line in lines}) == 1 and lines[0].holder is not None
    if len(set(numbers)) == len(numbers) > max(most_played, 2) and not is_one_card:
        return [line._replace(number=None) for line in lines]
    return lines
