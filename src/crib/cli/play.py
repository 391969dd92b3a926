"""`crib play`"""

import os
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from crib.cli.options import Home, Opponent, PlayerName, Seed
from crib.core.errors import CribError
from crib.core.match import Length
from crib.core.rules import TABLES
from crib.storage.home import data_folder

if TYPE_CHECKING:
    from crib.live.next_game import Wish


def command(
    game: Annotated[
        str | None,
        typer.Argument(metavar="GAME", help="With --duplicate: a number; by default, the latest."),
    ] = None,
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
    best_of: Annotated[
        int | None, typer.Option(metavar="N", help="Start a match: the best of N games.")
    ] = None,
    match_points: Annotated[
        int | None,
        typer.Option(metavar="N", help="Start a match to N points: a win is 2, and a skunk 3."),
    ] = None,
    duplicate: Annotated[
        bool, typer.Option("--duplicate", help="Play a finished game's cards from the other seat.")
    ] = False,
    challenge: Annotated[
        str | None, typer.Option(metavar="CODE", help="Play the cards of a friend's game.")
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

    wish = _wish(game, best_of, match_points, duplicate, challenge)
    if (duplicate or challenge is not None) and (table, seed) != (None, None):
        raise CribError(
            f"a {'duplicate' if duplicate else 'challenge'} brings its own table and cards,"
            f" so leave out {'--seed' if table is None else '--table'}"
        )
    with Session(
        data_folder(home),
        player=player,
        opponent=opponent,
        table=table,
        counting=count,
        seed=seed,
        wish=wish,
    ) as session:
        if plain or not has_full_terminal():
            from crib.plain.table import play
        else:
            from crib.tui.app import play
        play(session, games=games)


def _wish(
    game: str | None, best_of: int | None, points: int | None, duplicate: bool, code: str | None
) -> "Wish | None":
    from crib.live.next_game import Challenge, Duplicate

    wishes: dict[str, Wish] = {}
    if best_of is not None:
        wishes["--best-of"] = Length(best_of)
    if points is not None:
        wishes["--match-points"] = Length(points, in_points=True)
    if duplicate:
        wishes["--duplicate"] = Duplicate(game)
    if code is not None:
        wishes["--challenge"] = Challenge(code)
    if len(wishes) > 1:
        raise CribError(f"{' and '.join(wishes)} each decide what is played next, so choose one")
    if game is not None and not duplicate:
        raise CribError(f"to play game {game} again from the other seat, add --duplicate")
    return next(iter(wishes.values()), None)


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
