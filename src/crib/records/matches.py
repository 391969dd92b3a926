"""Whether an imported game can belong to the match that it names."""

from crib.core.errors import CribError
from crib.players.roster import OPPONENTS
from crib.storage.database import Database
from crib.storage.games import StoredGame
from crib.storage.matches import games_of


def require_place(db: Database, game: StoredGame) -> None:
    if (place := game.match) is None:
        return
    for other in games_of(db, game.player, place.uid):
        if other.match and other.match.game == place.game:
            raise CribError(f"the match {place.uid} already has a game {place.game}")
        if _terms(other) != _terms(game):
            raise CribError(
                f"the match {place.uid} has another length, table, seat or kind of opponent;"
                " give this one a name of its own"
            )


def _terms(game: StoredGame) -> object:
    return game.match and game.match.length, game.table, game.seat, game.opponent in OPPONENTS
