"""Reading and replaying the records of a big file on every core, ahead of the plan."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from functools import partial

from crib.core.errors import CribError
from crib.features.records.checking import CheckedGame, check_as_written
from crib.features.records.format.lines import Entry
from crib.features.records.format.reader import entries_by_game, game_of
from crib.features.records.format.record import IN_PLAY, DealRecord, GameRecord
from crib.notation.files import Line
from crib.table.cores import map_on_cores

ReadRecord = tuple[GameRecord, CheckedGame | None]
"""A record and, if that has been done already, what `check_as_written` made of it."""

_GAMES_A_BATCH = 20
_PlainEntries = list[tuple[int, str, str]]
"""Plain tuples pickle many times as fast as named ones."""


def read_on_cores(
    lines: Iterable[Line], player: str, now: datetime
) -> Generator[ReadRecord, None, None]:
    """Yield each game in turn, and raise at the first fault, just as `read_records` does."""
    sent: deque[list[Entry]] = deque()

    def batches() -> Iterator[list[_PlainEntries]]:
        batch: list[_PlainEntries] = []
        try:
            for entries in entries_by_game(lines):
                sent.append(entries)
                batch.append([(line, key, value) for line, key, value in entries])
                if len(batch) == _GAMES_A_BATCH:
                    yield batch
                    batch = []
        except CribError:
            yield batch  # It may hold an earlier fault.
            raise
        yield batch

    with closing(map_on_cores(partial(_check_batch, player, now), batches())) as answers:
        for answer in answers:
            for found in answer:
                entries = sent.popleft()
                yield found or (game_of(entries, player), None)


def _check_batch(player: str, now: datetime, batch: list[_PlainEntries]) -> list[ReadRecord | None]:
    return [_check(list(map(Entry._make, entries)), player, now) for entries in batch]


def _check(entries: list[Entry], player: str, now: datetime) -> ReadRecord | None:
    """Return None for a game with a fault. The plan reads that again, and tells it in its turn."""
    try:
        record = game_of(entries, player)
        if not record.deals or record.headers.status == IN_PLAY:
            return record, None
        checked = check_as_written(record, now)
    except CribError:
        return None
    # The plan asks only whether there are deals, and they are slow to send.
    return replace(record, deals=[DealRecord(record.deals[0].line)], draws=[]), checked
