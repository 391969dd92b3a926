"""`crib bot`: one of Crib's players, for another program to ask."""

import sys
from typing import Annotated

import typer

from crib.arena.bot import answers
from crib.arena.entrants import NAMES, entrant
from crib.arena.seating import seated
from crib.cli.options import Home
from crib.storage.home import data_folder

Name = Annotated[str, typer.Argument(metavar="NAME", help=f"One of {', '.join(NAMES)}.")]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="S", help="Fixes what the player leaves to chance.")
]


def command(name: Name, seed: Seed = None, home: Home = None) -> None:
    """Answer the bot protocol: one JSON request a line in, one JSON answer a line out."""
    with seated(entrant(name, folder=data_folder(home))(seed)) as player:
        if sys.stdin is not None:
            for answer in answers(player, sys.stdin.buffer):
                print(answer, flush=True)
