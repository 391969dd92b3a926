"""`crib games`"""

import json
from typing import Annotated

import typer

from crib.cli.options import Home, Json
from crib.cli.records import OnlyPlayer, has_games, open_records, write_file
from crib.core.errors import CribError


def command(
    player: OnlyPlayer = None,
    csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    as_json: Json = False,
    home: Home = None,
) -> None:
    """List the games, with their numbers."""
    from crib.narration.records import game_lines
    from crib.records.listing import as_csv

    if csv and as_json:
        raise CribError("choose --csv or --json, not both")
    listed = []
    if has_games(home):
        with open_records(home, player) as records:
            listed = records.games()
    if csv:
        write_file([as_csv(listed)])
    elif as_json:
        print(json.dumps({"games": [game.as_json() for game in listed]}))
    else:
        print("\n".join(game_lines(listed)))
