"""`crib challenge`, and what it shares with `crib scorecard` and `crib compare`."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crib.cli.options import Home, Json, PlayerName
from crib.cli.stats import find_player
from crib.core.errors import CribError
from crib.core.rules import Rules
from crib.notation.text import clean_name
from crib.storage.games import player_names
from crib.storage.home import PLAY_HISTORY, data_folder
from crib.storage.play_history import open_play_history

if TYPE_CHECKING:
    from crib.live.matches import Matches, Told

GameNumber = Annotated[
    str | None, typer.Argument(metavar="GAME", help="A game's number; by default, the latest.")
]


def command(
    game: GameNumber = None, player: PlayerName = None, as_json: Json = False, home: Home = None
) -> None:
    """Give the code with which a friend can play a finished game's cards."""
    with open_matches(home, player) as matches:
        show(matches.challenge(game), as_json)


@contextmanager
def open_matches(home: Path | None, player: str | None) -> Iterator["Matches"]:
    from crib.live.matches import Matches

    folder = data_folder(home)
    if (folder / PLAY_HISTORY).exists():
        with closing(open_play_history(folder)) as db:
            if names := player_names(db):
                yield Matches(db, find_player(db, player and clean_name(player), names), _adviser)
                return
    raise CribError("there are no games yet; run crib to play one")


def show(told: "Told", as_json: bool) -> None:
    from crib.narration.fairness import fitted

    print(json.dumps(told.data) if as_json else "\n".join(fitted(told.lines)))


def _adviser(_: Rules) -> object:
    from crib.engine import EngineUnavailableError, loading
    from crib.live.computer import NOTICEABLE_SECONDS, WARMING_UP

    try:
        if not loading.ready(within=NOTICEABLE_SECONDS):
            print(WARMING_UP, file=sys.stderr)
        return loading.engine()
    except EngineUnavailableError:
        return None
