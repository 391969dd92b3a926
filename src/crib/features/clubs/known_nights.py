"""Knowing some lines of a sheet for a night that is here, by the results that they share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from crib.features.clubs.meetings import SheetLine
from crib.features.clubs.outcomes import BoardGame, Win
from crib.storage.people import Person

_ENOUGH_TO_KNOW = 4
"""Two nights do not share a run of so many results, with the same people and the same spreads."""
_TOO_MANY_STRANGE = 10
"""After so many more strange lines than known ones, the rest cannot be the same night's."""

_Result = tuple[frozenset[Person], Win]


def split_by_night(
    lines: Sequence[SheetLine], games: Iterable[BoardGame], today: date
) -> Iterator[tuple[date, Sequence[SheetLine]]]:
    """Yield undated lines with their day: first any that tell of earlier nights, then today's.

    So a sheet is known again when a row has changed, or when it has grown at its foot.
    """
    nights: dict[date, Counter[_Result]] = defaultdict(Counter)
    for game in games:
        nights[game.day][_result(game)] += 1
    while lines and nights:
        (lead, length), day = max((_known_start(lines, nights[day]), day) for day in nights)
        if lead < _ENOUGH_TO_KNOW:
            break
        rest = lines[length:]
        if len(rest) < _ENOUGH_TO_KNOW or are_mostly_among(lines[:length], rest):
            length = len(lines)  # The rest is no night of its own.
        yield day, lines[:length]
        lines = lines[length:]
        del nights[day]
    if lines:
        yield today, lines


def are_mostly_among(lines: Iterable[SheetLine], others: Iterable[SheetLine | BoardGame]) -> bool:
    """Return whether most of some lines' results are also those of other lines, or of games."""
    told = {_result(line) for line in lines}
    return 2 * len(told.intersection(map(_result, others))) > len(told)


def _known_start(lines: Iterable[SheetLine], night: Counter[_Result]) -> tuple[int, int]:
    """Return the most by which a night's results outnumber strange lines, and after how many."""
    on_cards = Counter[tuple[Person | None, _Result]]()
    known: set[_Result] = set()
    strange, best = 0, (0, 0)
    for length, line in enumerate(lines, 1):
        result = _result(line)
        on_cards[line.holder, result] += 1
        if on_cards[line.holder, result] > night[result]:
            strange += 1
        elif line.win.margin is not None:
            known.add(result)
        best = max(best, (len(known) - strange, length))
        if strange - len(known) > _TOO_MANY_STRANGE:
            break
    return best


def _result(told: SheetLine | BoardGame) -> _Result:
    return frozenset(told.people), told.win
