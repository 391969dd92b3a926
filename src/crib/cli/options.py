"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Home = Annotated[
    Path | None,
    typer.Option("--home", metavar="FOLDER", help="The data folder, in place of CRIB_HOME."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
PlayerName = Annotated[
    str | None,
    typer.Option("--player", metavar="NAME", help="The player; by default, the last to play."),
]
