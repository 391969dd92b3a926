"""Finished games whose cards can be dealt again."""

from crib.core.duplicate import Deals
from crib.core.errors import CribError
from crib.features import Query
from crib.storage.database import Database
from crib.storage.games import latest_replayable_game
from crib.storage.moves import load_moves
from crib.storage.stored_game import Status, StoredGame
from crib.table.session import Session


def finished_game(session: Session, number: int | str | None) -> StoredGame:
    """Return the game named, in any state, or else the last finished one that Crib dealt."""
    if number is not None and number != "":
        return session.game(number)
    if stored := latest_replayable_game(session.db, session.person):
        return stored
    raise CribError(f"{session.player} has not yet finished a game that Crib dealt")


def game_to_replay(session: Session, query: Query) -> StoredGame:
    """Return the game named, or else the one on the table if it is finished, or else the latest."""
    on_table = None
    if query.game and session.game(query.game).status is Status.FINISHED:
        on_table = query.game
    return finished_game(session, query.choice or on_table)


def deals_of(db: Database, stored: StoredGame) -> Deals:
    """Return the cards that the player had. A game that is not finished keeps its secret."""
    setup = stored.setup
    if stored.status is not Status.FINISHED:
        state = "is still in play" if stored.status is Status.PLAYING else "was abandoned"
        raise CribError(f"game {stored.id} {state}; only a finished game can be replayed")
    if setup.from_position:
        raise CribError(f"game {stored.id} began at a position, so it cannot be replayed")
    if setup.seed is None:
        raise CribError(
            f"Crib did not deal game {stored.id}, so it does not know the order of the packs"
        )
    moves = [(move.action, move.game) for move in load_moves(db, stored)]
    deals = Deals.played(stored.table, setup.seed, stored.seat, moves)
    # A replay that ended sooner than its original still has the later cuts.
    return deals._replace(cuts=setup.replay.cuts) if setup.replay else deals
