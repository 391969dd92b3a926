"""A file into the play history: reading it and planning, and then storing all of it or none."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from heapq import merge
from itertools import chain
from types import MappingProxyType
from typing import Any, NamedTuple

from crib.core.errors import CribError
from crib.features.joining.games import IMPORT
from crib.features.joining.versions import forks_sentence
from crib.features.records.format.record import RecordError
from crib.features.records.late_cards import give_cards
from crib.features.records.late_scores import give_score, store_late
from crib.features.records.naming import NameBook
from crib.features.records.plan import ImportPlan, add_anyway
from crib.features.records.planning import plan_records
from crib.features.records.sheet_planning import plan_sheet
from crib.features.records.sheets.questions import is_it_the_same_sheet
from crib.features.records.sheets.reading import NO_CHOICES, Sheet, SheetChoices, SheetQuestion
from crib.features.records.sheets.sheet import sheet_or_lines
from crib.features.records.storing import ReadyGame, StoredRecords, store_in_steps
from crib.notation.files import Line
from crib.storage.database import Database
from crib.storage.people import Person, player_names
from crib.storage.undo.long_change import BRIEFLY, LongChange, half_added
from crib.table.work import Work, finish, paced
from crib.text.words import counted, listed

_MOST_LISTED = 12
"""Names, in an error."""


class ImportChoices(NamedTuple):
    """What the user has said about a file."""

    sheet: SheetChoices = NO_CHOICES
    people: Mapping[str, str] = MappingProxyType({})
    """Who some names are, as `NameBook.choose` takes them."""
    anyway: Collection[int] = ()
    """The lines of known results to add all the same."""
    all_anyway: bool = False
    most_rows: int | None = None
    """A host's limit on a sheet, which is held in memory whole."""


AS_WRITTEN = ImportChoices()


class ReadFile(NamedTuple):
    """A file as it was read, and what importing it would do."""

    name: str
    sheet: Sheet | None
    """None for records."""
    names: NameBook
    plan: ImportPlan
    """It is empty if the file has a fault, or cannot be read without an answer."""
    faults: list[RecordError]

    @property
    def notes(self) -> list[str]:
        """What was passed over, and which names were taken for somebody else."""
        notes = [*(self.sheet.notes if self.sheet else ()), *self.names.notes]
        if titles := self.plan.titles:
            lines = ", ".join(map(str, titles[:5])) + (" and others" if len(titles) > 5 else "")
            notes.append(f"Taken for a title, and left out: line {lines}.")
        return notes

    @property
    def questions(self) -> list[SheetQuestion]:
        """What the user must answer before anything is saved."""
        if self.plan.lookalikes:
            return [is_it_the_same_sheet(self.plan.lookalikes)]
        return self.sheet.questions if self.sheet else []

    @property
    def is_empty(self) -> bool:
        return not (self.plan.uids or self.plan.in_play)


class Imported(NamedTuple):
    added: tuple[int, ...]
    """The numbers of the new games."""
    known: int
    in_play: int
    """Games that were left out because they are still being played."""
    players: tuple[str, ...] = ()
    """Whose careers the new games joined."""
    notes: tuple[str, ...] = ()
    """What was passed over."""
    updated: int = 0
    """Games here that have gained moves, an ending, cards, a score or a correction."""
    change: int | None = None
    """The number by which it can be undone, or None if nothing changed."""
    deleted: int = 0
    """Rows of a sheet whose games were deleted here, and stay deleted."""

    def as_json(self) -> dict[str, Any]:
        counts = {"added": list(self.added), "known": self.known, "in_play": self.in_play}
        return counts | {"notes": list(self.notes), "updated": self.updated, "change": self.change}


def read_file(
    db: Database,
    lines: Iterable[Line],
    name: str,
    asker: Person,
    choices: ImportChoices = AS_WRITTEN,
    *,
    on_all_cores: bool = False,
) -> Work[ReadFile]:
    """Read a file called `name`, and store nothing. A game that names no player is the asker's."""
    return paced(_read(db, lines, name, asker, choices, on_all_cores))


