"""`crib fingerprint`: a game's sealed and opened decks."""

import json
from contextlib import closing
from typing import Annotated

import typer

from crib.cli.options import Home, Json, PlayerName
from crib.cli.stats import find_player
from crib.live.fairness import NoFingerprintError, fingerprints, latest_game, pick_deal
from crib.narration.fairness import fitted
from crib.notation.text import clean_name
from crib.storage.games import player_names
from crib.storage.home import PLAY_HISTORY, data_folder
from crib.storage.play_history import open_play_history

_NO_GAMES = "there are no games yet; run crib to play one"


def command(
    game: Annotated[
        int | None,
        typer.Argument(
            metavar="[GAME]", min=1, max=2**62, help="A game's number; by default, the latest."
        ),
    ] = None,
    deal: Annotated[int | None, typer.Option(metavar="N", help="Only this deal.")] = None,
    player: PlayerName = None,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """Show each deck's fingerprint, and the deck once its deal is over."""
    folder = data_folder(home)
    if not (folder / PLAY_HISTORY).exists():
        raise NoFingerprintError(_NO_GAMES)
    with closing(open_play_history(folder)) as db:
        if not (names := player_names(db)):
            raise NoFingerprintError(_NO_GAMES)
        game = game or latest_game(db, find_player(db, player and clean_name(player), names))
        found = fingerprints(db, game)
    if deal is not None:
        found = [pick_deal(found, str(deal))]
    if as_json:
        print(json.dumps({"game": game, "deals": [each.as_json() for each in found]}))
        return
    print(f"Game {game}" if found else f"Game {game} ended before any cards were dealt.")
    for each in found:
        print("", *fitted(each.lines()), sep="\n")
