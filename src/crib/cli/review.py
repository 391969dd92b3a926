"""`crib review`: grade a game."""

from __future__ import annotations

import json
import sys
from contextlib import closing, suppress
from typing import Annotated

import typer

from crib.cli.analysis import loaded_engine
from crib.cli.options import Home, Json, PlayerName
from crib.core.errors import CribError
from crib.notation.text import clean_name
from crib.storage.database import Database
from crib.storage.games import player_id, player_names
from crib.storage.home import PLAY_HISTORY, data_folder
from crib.storage.play_history import open_play_history
from crib.storage.settings import get_setting


class ReviewUsageError(CribError):
    """Options that do not go together, or no game or player to apply them to."""


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="Its number; by default, the last.")
    ] = None,
    moves: Annotated[
        bool, typer.Option("--moves", help="Print every move, not only your errors.")
    ] = False,
    step: Annotated[bool, typer.Option("--step", help="Go through it a move at a time.")] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Analyse each game that the career does not yet cover.")
    ] = False,
    player: PlayerName = None,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Grade a game's moves, and split its result into luck and skill."""
    from crib.live import review
    from crib.plain.console import Console, Quit
    from crib.plain.review import report, step_through

    if everything and (game is not None or moves or step):
        raise ReviewUsageError("--all takes no game, and neither --moves nor --step")
    if step and (as_json or moves):
        raise ReviewUsageError("--step goes with neither --json nor --moves")
    if not (data_folder(home) / PLAY_HISTORY).exists():
        raise ReviewUsageError("there are no games to review yet")
    with closing(open_play_history(data_folder(home))) as db:
        if everything:
            _analyse_all(db, _player(db, player), as_json)
            return
        if game is None:
            stored = review.latest_game(db, _player(db, player), in_play_first=False)
        else:
            stored = review.numbered_game(db, game)
        story = review.review(db, stored, loaded_engine)
    if as_json:
        print(json.dumps(story.json))
    elif step:
        with suppress(Quit):
            step_through(Console(), story)
    else:
        Console().say_all(report(story, every_move=moves))


def _analyse_all(db: Database, player: str, as_json: bool) -> None:
    from rich.console import Console
    from rich.progress import track

    from crib.live import review
    from crib.narration.errors import counted

    waiting = review.games_waiting(db, player)
    quiet = not (waiting and sys.stderr.isatty())
    tracked = track(waiting, "Analysing", console=Console(stderr=True), disable=quiet)
    damaged = review.analyse(db, tracked, loaded_engine)
    done = len(waiting) - len(damaged)
    if as_json:
        print(json.dumps({"analysed": done, "damaged": damaged}))
        return
    print(f"Analysed {counted(done, 'game')}." if waiting else "No game is waiting for analysis.")
    for number in damaged:
        print(f"Game {number} is damaged, and was left out.")


def _player(db: Database, asked: str | None) -> str:
    names = player_names(db)
    if not names:
        raise ReviewUsageError("there are no games to review yet")
    name = get_setting(db, "player") if asked is None else clean_name(asked)
    if name is None and len(names) == 1:
        return names[0]
    if name is None or player_id(db, name) is None:
        cause = "name a player with --player" if name is None else f"there is no player {name}"
        raise ReviewUsageError(f"{cause}; choose from: {', '.join(names)}")
    return name