def _read(
    db: Database,
    lines: Iterable[Line],
    name: str,
    asker: Person,
    choices: ImportChoices,
    on_all_cores: bool,
) -> Work[ReadFile]:
    names = NameBook(db, asker)
    names.choose(choices.people)
    try:
        found = yield from sheet_or_lines(
            lines, asker.name, player_names(db), choices.sheet, choices.most_rows
        )
    except RecordError as error:
        return ReadFile(name, None, names, ImportPlan(), [error])
    sheet = found if isinstance(found, Sheet) else None
    if sheet and (sheet.questions or sheet.faults):
        return ReadFile(name, sheet, names, ImportPlan(), sheet.faults)
    if sheet is None and (choices.sheet.roles or choices.sheet.day_first is not None):
        raise CribError(f"{name} is not a sheet, so its columns and dates cannot be chosen")
    try:
        if isinstance(found, Sheet):
            plan = yield from plan_sheet(
                db, found.games, names, same_sheet=choices.sheet.same_sheet
            )
        else:
            plan = yield from plan_records(db, found, names, on_all_cores=on_all_cores)
        if plan.known:
            yield from add_anyway(db, plan, _lines_to_add(plan, choices))
    except RecordError as error:
        return ReadFile(name, sheet, names, ImportPlan(), [error])
    _require_used(choices, name, names, plan)
    return ReadFile(name, sheet, names, plan, [])


def _lines_to_add(plan: ImportPlan, choices: ImportChoices) -> Collection[int]:
    if choices.all_anyway:
        return [known.ready.line for known in plan.known if known.may_be_another]
    return choices.anyway


def _require_used(choices: ImportChoices, name: str, names: NameBook, plan: ImportPlan) -> None:
    """Refuse a choice about a name or a line that the file does not have."""
    for typed in choices.people:
        if names.meanings and typed.casefold() not in names.meanings:
            real = [written for written, _ in names.meanings.values()]
            if len(real) > _MOST_LISTED:
                real[_MOST_LISTED:] = ["others"]
            raise CribError(f"nobody is called {typed[:80]} in {name}, which has {listed(real)}")
    if not choices.anyway:
        return
    games = chain(plan.new, plan.versions, (known.ready for known in plan.known))
    if missing := set(choices.anyway) - {ready.line for ready in games}:
        raise CribError(f"no game begins on line {min(missing)} of {name}")


def require_certain(read: ReadFile) -> None:
    """Refuse a file that has a question, a fault or no game. A question comes with its options."""
    if read.questions:
        question = read.questions[0]
        ways = "; or ".join(f"{each.option} ({each.words})" for each in question.answers)
        advice = f"Nothing was imported. To answer, run it again with {ways}"
        raise CribError(f"{read.name}: {question.words} {advice}")
    if read.faults:
        raise CribError(f"{read.name}, {read.faults[0]} (nothing was imported)")
    if read.is_empty:
        raise CribError(f"there is no game in {read.name}")


def import_file(db: Database, read: ReadFile, seconds: float = BRIEFLY) -> Work[Imported]:
    """Store the games of a file that has been read, unless it is in any doubt.

    It is one change, in transactions of about so many `seconds`. A fault takes it all back.
    """
    require_certain(read)
    plan = read.plan
    change, stored = LongChange(db, IMPORT, "", seconds), StoredRecords()
    players: set[str] = set()
    cards, scores = plan.cards, plan.scores

    def new_games() -> Iterator[ReadyGame]:
        for ready in plan.new:
            players.update(ready.game.players.values())
            yield ready

    def steps() -> Iterator[None]:
        in_order = merge(new_games(), plan.versions, key=lambda ready: ready.line)
        games = store_in_steps(db, in_order, plan.places, stored)
        late = chain(
            store_late(db, cards, give_cards, stored), store_late(db, scores, give_score, stored)
        )
        for _ in chain(games, late, [None]):
            change.label = f"Imported {counted(len(stored.added) + stored.updated, 'game')}."
            yield

    try:
        if plan.new or plan.versions or cards or scores:
            yield from change.write(steps())
    except CribError as error:
        yield from change.take_back(error, half_added(read.name))
        if isinstance(error, RecordError):
            raise CribError(f"{read.name}, {error} (nothing was imported)") from error
        raise
    skipped = [known.twin for known in plan.known if not known.anyway]
    unchanged = len(plan.new) + len(plan.versions) - len(stored.added) - stored.updated
    return Imported(
        added=tuple(stored.added),
        known=len(skipped) - skipped.count(None) + unchanged,
        in_play=len(plan.in_play),
        players=tuple(sorted(players)),
        notes=(*read.notes, *forks_sentence(stored.forks)),
        updated=stored.updated,
        change=change.number,
        deleted=skipped.count(None),
    )


def import_lines(db: Database, lines: Iterable[Line], name: str, asker: Person) -> Imported:
    """Read a file called `name`, and store its games."""
    return finish(import_file(db, finish(read_file(db, lines, name, asker))))
