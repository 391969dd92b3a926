"""What a terminal says on leaving."""

import shlex

from crib.api import play
from crib.core.errors import CribError
from crib.features.new_game.unfinished import usual_way
from crib.features.new_game.ways import Resume
from crib.table.people import last_player
from crib.table.prompts import Ask
from crib.table.session import Session
from crib.table.window import Window


def farewell(session: Session, window: Window | None) -> str:
    try:
        command = _way_back(session, window)
    except CribError:  # The game may have been dropped or deleted.
        command = "crib again"
    return f"Everything is saved. Run {command} to go on."


def _way_back(session: Session, window: Window | None) -> str:
    """Return the command that takes up the game. `crib` alone finds only the usual one."""
    if window is None:
        return "crib again"
    about = play.about(session, window.number)
    options = [] if session.player == last_player(session.home.db) else ["--player", session.player]
    if window.prompt().ask is Ask.OVER:
        options += [word for name in about.again.company for word in ("--with", name or "computer")]
    elif about.again.company or usual_way(session, about.again) != Resume(about.number):
        options += ["--resume", str(about.number)]
    return f"crib play {shlex.join(options)}" if options else "crib again"
