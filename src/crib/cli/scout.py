"""`crib scout`: what the expert has noticed of a player."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from crib.cli.analysis import loaded_engine
from crib.cli.asking import agreed
from crib.cli.options import Home, Json, PlayerName
from crib.cli.stats import find_player
from crib.core.errors import CribError
from crib.live.dossier import Dossier
from crib.live.session import DEFAULT_NAME
from crib.live.settings import SCOUTING, Settings
from crib.narration.scouting import FORGET_SPARES, SWITCH_LINES
from crib.notation.text import clean_name
from crib.storage.games import player_names
from crib.storage.home import PLAY_HISTORY, data_folder
from crib.storage.play_history import open_play_history


class ScoutUsageError(CribError):
    """Options that do not go together."""


def command(
    player: PlayerName = None,
    on: Annotated[bool, typer.Option("--on", help="Let the expert learn habits.")] = False,
    off: Annotated[bool, typer.Option("--off", help="Have it neither note nor use them.")] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Have it forget one player.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Reset without asking.")] = False,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Show the habits that the expert has noticed in you, and what they cost."""
    if on + off + reset + as_json > 1:
        raise ScoutUsageError("give only one of --on, --off, --reset and --json")
    if yes and not reset:
        raise ScoutUsageError("--yes goes with --reset")
    if (on or off) and player is not None:
        raise ScoutUsageError("--on and --off are for every player, so they take no --player")
    folder = data_folder(home)
    if on or off:
        _switch(folder, "on" if on else "off")
        return
    dossier = _dossier(folder, None if player is None else clean_name(player))
    if not reset:
        report = dossier.report()
        print(json.dumps(report.as_json()) if as_json else "\n".join(report.lines()))
    elif yes or agreed(f"Make the expert forget the habits of {dossier.player}?"):
        print(dossier.forget(), FORGET_SPARES, sep="\n")
    else:
        print("Nothing was changed.")


def _switch(folder: Path, choice: str) -> None:
    with closing(open_play_history(folder)) as db:
        Settings(db)[SCOUTING] = choice
    print(f"Scouting is {choice}. {SWITCH_LINES[choice]}")


def _dossier(folder: Path, asked: str | None) -> Dossier:
    player, choice = asked or DEFAULT_NAME, SCOUTING.default
    # Looking is no reason to make a file.
    if (folder / PLAY_HISTORY).exists():
        with closing(open_play_history(folder)) as db:
            choice = Settings(db)[SCOUTING]
            if names := player_names(db):
                player = find_player(db, asked, names)
    return Dossier(folder, player, choice == "on", loaded_engine)
