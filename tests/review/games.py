"""Games to review."""

from crib.career.record import record_game
from crib.core.game import Game
from crib.players.loop import moves
from crib.storage import games
from tests.support import AnyLegal


def careless(seed):
    return list(moves([AnyLegal(seed), AnyLegal(seed + 1)], Game.new(), seed))


def store(db, made, *, imported=False):
    with db.transaction():
        stored = games.add_game(db, player="Ada", opponent="novice", seed=1)
        for number, (action, _, _) in enumerate(made):
            games.add_move(db, stored, number, games.Move(action))
        if imported:
            db.query("UPDATE games SET seed = NULL WHERE id = ?", stored.id)
        if made[-1][1].winner is not None:
            stored = games.end_game(db, stored, games.Status.FINISHED)
            record_game(db, stored, [event for _, _, events in made for event in events])
    return stored
