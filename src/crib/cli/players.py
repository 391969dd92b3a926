"""`crib players`."""

import json
from functools import partial
from typing import Annotated

import typer

from crib.cli.agreeing import Yes, carry_out
from crib.cli.options import HomeOption, Json, open_session
from crib.core.errors import CribError
from crib.features.corrections.people import everyone, merger, removal, renaming, separation
from crib.notation.text import printable
from crib.text.words import counted, listed


def command(
    rename: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="OLD NEW", help="Change a name. A known NEW merges the two."),
    ] = None,
    keep_apart: Annotated[
        bool, typer.Option("--keep-apart", help="With --rename: share the name, and do not merge.")
    ] = False,
    merge: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="OLD NEW", help="Make two people one, who is called NEW."),
    ] = None,
    separate: Annotated[
        str | None, typer.Option(metavar="OLD", help="Undo the merging of OLD into somebody.")
    ] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="NAME", help="Remove a player, and their games.")
    ] = None,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """List the people, or rename, merge, separate or remove them."""
    options = {"--rename": rename, "--merge": merge, "--separate": separate, "--remove": remove}
    if len(given := [flag for flag, value in options.items() if value is not None]) > 1:
        raise CribError(f"choose {given[0]} or {given[1]}, not both")
    if keep_apart and not rename:
        raise CribError("--keep-apart goes with --rename")
    with open_session(home, anyone=True) as session:
        db, check = session.db, None
        if rename:
            check = partial(renaming, db, *rename, keep_apart=keep_apart)
        elif merge:
            check = partial(merger, db, *merge)
        elif separate is not None:
            check = partial(separation, db, separate)
        elif remove is not None:
            check = partial(removal, db, remove)
        if check:
            carry_out(db, check, yes=yes, as_json=as_json)
            return
        found = everyone(db)
    if as_json:
        print(json.dumps({kind: [each._asdict() for each in found[kind]] for kind in found}))
    elif not found["players"]:
        print("No players yet.")
    else:
        for kind, mark in ("players", ""), ("visitors", ", as a visitor"):
            for each in found[kind]:
                merged = f", merged with {listed(each.merged)}" if each.merged else ""
                print(printable(f"{each.name}: {counted(each.games, 'game')}{mark}{merged}"))
