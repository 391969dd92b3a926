"""`crib undo`."""

import json
from typing import Annotated

import typer

from crib.api.changes import changes
from crib.cli.agreeing import Yes, once_agreed
from crib.cli.options import HomeOption, Json, open_session
from crib.cli.stopping import finish_change
from crib.core.errors import CribError
from crib.features.backups import undoing
from crib.features.corrections.correction import Done, Question
from crib.notation.text import printable
from crib.storage.undo.log import latest_changes
from crib.table.session import Session


def command(
    change: Annotated[
        int | None,
        typer.Argument(metavar="[CHANGE]", help="A number from --list; by default, the latest."),
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List what can be undone.")] = False,
    forget: Annotated[
        bool, typer.Option("--forget", help="Make the change final, and free its room.")
    ] = False,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """Take back a deletion, a correction or an import. Whatever was played since is kept."""
    if listing and (forget or change is not None):
        raise CribError("--list shows every change, so it takes no number and no --forget")
    with open_session(home, anyone=True) as session:
        if listing:
            _list(session, as_json=as_json)
            return
        number = undoing.latest_change(session.db).id if change is None else change

        def attempt(agreed: bool) -> Question | Done:
            if forget:
                return undoing.forget(session.db, number, agreed=agreed)
            return finish_change(undoing.take_back(session.db, number, agreed=agreed))

        once_agreed(attempt, yes=yes, as_json=as_json)


def _list(session: Session, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps({"changes": [each._asdict() for each in changes(session).changes]}))
        return
    lines = [f"{each.id}. {undoing.described(each)}" for each in latest_changes(session.db)]
    print("\n".join(map(printable, lines)) or "There is nothing to undo.")
