"""Putting a kept game that is won into everyone's career, and taking it out again."""

from collections.abc import Mapping
from dataclasses import replace

from crib.core.actions import Skip
from crib.core.errors import CribError
from crib.features.records.checking import check_record, checked_in_place_of
from crib.features.records.exporting import headers_of, moves_of
from crib.features.records.format.record import Figures, GameRecord, Headers
from crib.features.records.format.writer import write_record
from crib.features.records.naming import NameBook
from crib.features.records.replacing import put_in_place_of
from crib.features.records.storing import ReadyGame, store
from crib.features.scorekeeper.stored import KeptGame, people_now
from crib.notation.actions import pack_actions
from crib.notation.files import lines_of
from crib.notation.plays import Said
from crib.storage.database import Database
from crib.storage.game_changes import delete_game
from crib.storage.games import game_with_uid, was_deleted
from crib.storage.people import Person, forget_unseated, plays_here
from crib.storage.stored_game import Status, StoredGame, now


def file_game(db: Database, kept: KeptGame) -> KeptGame:
    """Add a won game to its people's careers under its own id, and return it as it is then kept.

    It is checked and stored as an imported record is. But no like result is looked for, since
    Crib saw this game played, and it joins the caller's transaction.
    """
    uid = kept.uid
    record = _record_of(db, kept)
    with db.transaction():
        if was_deleted(db, uid):
            # It is won afresh after an undo. Another device may have the first ending.
            record.headers.corrected = now()
        if game_with_uid(db, uid) is None:  # A backup may have brought it.
            store(db, [_checked(db, kept, record)])
        game = game_with_uid(db, uid)
    assert game is not None
    return replace(kept, people=tuple(Person("", seat.uid) for seat in game.seats), filed_as=uid)


def change_best_hands(db: Database, kept: KeptGame, hands: Mapping[int, int | None]) -> None:
    """Change some seats' best hands in the filed game, and leave the rest of it as it now is.

    It may have been corrected since, so each hand goes to its person, if they are still in it.
    """
    game = game_with_uid(db, kept.uid)
    if game is None or game.status is not Status.FINISHED:
        return
    *earlier, (ending, step) = moves_of(db, game)
    if not isinstance(ending, Skip):
        return
    people, best = people_now(db, kept), list(ending.best_hands or [None] * game.rules.seats)
    for kept_seat, points in hands.items():
        if (seat := game.seat_of(people[kept_seat])) is not None:
            best[seat] = points
    moves = [*earlier, (replace(ending, best_hands=tuple(best)), step)]
    lines = lines_of(write_record(headers_of(game), moves), "the game")
    put_in_place_of(db, game, checked_in_place_of(db, game, lines))


def remove_from_careers(db: Database, kept: KeptGame) -> None:
    """Delete the game that a kept one became, and any visitor who was in no other.

    It refuses a game that has been corrected, since the board could not bring the correction back.
    """
    with db.transaction():
        game = game_with_uid(db, kept.uid)
        if game is None:
            return
        if game.corrected and not _is_as_on_the_board(db, game, kept):
            raise CribError(
                "this game has been corrected since it was won, so the winning peg stays;"
                " to change or delete the game, open it under Past games"
            )
        delete_game(db, game.id)
        forget_unseated(db)


def _is_as_on_the_board(db: Database, game: StoredGame, kept: KeptGame) -> bool:
    """Return whether a stored game has the people, times and result that its taps give."""
    ready = _checked(db, kept, _record_of(db, kept))
    actions = pack_actions([action for action, _ in moves_of(db, game)])
    return (_particulars(game), actions) == (_particulars(ready.game), ready.actions)


def _particulars(game: StoredGame) -> tuple[object, ...]:
    people = [seat.uid for seat in game.seats]
    return people, game.setup, game.started, game.ended, game.status, game.assisted, game.match


def _checked(db: Database, kept: KeptGame, record: GameRecord) -> ReadyGame:
    return check_record(record, NameBook(db, Person(""), former_names=False), kept.started).ready


def _record_of(db: Database, kept: KeptGame) -> GameRecord:
    people, tally = people_now(db, kept), kept.tally()
    # Every game is told by a player, so if none of them plays here, the first now does.
    players = [seat for seat, person in enumerate(people) if plays_here(db, person)] or [0]
    headers = Headers(
        player=people[players[0]].name,
        table=kept.table,
        seat=players[0],
        started=kept.started,
        ended=kept.ended,
        uid=kept.uid,
        seats=[
            ("player" if seat in players else "opponent", person.name)
            for seat, person in enumerate(people)
        ],
        people={seat: person.uid for seat, person in enumerate(people) if person.uid},
    )
    result = Figures(1, list(enumerate(tally.scores)), [Said()] * kept.rules.sides)
    return GameRecord(
        1, 1, headers, result=result, first_dealer=tally.first_dealer, best_hands=tally.best_hands
    )
