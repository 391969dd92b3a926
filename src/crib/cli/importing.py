"""`crib import`."""

import json
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from crib.cli.agreeing import Yes, carry_out, once_agreed
from crib.cli.options import HomeOption, Json, open_session
from crib.cli.printing import agreed
from crib.cli.progress import progress_bar
from crib.core.errors import CribError
from crib.features.backups import adding, undoing
from crib.features.backups.adding import AddedBackup, Offer
from crib.features.corrections.games import replacement
from crib.features.joining.games import IMPORT
from crib.features.joining.people import Namesake
from crib.features.records.records import Records
from crib.features.records.words import imported_lines
from crib.notation.files import decoded, file_name, lines_of, read_bytes
from crib.notation.text import printable
from crib.table.session import session_for
from crib.table.work import finish

SECONDS_LOCKED = 2
"""How long adding a backup may write before it gives another window a turn."""


def import_command(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="The games, or a backup; - is standard input."),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="The player of any game that names none.")
    ] = None,
    replace: Annotated[
        int | None, typer.Option(metavar="N", help="Correct game N: this record takes its place.")
    ] = None,
    apart: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="In a backup, this is not the person here of that name."),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the last import.")] = False,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Add a backup, games that were exported or typed from a real table, or a sheet of results."""
    if undo:
        if file is not None or player is not None or replace is not None or apart:
            raise CribError("--undo takes back the last import, so it needs no file")
        _undo(home, yes=yes, as_json=as_json)
        return
    if file is None:
        raise CribError("name the file to import, or give --undo")
    name, content = file_name(file), read_bytes(file)
    if adding.is_backup(content):
        if player is not None or replace is not None:
            raise CribError("--player and --replace go with games as text, and this is a backup")
        _add_backup(home, content, apart or [], yes=yes, as_json=as_json)
    elif apart:
        raise CribError(f"--apart goes with a backup, and {name} is not one")
    elif replace is not None:
        lines = list(lines_of(decoded(content, name), name))
        with open_session(home, player, anyone=True) as session:
            check = partial(replacement, session, replace, lines, name)
            carry_out(session.db, check, yes=yes, as_json=as_json)
    else:
        _import_text(home, player, content, name, as_json=as_json)


def _undo(home: Path | None, *, yes: bool, as_json: bool) -> None:
    with open_session(home, anyone=True) as session:
        number = undoing.latest_change(session.db, IMPORT).id
        once_agreed(
            lambda agreed: undoing.take_back(session.db, number, agreed=agreed),
            yes=yes,
            as_json=as_json,
        )


def _import_text(
    home: Path | None, player: str | None, content: bytes, name: str, *, as_json: bool
) -> None:
    with (
        open_session(home, anyone=True, create=True) as session,
        progress_bar("Checking", 100) as show,
    ):
        if player is not None:
            session = session_for(session.home, player)
        records = Records(session)
        records.on_progress = lambda line, lines: show(100 * line // lines, f"line {line:,}")
        imported = records.import_bytes(content, name)
    print(json.dumps(imported.as_json()) if as_json else "\n".join(imported_lines(imported)))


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
            done = finish(opened.add(plan, [each.id for each in answer], SECONDS_LOCKED))
    lines = list(done.lines)
    if done.change:
        lines.append("To take this back, run: crib import --undo")
    data = done._asdict() | {
        "changed": bool(done.change),
        "in_play": 0,
        "notes": [],
        "lines": lines,
    }
    print(json.dumps(data) if as_json else "\n".join(map(printable, lines)))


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
