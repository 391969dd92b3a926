"""`crib players`."""

import json
from typing import Annotated

import typer

from crib.cli.agreeing import Yes, carry_out
from crib.cli.options import HomeOption, Json, open_session
from crib.core.errors import CribError
from crib.features.corrections.people import everyone, removal, renaming
from crib.notation.text import printable
from crib.text.words import counted


def command(
    rename: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="OLD NEW", help="Change a name. A known NEW merges the two."),
    ] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="NAME", help="Remove a player, and their games.")
    ] = None,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """List the players, or rename, merge or remove one."""
    if rename and remove is not None:
        raise CribError("choose --rename or --remove, not both")
    with open_session(home, anyone=True) as session:
        db = session.db
        if rename:
            carry_out(db, lambda: renaming(db, *rename), yes=yes, as_json=as_json)
            return
        if remove is not None:
            carry_out(db, lambda: removal(db, remove), yes=yes, as_json=as_json)
            return
        found = everyone(db)
    if as_json:
        print(json.dumps({kind: [each._asdict() for each in found[kind]] for kind in found}))
    elif not found["players"]:
        print("No players yet.")
    else:
        for kind, mark in ("players", ""), ("visitors", ", as a visitor"):
            for name, games in found[kind]:
                print(f"{printable(name)}: {counted(games, 'game')}{mark}")
