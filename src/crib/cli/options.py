"""Options that several commands share, and the data folder and player that they name."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crib.core.errors import CribError
from crib.core.rules import Stakes, rules_for
from crib.core.shuffle import SEED_BITS
from crib.storage.folder import data_folder

if TYPE_CHECKING:
    from crib.table.session import Session

HomeOption = Annotated[
    Path | None,
    typer.Option("--home", metavar="FOLDER", help="The data folder, in place of CRIB_HOME."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Plain = Annotated[bool, typer.Option("--plain", help="Lines of plain text, for a screen reader.")]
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


@contextmanager
def open_session(
    home: Path | None, player: str | None = None, *, anyone: bool = False, create: bool = False
) -> Iterator["Session"]:
    """Open the data folder as the player named, or else as the last to play.

    Where that leaves a choice of players it is refused, unless `anyone` will do. No file is made,
    unless to `create`.
    """
    # Every command imports this module, and those that open no data folder should start sooner.
    from crib.api.play import open_home
    from crib.storage.people import NOBODY, player_names
    from crib.table.people import known_person, usual_person
    from crib.table.session import Session

    with open_home(data_folder(home), create=create) as opened:
        if sys.stderr.isatty():
            opened.on_wait = lambda reason: print(reason, file=sys.stderr)
        person = usual_person(opened.db) if player is None else known_person(opened.db, player)
        if person == NOBODY and not anyone:
            raise CribError(f"choose a player with --player: {', '.join(player_names(opened.db))}")
        yield Session(opened, person)


def stakes_named(typed: str) -> Stakes:
    """Return the stakes that were typed. They are read loosely: "Game points" will do."""
    return rules_for("standard", stakes="-".join(typed.lower().replace("_", " ").split())).stakes


StakesOption = Annotated[
    str,
    typer.Option(
        "--stakes",
        metavar="win|game-points",
        help="What to play for. Game points are 2 for a win and 3 for a skunk.",
    ),
]
