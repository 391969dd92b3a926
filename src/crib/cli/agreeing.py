"""Carrying out a correction from the command line."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Annotated

import typer

from crib.cli.printing import agreed
from crib.cli.stopping import finish_change
from crib.features.corrections.correction import Correction, Done, Question, put_right_in_steps
from crib.notation.text import printable
from crib.storage.database import Database
from crib.storage.undo.long_change import IN_A_COMMAND

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


def carry_out(db: Database, check: Callable[[], Correction], *, yes: bool, as_json: bool) -> None:
    def attempt(agreed: bool) -> Question | Done:
        return finish_change(put_right_in_steps(db, check, agreed=agreed, seconds=IN_A_COMMAND))

    once_agreed(attempt, yes=yes, as_json=as_json)


def once_agreed(attempt: Callable[[bool], Question | Done], *, yes: bool, as_json: bool) -> None:
    found = attempt(yes)
    if isinstance(found, Question):
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            yes = agreed("\n".join(map(printable, (*found.lines, found.title))))
        if yes:
            found = attempt(True)
    done = found if isinstance(found, Done) else Done("Nothing was changed.")
    lines = [done.what]
    if done.backup:
        lines.append(f"A safety copy of everything as it was is in {done.backup}")
    if done.change:
        lines.append("To take this back, run: crib undo")
    backup = str(done.backup) if done.backup else None
    data = {
        "changed": isinstance(found, Done),
        "backup": backup,
        "change": done.change,
        "lines": lines,
    }
    print(json.dumps(data) if as_json else "\n".join(map(printable, lines)))
