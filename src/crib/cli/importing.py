"""`crib import`."""

import json
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from crib.api.routing import as_data
from crib.cli.agreeing import Yes, carry_out, once_agreed
from crib.cli.import_choices import typed_choices
from crib.cli.import_summary import known_lines, summary_lines
from crib.cli.options import HomeOption, Json, open_session
from crib.cli.printing import agreed
from crib.cli.progress import progress_bar
from crib.cli.stopping import finish_change
from crib.core.errors import CribError
from crib.features.backups import adding, undoing
from crib.features.backups.adding import AddedBackup, Offer
from crib.features.clubs.importing import ClubImport, plan_for_club
from crib.features.corrections.correction import Done, Question
from crib.features.corrections.games import replacement
from crib.features.joining.games import IMPORT
from crib.features.joining.people import Namesake
from crib.features.records.importing import (
    ImportChoices,
    Imported,
    ReadFile,
    import_file,
    require_certain,
)
from crib.features.records.preview import ImportPreview, preview_of
from crib.features.records.records import Records
from crib.features.records.words import imported_lines
from crib.notation.files import Chunks, TextLines, file_name
from crib.notation.text import printable
from crib.storage.undo.long_change import IN_A_COMMAND
from crib.table.session import Session, session_for
from crib.table.spool import file_chunks
from crib.table.work import finish

SECONDS_LOCKED = 0.5
"""How long adding a backup may write before it gives another window a turn."""
_KNOWN_ROWS = 10
"""How many an import lists. A preview lists more."""
_CHOICES = "--column, --dates, --sheet, --who and --add-anyway"
_ONLY_A_PREVIEW = "This is only a preview, and nothing was stored."
_TO_UNDO = "To take this back, run: crib import --undo"


