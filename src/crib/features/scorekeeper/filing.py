"""Putting a kept game that is won into everyone's career, and taking it out again."""

from dataclasses import replace
from hashlib import sha256

from crib.features.records.checking import check_record
from crib.features.records.format.record import Figures, GameRecord, Headers
from crib.features.records.naming import NameBook
from crib.features.records.storing import store
from crib.features.scorekeeper.stored import KeptGame, people_now
from crib.notation.plays import Said
from crib.storage.database import Database
from crib.storage.game_changes import delete_game
from crib.storage.games import game_with_uid
from crib.storage.people import Person, forget_unseated, plays_here


def result_id(kept: KeptGame) -> str | None:
    """Return the id that the game has in careers, or None if it is not won.

    A game that is won afresh after an undo, or has its best hands changed, gets another.
    """
    tally = kept.tally()
    if not tally.won:
        return None
    facts = kept.uid, tally.steps[-1].id, tally.best_hands
    return sha256(ascii(facts).encode()).hexdigest()[:16]


def file_game(db: Database, kept: KeptGame, uid: str) -> KeptGame:
    """Add a won game to its people's careers under that id, and return it as it is then kept.

    It is checked and stored as an imported record is. But no like result is looked for, since
    Crib saw this game played, and it joins the caller's transaction.
    """
    record, names = _record_of(db, kept, uid), NameBook(db, Person(""), former_names=False)
    with db.transaction():
        if game_with_uid(db, uid) is None:  # A backup may have brought it.
            store(db, [check_record(record, names, kept.started).ready])
        game = game_with_uid(db, uid)
    assert game is not None
    return replace(kept, people=tuple(Person("", seat.uid) for seat in game.seats), filed_as=uid)


def remove_from_careers(db: Database, uid: str) -> None:
    """Delete the game with that id, and any visitor who was in no other."""
    with db.transaction():
        if game := game_with_uid(db, uid):
            delete_game(db, game.id)
            forget_unseated(db)


def _record_of(db: Database, kept: KeptGame, uid: str) -> GameRecord:
    people, tally = people_now(db, kept), kept.tally()
    # Every game is told by a player, so if none of them plays here, the first now does.
    players = [seat for seat, person in enumerate(people) if plays_here(db, person)] or [0]
    headers = Headers(
        player=people[players[0]].name,
        table=kept.table,
        seat=players[0],
        started=kept.started,
        ended=kept.ended,
        uid=uid,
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
