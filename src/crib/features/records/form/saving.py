"""Adding the form's game, unless it is here already."""

from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from crib.features.joining.games import IMPORT, read_version
from crib.features.records.checking import check_record
from crib.features.records.form.checking import checked_record
from crib.features.records.form.fields import GameForm
from crib.features.records.known_results import KnownResults, Twin
from crib.features.records.late_cards import give_cards
from crib.features.records.naming import NameBook
from crib.features.records.storing import ReadyGame, store
from crib.storage.database import Database
from crib.storage.games import game_known_as, game_with_uid, numbered_game
from crib.storage.stored_game import now
from crib.storage.undo.recording import undoable
from crib.table.session import Session
from crib.table.work import finish


class SavedForm(NamedTuple):
    game: int
    """The number of the new game, or of the one that was here."""
    is_new: bool = False
    is_opponents: bool = False
    """Whether it is the same result on the same day, as an opponent has told it."""
    gained_deals: bool = False
    """Whether that game has now taken the form's deals."""


def save(session: Session, form: GameForm) -> SavedForm:
    db, record = session.db, checked_record(session, replace(form, game=0))
    if form.id:
        record.headers.uid = _game_id(session, form)
    ready = check_record(record, NameBook(db, session.person, former_names=False), now()).ready
    if here := game_known_as(db, ready.game.uid):
        return SavedForm(here.id)
    twin = None if form.anyway else _opponents_game(db, ready, has_deals=bool(record.deals))
    if twin and twin.number:
        if not (twin.without_cards and form.same_game):
            return SavedForm(twin.number, is_opponents=True)
        with undoable(db, IMPORT, f"Added deals to game {twin.number}."):
            ours = read_version(db, numbered_game(db, twin.number))
            return SavedForm(twin.number, gained_deals=give_cards(db, ours, ready))
    with undoable(db, IMPORT, "Added a game."):
        added = store(db, [ready]).added  # It is empty if a second tap has just added the game.
        stored = game_with_uid(db, ready.game.uid)
    assert stored is not None
    return SavedForm(stored.id, is_new=bool(added))


def _opponents_game(db: Database, ready: ReadyGame, *, has_deals: bool) -> Twin | None:
    known = KnownResults(db)
    if has_deals:
        return known.take_without_cards(ready)
    finish(known.load_around([ready.game]))
    return known.take_alike(ready, dated=False, exactly=True)


def _game_id(session: Session, form: GameForm) -> str:
    """Return an id that a second try at the same form has too.

    Two tabs can share a draft, and so a form's id. What was typed tells their games apart.
    """
    facts = session.player, replace(form, anyway=False, same_game=False)
    return sha256(ascii(facts).encode()).hexdigest()[:16]
