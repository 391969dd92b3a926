"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from crib.core.shuffle import SEED_BITS

Home = Annotated[
    Path | None,
    typer.Option("--home", metavar="FOLDER", help="The data folder, in place of CRIB_HOME."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
PlayerName = Annotated[
    str | None,
    typer.Option("--player", metavar="NAME", help="The player; by default, the last to play."),
]
Opponent = Annotated[
    str | None, typer.Option("--opponent", metavar="NAME", help="Whom to play; it is remembered.")
]
Seed = Annotated[
    int | None,
    typer.Option(
        "--seed", metavar="N", min=0, max=2**SEED_BITS - 1, help="Fix the cards of new games."
    ),
]
