"""`crib games` and `crib export`."""

import json
import sys
from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

from crib.cli.agreeing import Yes, carry_out
from crib.cli.options import HomeOption, Json, open_session
from crib.core.errors import CribError
from crib.features.corrections.games import deletion
from crib.features.records.listing import as_csv
from crib.features.records.records import Records
from crib.features.records.words import games_grid
from crib.notation.text import printable
from crib.storage.games import has_any_game
from crib.storage.people import player_names
from crib.table.work import finish
from crib.text.words import listed

OnlyPlayer = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="Only this player's games.")
]


def games_command(
    player: OnlyPlayer = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    delete: Annotated[
        int | None, typer.Option(metavar="N", help="Remove game N from the career.")
    ] = None,
    yes: Yes = False,
    as_json: Json = False,
    home: HomeOption = None,
) -> None:
    """List the games, with their numbers, or delete one."""
    if csv and as_json:
        raise CribError("choose --csv or --json, not both")
    with open_session(home, player, anyone=True) as session:
        if delete is not None:
            if player is not None and session.game(delete).seat_of(session.person) is None:
                raise CribError(f"{session.player} has no seat in game {delete}")
            carry_out(session.db, lambda: deletion(session, delete), yes=yes, as_json=as_json)
            return
        listed = Records(session, everyone=player is None).games()
    if csv:
        sys.stdout.buffer.write(finish(as_csv(listed)).encode())  # UTF-8 on any terminal
    elif as_json:
        print(json.dumps({"games": [game.as_json() for game in listed]}))
    elif not listed:
        print("No games yet.")
    else:  # Unlike a report, this keeps each game on one line and each name as it is spelt.
        grid = games_grid(listed)
        rows = [[*map(printable, row)] for row in (grid.headings, *grid.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        print("\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows))


def export_command(
    game: Annotated[
        int | None,
        typer.Argument(metavar="[GAME]", help="A number from `crib games`; by default, the last."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every game.")] = False,
    player: OnlyPlayer = None,
    home: HomeOption = None,
) -> None:
    """Print a game, or all of them, as text that `crib import` reads."""
    if every and game is not None:
        raise CribError("give a game's number or --all, not both")
    with open_session(home, player, anyone=True) as session:
        if not (player_names(session.db) or has_any_game(session.db)):
            raise CribError("there are no games yet")
        records = Records(session, everyone=player is None, on_all_cores=True)
        pieces = records.export_all() if every else [records.export(game)]
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)  # It is bound for a file.
    if records.unreadable:
        numbers = listed([str(number) for number in sorted(records.unreadable)])
        which = f"game {numbers} is" if len(records.unreadable) == 1 else f"games {numbers} are"
        raise CribError(f"{which} damaged, and left out; every other game was exported")