def import_command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="The games, or a backup; - is standard input."),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="The player of any game that names none.")
    ] = None,
    club: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="File the results under this club, which may be new."),
    ] = None,
    replace: Annotated[
        int | None, typer.Option(metavar="N", help="Correct game N: this record takes its place.")
    ] = None,
    apart: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="In a backup, this is not the person here of that name."),
    ] = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show what would be done, and store nothing.")
    ] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING=ROLE", help="What a sheet's column holds. Repeat for more."),
    ] = None,
    dates: Annotated[
        str | None,
        typer.Option(metavar="ORDER", help="How to read 1/2/2026: day-first or month-first."),
    ] = None,
    sheet: Annotated[
        str | None,
        typer.Option(metavar="same|new", help="Are undated rows games already here, or new?"),
    ] = None,
    who: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=PERSON", help='Who a name in the file is: a person, or "new".'),
    ] = None,
    add_anyway: Annotated[
        list[str] | None,
        typer.Option(metavar="LINES", help='Add these known results too: 4,7 or 4-9 or "all".'),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last import.")] = False,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Add a backup, games that were exported or typed from a real table, or a sheet of results."""
    choices = typed_choices(column or [], dates, sheet, who or [], add_anyway or [])
    has_choices = bool(column or dates or sheet or who or add_anyway)
    if club is not None and (undo or replace is not None or sheet or add_anyway):
        raise CribError("--club does not go with --undo, --replace, --sheet or --add-anyway")
    if undo:
        if file is not None or player is not None or replace is not None or apart or has_choices:
            raise CribError("--undo takes back the last import, so it needs no file")
        _undo(home, preview=preview, yes=yes, as_json=as_json)
        return
    if file is None:
        raise CribError("name the file to import, or give --undo")
    name, chunks = file_name(file), file_chunks(file)
    if content := adding.backup_in(chunks):
        if player is not None or replace is not None:
            raise CribError("--player and --replace go with games as text, and this is a backup")
        if club is not None:
            raise CribError(
                "--club goes with a sheet of results, and a backup brings its own clubs"
            )
        if has_choices:
            raise CribError(f"{_CHOICES} go with games as text, and this is a backup")
        if preview:
            _preview_backup(home, content, apart or [], as_json=as_json)
        else:
            _add_backup(home, content, apart or [], yes=yes, as_json=as_json)
    elif apart:
        raise CribError(f"--apart goes with a backup, and {name} is not one")
    elif replace is not None:
        if has_choices:
            raise CribError(f"{_CHOICES} do not go with --replace")
        lines = list(TextLines(chunks, name))
        with open_session(home, player, anyone=True) as session:
            check = partial(replacement, session, replace, lines, name)
            if preview:
                _show_question(check().question, as_json=as_json)
            else:
                carry_out(session.db, check, yes=yes, as_json=as_json)
    else:
        with open_session(home, anyone=True, create=not preview) as session:
            read = _read_text(session, player, chunks, name, choices)
            if club is not None:
                planned = finish(plan_for_club(session.db, read, club))
                _into_club(planned, preview=preview, as_json=as_json)
            elif preview:
                _show_preview(finish(preview_of(session.db, read)), as_json=as_json)
                require_certain(read)
            else:
                _import_text(session, read, as_json=as_json)


def _undo(home: Path | None, *, preview: bool, yes: bool, as_json: bool) -> None:
    with open_session(home, anyone=True) as session:
        number = undoing.latest_change(session.db, IMPORT).id

        def take_back(agreed: bool) -> Question | Done:
            return finish_change(undoing.take_back(session.db, number, agreed=agreed))

        if preview:
            _show_question(take_back(False), as_json=as_json)
        else:
            once_agreed(take_back, yes=yes, as_json=as_json)


def _show_question(found: Question | Done | None, *, as_json: bool) -> None:
    """Print what a change would say before it asked."""
    lines = [*(found.lines if isinstance(found, Question) else ()), _ONLY_A_PREVIEW]
    _show(lines, {"changed": False, "lines": lines}, as_json=as_json)


def _show(lines: list[str], data: dict[str, Any], *, as_json: bool) -> None:
    print(json.dumps(data) if as_json else "\n".join(map(printable, lines)))


def _read_text(
    session: Session, player: str | None, chunks: Chunks, name: str, choices: ImportChoices
) -> ReadFile:
    asker = session if player is None else session_for(session.home, player)
    records = Records(asker, on_all_cores=True)
    with progress_bar("Checking", 100) as show:
        records.on_progress = lambda line, lines: show(100 * line // lines, f"line {line:,}")
        return finish(records.read_bytes(chunks, name, choices))


def _into_club(planned: ClubImport, *, preview: bool, as_json: bool) -> None:
    """Preview or store a club's results. Either way, cards that disagree are refused."""
    if preview:
        _show_preview(finish(planned.preview()), as_json=as_json)
    planned.require_agreement()
    if not preview:
        summary = finish(planned.preview(_KNOWN_ROWS))
        imported = finish_change(planned.save(IN_A_COMMAND))
        _show_imported(imported, summary, is_sheet=True, as_json=as_json)


def _show_preview(preview: ImportPreview, *, as_json: bool) -> None:
    lines = [preview.headline, *preview.notes, *summary_lines(preview), "", _ONLY_A_PREVIEW]
    _show(lines, as_data(preview), as_json=as_json)


def _import_text(session: Session, read: ReadFile, *, as_json: bool) -> None:
    # Once they are stored, nobody is new.
    preview = finish(preview_of(session.db, read, _KNOWN_ROWS))
    imported = finish_change(import_file(session.db, read, IN_A_COMMAND))
    _show_imported(imported, preview, is_sheet=read.sheet is not None, as_json=as_json)


def _show_imported(
    imported: Imported, preview: ImportPreview, *, is_sheet: bool, as_json: bool
) -> None:
    lines = imported_lines(imported)
    if is_sheet:
        lines += summary_lines(preview)
        if imported.change:
            lines += ["", _TO_UNDO]
    elif preview.can_add:
        lines += known_lines(preview)
    _show(lines, imported.as_json() | {"summary": as_data(preview)}, as_json=as_json)


def _preview_backup(home: Path | None, backup: bytes, apart: list[str], *, as_json: bool) -> None:
    with (
        open_session(home, anyone=True) as session,
        adding.open_backup(session.db, backup) as opened,
    ):
        plan = finish(opened.plan())
    offer, refused = adding.offer_of(plan), adding.refused_namesakes(plan.namesakes, apart)
    same = [each.name for each in offer.namesakes if each not in refused]
    lines = [
        *offer.lines,
        *(f"{name} in the backup would be taken for the {name} who is here." for name in same),
        _ONLY_A_PREVIEW,
    ]
    counts = {"new": plan.new_games.total(), "updated": plan.later_games, "known": plan.known}
    data = {"can_save": offer.question is not None, **counts, "deleted": plan.stay_deleted}
    _show(lines, data | {"namesakes": same, "lines": lines}, as_json=as_json)


def _add_backup(
    home: Path | None, backup: bytes, apart: list[str], *, yes: bool, as_json: bool
) -> None:
    with (
        open_session(home, anyone=True, create=True) as session,
        adding.open_backup(session.db, backup) as opened,
    ):
        plan = finish(opened.plan())
        refused = adding.refused_namesakes(plan.namesakes, apart)
        if not yes:
            with redirect_stdout(sys.stderr if as_json else sys.stdout):
                answer = _ask(adding.offer_of(plan), refused)
        else:
            answer = refused
        if answer is None:
            done = AddedBackup([], 0, plan.known, plan.stay_deleted, None, ["Nothing was changed."])
        else:
            done = finish_change(opened.add(plan, [each.id for each in answer], SECONDS_LOCKED))
    lines = list(done.lines)
    if done.change:
        lines.append(_TO_UNDO)
    data = done._asdict() | {
        "changed": bool(done.change),
        "in_play": 0,
        "notes": [],
        "lines": lines,
    }
    _show(lines, data, as_json=as_json)


def _ask(offer: Offer, refused: list[Namesake]) -> list[Namesake] | None:
    """Return the namesakes to keep apart, or None if the backup is not to be added."""
    if offer.question and not agreed(
        "\n".join(map(printable, (*offer.lines, offer.question.title)))
    ):
        return None
    return [each for each in offer.namesakes if each in refused or not _is_the_same(each)]


def _is_the_same(namesake: Namesake) -> bool:
    name = printable(namesake.name)
    return agreed(f"Is {name} in the backup the same person as the {name} who is here?")
