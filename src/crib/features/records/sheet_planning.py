"""Planning the import of a sheet, which may have been imported before it changed. It only reads."""

from collections.abc import Sequence

from crib.features.records.format.record import GameRecord
from crib.features.records.identity import (
    name_undated,
)
from crib.features.records.known_results import KnownResults
from crib.features.records.naming import NameBook, are_seated_alike, written_seat
from crib.features.records.plan import ImportPlan, KnownGame
from crib.features.records.planning import Planner, unchecked
from crib.storage import games
from crib.storage.database import Database
from crib.storage.stored_game import SeatKind
from crib.table.work import Work

_MANY_LOOKALIKES = 5
"""So many are worth a question, however long the sheet."""


def plan_sheet(
    db: Database, rows: Sequence[GameRecord], names: NameBook, *, same_sheet: bool | None
) -> Work[ImportPlan]:
    """Return what importing the rows of a sheet would do, or raise at the first fault."""
    results = KnownResults(db)
    imported_to = yield from name_undated(rows, names, results.is_used)
    plan = yield from Planner(db, names, results, is_sheet=True).plan(unchecked(rows))
    if (yield from _recall_names(db, rows, plan, names, results)):
        results = KnownResults(db)
        plan = yield from Planner(db, names, results, is_sheet=True).plan(unchecked(rows))
    yield from _settle_lookalikes(plan, results, imported_to, same_sheet)
    return plan


def _settle_lookalikes(
    plan: ImportPlan, here: KnownResults, imported_to: int, same_sheet: bool | None
) -> Work[None]:
    """Deal with the new rows that have no date and look like games here.

    A sheet that was changed above its foot has such rows, and so may another night's. Those up to
    line `imported_to` were left out of an earlier import, and so are left out again.
    """
    rows = [ready for ready in plan.new if not ready.is_dated]
    twins = yield from here.alike_on_any_day(rows)
    further = [ready for ready in rows if ready.line > imported_to]
    doubtful = [ready for ready in further if ready.game.uid in twins]
    if not same_sheet:
        for ready in doubtful:
            del twins[ready.game.uid]
    is_most = len(doubtful) > 1 and 2 * len(doubtful) > len(further)
    if same_sheet is None and (is_most or len(doubtful) >= _MANY_LOOKALIKES):
        plan.lookalikes = len(doubtful)
    plan.known += (
        KnownGame(ready, twins[ready.game.uid], may_be_another=True)
        for ready in rows
        if ready.game.uid in twins
    )
    plan.known.sort(key=lambda known: known.ready.line)
    plan.new = [ready for ready in plan.new if ready.game.uid not in twins]


def _recall_names(
    db: Database, rows: Sequence[GameRecord], plan: ImportPlan, names: NameBook, here: KnownResults
) -> Work[bool]:
    """Take a sheet's names for the people of its rows that are here. Return whether any change."""
    by_line = {row.line: row for row in rows}
    latest: dict[tuple[tuple[str, str], ...], int] = {}
    for known in plan.known:
        yield
        twin = here.with_id(known.ready.game.uid)
        if twin and twin.number and not twin.is_corrected:
            latest[tuple(by_line[known.ready.line].headers.sitters)] = twin.number
    changes = []
    for sitters, number in latest.items():
        yield
        written = [written_seat(key, name) for key, name in sitters]
        stored = games.numbered_game(db, number).seats
        if are_seated_alike(written, stored):
            for seat, taken in zip(written, stored, strict=True):
                if seat.kind is not SeatKind.COMPUTER:
                    changes.append(names.recall(seat.name, taken.person))
    return any(changes)
