"""Filling in our record of a game at a real table from somebody else's record of it.

The game keeps its number, its uid and whose record it is, so the two are found alike again.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from crib.core.actions import Action, Deal, Skip
from crib.features.joining.checking import check_version, unfit_if_it_fails
from crib.features.joining.games import read_version, store_outcome
from crib.features.joining.matches import placed_in_match
from crib.features.joining.versions import JoinOutcome, Version
from crib.notation.actions import read_action, write_action
from crib.storage import families, game_changes
from crib.storage.database import Database
from crib.storage.families import MoveRow
from crib.storage.games import game_with_uid, numbered_game
from crib.storage.stored_game import Seat, SeatKind, StoredGame
from crib.storage.summaries import summarise_game
from crib.storage.ticks import moment_of, ticks


class TwoRecords(NamedTuple):
    """One game, as it is here and as somebody else wrote it down."""

    ours: Version
    theirs: Version
    """With the people of ours in its seats."""

    @property
    def both_have_cards(self) -> bool:
        return has_cards(self.ours) and has_cards(self.theirs)

    @property
    def takes_their_moves(self) -> bool:
        """Whether theirs has cards or a score that ours lacks. Our own cards are never replaced."""
        seats = self.theirs.game.seats
        if any(seat.kind is SeatKind.PLAYER and seats.count(seat) > 1 for seat in seats):
            return False  # A record may give one visitor several seats, which no player can have.
        if has_cards(self.ours) or (has_score(self.ours) and not has_score(self.theirs)):
            return False
        return has_cards(self.theirs) or (has_score(self.theirs) and not has_score(self.ours))

    def filled_in(self) -> Version | None:
        """Return our record with all that it can take from theirs, or None if that is nothing."""
        ours, theirs = self
        fuller, other = (theirs, ours) if self.takes_their_moves else (ours, theirs)
        moves = _with_notes_of(other, fuller)
        match = ours.game.match or theirs.game.match
        game = replace(ours.game, setup=fuller.game.setup, seats=fuller.game.seats, match=match)
        filled = replace(ours, game=game.for_person(ours.game.person), moves=moves)
        if match and not has_score(filled):  # A game of a match needs its score.
            filled = replace(filled, game=replace(filled.game, match=ours.game.match))
        if fuller is ours and (moves, filled.game.match) == (ours.moves, ours.game.match):
            return None
        check_version(filled)
        return _as_a_correction(ours, filled)


def two_records(
    here: Database, there: Database, uid_here: str, uid_there: str, mains: Mapping[str, str]
) -> TwoRecords | None:
    """Return both records of a game, or None if ours has just been deleted."""
    our_game, their_game = game_with_uid(here, uid_here), game_with_uid(there, uid_there)
    if our_game is None or their_game is None:
        return None
    ours = read_version(here, our_game)
    with unfit_if_it_fails("one of its games cannot be read"):
        theirs = read_version(there, their_game)

    def who(seat: Seat) -> str:
        return mains.get(seat.uid, seat.uid)

    our_seats = {who(seat): seat for seat in ours.game.seats if seat.uid}
    seats = tuple(our_seats.get(who(seat), seat) for seat in theirs.game.seats)
    return TwoRecords(ours, replace(theirs, game=replace(theirs.game, seats=seats)))


def fill_in(db: Database, records: TwoRecords, before: StoredGame | None) -> None:
    """Store whatever our record gains. `before` is a game here of the match that it may join."""
    if (filled := records.filled_in()) is None:
        return
    if records.ours.game.match:
        before = None
    if records.takes_their_moves:
        store_outcome(db, JoinOutcome(filled, records.ours, filled), before=before)
        return
    # Its cards are as they were, so its grades and its puzzles stay.
    game = filled.game if records.ours.game.match else placed_in_match(db, filled.game, before)
    families.replace_moves(db, game, filled.moves)
    game_changes.correct_heading(db, game)
    summarise_game(db, numbered_game(db, game.id))


def _actions(version: Version) -> list[Action]:
    return [read_action(move.action) for move in version.moves]


def has_cards(version: Version) -> bool:
    return any(isinstance(action, Deal) for action in _actions(version))


def _ending(version: Version) -> Skip | None:
    """Return what a record says of the game's end, unless it has the last cards themselves."""
    last = read_action(version.moves[-1].action)
    return last if isinstance(last, Skip) else None


def has_score(version: Version) -> bool:
    ending = _ending(version)
    return ending is None or None not in ending.scores


def _with_notes_of(other: Version, record: Version) -> list[MoveRow]:
    """Return a record's moves, with any best hand or first crib that only the other has noted."""
    ending, noted, seats = _ending(record), _ending(other), record.game.seats
    if ending is None or noted is None:
        return list(record.moves)
    seats_here = {
        at: seats.index(seat)
        for at, seat in enumerate(other.game.seats)
        if seats.count(seat) == other.game.seats.count(seat) == 1
    }
    best, fuller = list(ending.best_hands or [None] * len(seats)), ending
    for at, points in enumerate(noted.best_hands):
        if points is not None and at in seats_here and best[seats_here[at]] is None:
            best[seats_here[at]] = points
            fuller = replace(fuller, best_hands=tuple(best))
    opening = next(action for action in _actions(record) if isinstance(action, (Deal, Skip)))
    if ending.first_dealer is None and noted.first_dealer is not None and isinstance(opening, Skip):
        fuller = replace(fuller, first_dealer=seats_here.get(noted.first_dealer))
    if fuller == ending:
        return list(record.moves)
    return [*record.moves[:-1], MoveRow(write_action(fuller))]


def _as_a_correction(old: Version, new: Version) -> Version:
    """Return a fuller record as a correction, which our other devices will take in turn.

    It is dated a tick later for each fact that it gains. So every device dates it alike, the
    fullest wins, and so does any correction that a person has made since.
    """
    that_day = old.game.started.astimezone().replace(hour=0, minute=0, second=0, microsecond=0)
    gained = max(_facts_in(new) - _facts_in(old), 1)
    corrected = moment_of((old.corrected or ticks(that_day)) + gained)
    return replace(new, game=replace(new.game, corrected=corrected))


def _facts_in(version: Version) -> int:
    ending = _ending(version) or Skip(())
    notes = (version.game.match, ending.first_dealer, *ending.scores, *ending.best_hands)
    return len(version.moves) + sum(note is not None for note in notes)
