"""A file into the play history: reading it and planning, and then storing all of it or none."""

from collections.abc import Collection, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from crib.core.errors import CribError
from crib.features.joining.games import IMPORT
from crib.features.joining.versions import forks_sentence
from crib.features.records.format.reader import read_records
from crib.features.records.format.record import RecordError
from crib.features.records.naming import NameBook
from crib.features.records.planning import ImportPlan, add_anyway, plan_records, plan_sheet
from crib.features.records.sheets.reading import NO_CHOICES, Sheet, SheetChoices
from crib.features.records.sheets.sheet import sheet_or_lines
from crib.features.records.storing import store
from crib.notation.files import Line
from crib.storage.database import Database
from crib.storage.people import Person, player_names
from crib.storage.undo.recording import undoable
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


AS_WRITTEN = ImportChoices()


class ReadFile(NamedTuple):
    """A file as it was read, and what importing it would do."""

    name: str
    sheet: Sheet | None
    """None for records."""
    names: NameBook
    plan: ImportPlan
    """It is empty while there is a question or a fault."""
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
    def warnings(self) -> list[str]:
        """What the user should know before saving."""
        warnings = [self.sheet.warning] if self.sheet and self.sheet.warning else []
        if alike := self.plan.lookalikes:
            warnings.append(
                f"{alike:,} of these games look like games that were here already, and with no"
                " dates Crib cannot be sure. If this is a sheet that you have changed, they would"
                " count twice: import only its new rows, or undo the earlier import first."
            )
        skipped = [known.twin for known in self.plan.known if known.twin and not known.anyway]
        if bare := sum(twin.lacks_score for twin in skipped):
            warnings.append(
                f"This has the score of {counted(bare, 'game')} that Crib knows only as a win or a"
                " loss. Importing does not add a score. To add one, correct that game."
            )
        return warnings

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
    """Games here that have gained moves, an ending or a correction."""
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
) -> ReadFile:
    """Read a file called `name`, and store nothing. A game that names no player is the asker's."""
    names = NameBook(db, asker)
    names.choose(choices.people)
    try:
        found = sheet_or_lines(lines, asker.name, player_names(db), choices.sheet)
    except RecordError as error:
        return ReadFile(name, None, names, ImportPlan(), [error])
    sheet = found if isinstance(found, Sheet) else None
    if sheet and (sheet.questions or sheet.faults):
        return ReadFile(name, sheet, names, ImportPlan(), sheet.faults)
    if sheet is None and (choices.sheet.roles or choices.sheet.day_first is not None):
        raise CribError(f"{name} is not a sheet, so its columns and dates cannot be chosen")
    try:
        if isinstance(found, Sheet):
            plan = plan_sheet(db, found.games, names)
        else:
            plan = plan_records(db, read_records(found, asker.name), names)
        if plan.known:
            add_anyway(db, plan, _lines_to_add(plan, choices))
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
    games = [*plan.new, *plan.versions, *(known.ready for known in plan.known)]
    if missing := set(choices.anyway) - {ready.line for ready in games}:
        raise CribError(f"no game begins on line {min(missing)} of {name}")


def require_certain(read: ReadFile) -> None:
    """Refuse a file that has a question, a fault or no game. A question comes with its options."""
    if read.sheet and read.sheet.questions:
        question = read.sheet.questions[0]
        ways = "; or ".join(f"{each.option} ({each.words})" for each in question.answers)
        advice = f"Nothing was imported. To answer, run it again with {ways}"
        raise CribError(f"{read.name}: {question.words} {advice}")
    if read.faults:
        raise CribError(f"{read.name}, {read.faults[0]} (nothing was imported)")
    if read.is_empty:
        raise CribError(f"there is no game in {read.name}")


def import_file(db: Database, read: ReadFile) -> Imported:
    """Store the games of a file that has been read, unless it is in any doubt."""
    require_certain(read)
    try:
        return _store_plan(db, read.plan, [*read.warnings, *read.notes])
    except RecordError as error:
        raise CribError(f"{read.name}, {error} (nothing was imported)") from error


def import_lines(db: Database, lines: Iterable[Line], name: str, asker: Person) -> Imported:
    """Read a file called `name`, and store its games."""
    return import_file(db, read_file(db, lines, name, asker))


def _store_plan(db: Database, plan: ImportPlan, notes: list[str]) -> Imported:
    """Store what is new as one change. Until now nothing was locked, so others could play on."""
    skipped = [known for known in plan.known if not known.anyway]
    deleted = sum(known.twin is None for known in skipped)
    done = Imported(
        (), len(skipped) - deleted, len(plan.in_play), (), tuple(notes), 0, None, deleted
    )
    to_store = sorted([*plan.new, *plan.versions], key=lambda ready: ready.line)
    if not to_store:
        return done
    with undoable(db, IMPORT, "") as change:
        added, updated, forks = store(db, to_store, plan.places)
        change.label = f"Imported {counted(len(added) + updated, 'game')}."
    return done._replace(
        added=tuple(added),
        known=done.known + len(to_store) - len(added) - updated,
        players=tuple(sorted({name for each in plan.new for name in each.game.players.values()})),
        notes=(*notes, *forks_sentence(forks)),
        updated=updated,
        change=change.id,
    )
