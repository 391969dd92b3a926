"""`crib export`"""

from typing import Annotated

import typer

from crib.cli.options import Home
from crib.cli.records import OnlyPlayer, has_games, open_records, write_file
from crib.core.errors import CribError


def command(
    game: Annotated[
        int | None,
        typer.Argument(metavar="[GAME]", help="A number from `crib games`; by default, the last."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every game.")] = False,
    player: OnlyPlayer = None,
    home: Home = None,
) -> None:
    """Print a game, or all of them, as text that `crib import` reads."""
    if every and game is not None:
        raise CribError("give a game's number or --all, not both")
    if not has_games(home):
        raise CribError("there are no games yet")
    with open_records(home, player) as records:
        write_file(records.export_all() if every else [records.export(game)])
