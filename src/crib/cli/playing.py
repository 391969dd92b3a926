"""Brings a game to the terminal, once the options of `crib play` have been read."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from crib.api import play as api
from crib.cli.jobs import Threads
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import Usual, Way
from crib.notation.text import clean_name
from crib.plain.console import is_simple_terminal
from crib.players.roster import opponent_named
from crib.storage.folder import data_folder
from crib.table.session import Session, last_session, session_for


def play_as_usual(player: str | None, opponent: str | None, home: str | None) -> None:
    """Resume the latest unfinished game, or start one."""
    choices = Choices(opponent=None if opponent is None else opponent_named(opponent))
    play(data_folder(None if home is None else Path(home)), player, Usual(choices))


def play(
    folder: Path,
    player: str | None,
    way: Way,
    *,
    seed: int | None = None,
    plain: bool = False,
    games: int | None = None,
) -> None:
    """Play on the full screen, or in plain text if that is asked for or is all there is."""
    with checked_session(folder, player, way):
        pass  # A refusal comes before any file is made.
    # Only one front end is imported: Textual is slow to load.
    if has_full_terminal() and not plain:
        from crib.tui.app import play as front_end
    else:
        from crib.plain.table import play as front_end
    with api.open_home(folder, jobs=Threads(), seed=seed) as opened:
        front_end(opened, None if player is None else clean_name(player), way, games=games)


@contextmanager
def checked_session(folder: Path, player: str | None, way: Way) -> Iterator[Session]:
    """Open the data folder as it is, and refuse a way to start that cannot be taken."""
    name = None if player is None else clean_name(player)
    with api.open_home(folder, create=False) as as_it_is:
        session = session_for(as_it_is, name) if name else last_session(as_it_is)
        api.check(session, way)
        yield session


def has_full_terminal() -> bool:
    """Return whether the terminal can show the full screen.

    Textual sends colour, mouse codes and Unicode whatever the terminal says that it takes.
    """
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        return False
    if sys.stdout.encoding.lower().replace("-", "") not in ("utf8", "cp65001"):
        return False
    if os.name == "nt":
        return not is_simple_terminal()
    return bool(os.environ.get("TERM")) and not is_simple_terminal() and not _locale_is_ascii()


def _locale_is_ascii() -> bool:
    """Return whether the person has asked for the C locale.

    Python writes UTF-8 in the C locale, even then.
    """
    return os.environ.get("LC_ALL") in ("C", "POSIX")
