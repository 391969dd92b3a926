"""Giving a game that somebody else has noted as a result the cards that a record has for it."""

from dataclasses import replace

from crib.features.joining.filling_in import TwoRecords, fill_in, has_cards, has_score
from crib.features.joining.versions import Version
from crib.features.records.late_scores import with_score_of
from crib.features.records.storing import ReadyGame
from crib.storage.database import Database
from crib.storage.games import is_at_a_club
from crib.storage.stored_game import StoredGame


def can_take_cards(db: Database, ours: Version, ready: ReadyGame) -> bool:
    """Return whether a game with a record's day and result is another's bare note of it.

    That may be a club's, whoever its player.
    """
    if ours.game.setup.seed is not None or has_cards(ours):
        return False
    is_anothers = _tellers(ours.game).isdisjoint(_tellers(ready.game))
    if not (is_anothers or is_at_a_club(db, ours.game.uid)):
        return False
    return _two_records(ours, ready) is not None


def give_cards(db: Database, ours: Version, ready: ReadyGame) -> bool:
    """Store a record's cards as a correction. Return whether the game took them.

    From then on the game is known by the record's id too.
    """
    records = _two_records(replace(ours, corrected_as=ready.game.uid), ready)
    if records:
        fill_in(db, records, None)
    return records is not None


def _two_records(ours: Version, ready: ReadyGame) -> TwoRecords | None:
    """Return both records, or None if ours cannot take the cards of the other."""
    theirs = ready.version
    our_seats = {seat.label.casefold(): seat for seat in ours.game.seats}
    names = [seat.label.casefold() for seat in theirs.game.seats]
    if our_seats.keys() != set(names):
        return None
    if has_score(ours) and not has_score(theirs):
        if (scored := with_score_of(ours, theirs)) is None:
            return None
        theirs = scored
    game = replace(theirs.game, seats=tuple(our_seats[name] for name in names))
    records = TwoRecords(ours, replace(theirs, game=game))
    return records if records.takes_their_moves else None


def _tellers(game: StoredGame) -> frozenset[str]:
    return frozenset(name.casefold() for name in game.players.values())
