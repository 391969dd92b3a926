"""Which match an arriving game belongs to. One that went on differently becomes two matches."""

from collections.abc import Iterator
from dataclasses import replace

from crib.core.match import Place
from crib.features.matches.scorecard import close_match, open_match
from crib.notation.forks import Fork, fork_id, read_fork
from crib.storage.database import Database
from crib.storage.games import games_in_match
from crib.storage.stored_game import StoredGame


def earlier_places(place: Place) -> Iterator[Place]:
    """Yield where each game before this one in its match would be, the latest first.

    A fork's first games are its original's.
    """
    uid = place.uid
    for number in reversed(range(1, place.game)):
        while (fork := read_fork(uid)) and number < fork.at:
            uid = fork.original
        yield Place(uid, place.length, number)


def game_before(db: Database, game: StoredGame) -> StoredGame | None:
    """Return the latest game that came before this one in its match."""
    for place in earlier_places(game.match) if game.match else ():
        if found := _game_at(db, place, game):
            return found
    return None


def placed_in_match(db: Database, game: StoredGame, before: StoredGame | None) -> StoredGame:
    """Return a game that is about to be stored, with the match that it is in here.

    That is the match of the game `before` it, if that is known, or else the one that it names. If
    another game has its place there, it begins a fork of that match.
    """
    if (place := game.match) is None:
        return game
    if before and before.match:
        place = place._replace(uid=before.match.uid)
    if _game_at(db, place, game):
        place = place._replace(uid=fork_id(Fork(place.uid, place.game), game.uid))
    return replace(game, match=place)


def is_last_in_match(db: Database, game: StoredGame) -> bool:
    assert game.match is not None
    others = games_in_match(db, game.match.uid)
    return not any(other.match and other.match.game > game.match.game for other in others)


def open_match_ids(db: Database) -> set[str]:
    return {uid for (uid,) in db.query("SELECT uid FROM matches_in_play")}


def set_open(db: Database, game: StoredGame, *, is_open: bool) -> None:
    """Say whether a game's match can go on, if this is the match's latest game."""
    if game.match and is_last_in_match(db, game):
        close_match(db, game.match.uid)
        if is_open:
            open_match(db, game.match.uid)


def _game_at(db: Database, place: Place, like: StoredGame) -> StoredGame | None:
    """Return the game at a place in a match.

    At real tables, different people may have given their matches one name.
    """
    people = {like.seats[seat].person for seat in like.players}
    for game in games_in_match(db, place.uid):
        is_theirs = like.setup.seed is not None or any(game.seat_of(p) is not None for p in people)
        if game.match and game.match.game == place.game and is_theirs:
            return game
    return None
