"""`crib compare`"""

from crib.cli.challenge import GameNumber, open_matches, show
from crib.cli.options import Home, Json, PlayerName


def command(
    game: GameNumber = None, player: PlayerName = None, as_json: Json = False, home: Home = None
) -> None:
    """Set a game beside its duplicate, and the expert on the same cards."""
    with open_matches(home, player) as matches:
        show(matches.comparison(game), as_json)
