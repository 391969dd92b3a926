"""`crib stats`: the career record."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from crib.career.career import Career, load_career
from crib.cli.options import Home, Json, PlayerName
from crib.core.errors import CribError
from crib.core.rules import TABLES
from crib.narration.career import career_lines
from crib.notation.text import clean_name
from crib.players.roster import opponent_named
from crib.storage.database import Database
from crib.storage.games import player_names
from crib.storage.home import PLAY_HISTORY, data_folder
from crib.storage.play_history import open_play_history
from crib.storage.settings import get_setting

Opponent = Annotated[
    str | None, typer.Option("--opponent", metavar="NAME", help="Only games against this opponent.")
]
Table = Annotated[
    str | None, typer.Option("--table", metavar="NAME", help="Only games at this table.")
]


class UnknownNameError(CribError):
    """A player or a table that is not known."""


def command(
    player: PlayerName = None,
    opponent: Opponent = None,
    table: Table = None,
    fairness: Annotated[
        bool, typer.Option("--fairness", help="Each side's cards beside what chance gives.")
    ] = False,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Show a player's career."""
    player = None if player is None else clean_name(player)
    opponent = None if opponent is None else clean_name(opponent)
    table = None if table is None else _among(clean_name(table), list(TABLES), "table")
    career = Career(player=player, opponent=opponent, table=table)
    folder = data_folder(home)
    # Looking is no reason to make a file, and the folder may be read-only.
    if (folder / PLAY_HISTORY).exists():
        with closing(open_play_history(folder)) as db:
            if names := player_names(db):
                career = _load(db, find_player(db, player, names), opponent, table)
    if fairness:
        _show_fairness(folder, career, as_json)
        return
    print(json.dumps(career.as_json()) if as_json else "\n".join(career_lines(career)))


def _show_fairness(folder: Path, career: Career, as_json: bool) -> None:
    from crib.career.fairness import Fairness
    from crib.live.fairness import load_fairness
    from crib.narration.fairness import fairness_lines, fitted

    found = Fairness(career.player, career.opponent)
    if career.player and (folder / PLAY_HISTORY).exists():
        with closing(open_play_history(folder)) as db:
            found = load_fairness(db, career.player, opponent=career.opponent, table=career.table)
    print(json.dumps(found.as_json()) if as_json else "\n".join(fitted(fairness_lines(found))))


def find_player(db: Database, asked: str | None, names: list[str]) -> str:
    if asked is not None:
        return _among(asked, names, "player")
    if last := get_setting(db, "player"):
        return _spelt(last, names) or last
    if len(names) > 1:
        raise UnknownNameError(f"choose a player with --player: {', '.join(names)}")
    return names[0]


def _load(db: Database, player: str, opponent: str | None, table: str | None) -> Career:
    career = load_career(db, player, table=table)
    if opponent is None:
        return career
    opponent = _spelt(opponent, list(career.opponents)) or opponent_named(opponent)
    return load_career(db, player, opponent=opponent, table=table)


def _spelt(name: str, known: list[str]) -> str | None:
    return next((other for other in known if other.casefold() == name.casefold()), None)


def _among(name: str, known: list[str], what: str) -> str:
    if found := _spelt(name, known):
        return found
    raise UnknownNameError(f"there is no {what} called {name}; choose from: {', '.join(known)}")
