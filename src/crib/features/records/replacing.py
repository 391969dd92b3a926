"""Storing the correction of a game from a real table."""

from dataclasses import replace

from crib.features.records.storing import ReadyGame, store
from crib.storage.database import Database
from crib.storage.game_changes import delete_game, mark_corrected_as, redraw
from crib.storage.people import forget_unseated
from crib.storage.stored_game import StoredGame, now


def put_in_place_of(db: Database, old: StoredGame, new: ReadyGame) -> None:
    """Store a checked correction under the old game's number and id."""
    with db.transaction():
        delete_game(db, old.id)
        corrected = replace(new.game, uid=old.uid, corrected=now())
        store(db, [new._replace(game=corrected)])
        mark_corrected_as(db, old.id, new.game.uid)
        forget_unseated(db)
        redraw(db, old)
