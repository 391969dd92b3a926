"""`crib scorecard`"""

from crib.cli.challenge import GameNumber, open_matches, show
from crib.cli.options import Home, Json, PlayerName


def command(
    game: GameNumber = None, player: PlayerName = None, as_json: Json = False, home: Home = None
) -> None:
    """Show the scorecard of the match that a game belongs to."""
    with open_matches(home, player) as matches:
        show(matches.scorecard(game), as_json)
