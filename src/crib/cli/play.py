"""`crib play`"""

import os
import sys
from typing import Annotated

import typer

from crib.cli.options import Home, Opponent, PlayerName, Seed
from crib.core.rules import TABLES
from crib.storage.home import data_folder


def command(
    opponent: Opponent = None,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"{', '.join(TABLES)}; it is remembered.")
    ] = None,
    count: Annotated[
        str | None,
        typer.Option(
            metavar="WAY", help="auto, or count for yourself: gentle or muggins; it is remembered."
        ),
    ] = None,
    player: PlayerName = None,
    seed: Seed = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="Lines of plain text, as for a screen reader.")
    ] = False,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Play this many games, then exit.")
    ] = None,
    home: Home = None,
) -> None:
    """Resume your unfinished game, or start one."""
    from crib.live.session import Session

    with Session(
        data_folder(home), player=player, opponent=opponent, table=table, counting=count, seed=seed
    ) as session:
        if plain or not has_full_terminal():
            from crib.plain.table import play
        else:
            from crib.tui.app import play
        play(session, games=games)


def has_full_terminal() -> bool:
    """Textual sends colour, mouse codes and Unicode whatever the terminal says that it takes."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return False
    if sys.stdout.encoding.lower().replace("-", "") not in ("utf8", "cp65001"):
        return False
    terminal = os.environ.get("TERM", "").lower()
    if os.name == "nt":
        return not _is_simple(terminal)
    return bool(terminal) and not _is_simple(terminal) and not _locale_is_ascii()


def _is_simple(terminal: str) -> bool:
    # `vte` is GNOME's terminal, not one of DEC's.
    return terminal in ("dumb", "unknown") or (terminal.startswith("vt") and terminal[:3] != "vte")


def _locale_is_ascii() -> bool:
    """Python writes UTF-8 in the C locale, even where the person has asked for that locale."""
    return os.environ.get("LC_ALL") in ("C", "POSIX")
