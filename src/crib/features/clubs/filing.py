"""Putting a table's game into both people's careers, and taking it out again."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from crib.core.errors import CribError
from crib.core.rules import rules_for
from crib.features.clubs.stored_nights import Night, NightTable
from crib.features.records.checking import check_record
from crib.features.records.format.record import Figures, GameRecord, Headers
from crib.features.records.naming import NameBook
from crib.features.records.replacing import put_in_place_of
from crib.features.records.storing import store
from crib.notation.plays import Said
from crib.storage.database import Database
from crib.storage.game_changes import delete_game
from crib.storage.games import game_with_uid, was_deleted
from crib.storage.people import Person, plays_here
from crib.storage.stored_game import now
from crib.text.words import long_date

CLUB_RULES = rules_for("standard")
_FIRST_GAME = time(12)
"""The middle of the day, so that a game keeps its date in nearby time zones."""


def file_table(
    db: Database, night: Night, table: NightTable, spread: int, *, was_disputed: bool = False
) -> None:
    """Store a table's game, in place of any that it had. The spread is its first person's."""
    if night.day > date.today() + timedelta(days=1):  # A host's clock may be a day behind.
        raise CribError(f"{long_date(night.day)} is still to come, so it can have no results yet")
    played = time_of_game(night, table.number)
    record = _record_of(db, table, spread, played)
    with db.transaction():
        old = game_with_uid(db, table.game)
        if old is None and (was_disputed or was_deleted(db, table.game)):
            record.headers.corrected = now()  # Another device may have the earlier result.
        ready = check_record(record, NameBook(db, Person(""), former_names=False), played).ready
        if old:
            put_in_place_of(db, old, ready)
        else:
            store(db, [ready])


def withdraw_table(db: Database, table: NightTable) -> None:
    """Delete any game that a table has."""
    if game := game_with_uid(db, table.game):
        delete_game(db, game.id)


def time_of_game(night: Night, number: int) -> datetime:
    """Return when a night's game is said to have been played, which keeps its games in order."""
    return (datetime.combine(night.day, _FIRST_GAME) + timedelta(minutes=number)).astimezone()


def telling_seats(db: Database, people: Sequence[Person]) -> list[int]:
    """Return the seats of a game's players. A club's game makes nobody a player of this device."""
    return [seat for seat, person in enumerate(people) if plays_here(db, person)] or [0]


def _record_of(db: Database, table: NightTable, spread: int, played: datetime) -> GameRecord:
    players = telling_seats(db, table.people)
    headers = Headers(
        player=table.people[players[0]].name,
        seat=players[0],
        started=played,
        ended=played,
        uid=table.game,
        seats=[
            ("player" if seat in players else "opponent", person.name)
            for seat, person in enumerate(table.people)
        ],
        people={seat: person.uid for seat, person in enumerate(table.people)},
    )
    scores = CLUB_RULES.target + min(spread, 0), CLUB_RULES.target - max(spread, 0)
    return GameRecord(1, 1, headers, result=Figures(1, list(enumerate(scores)), [Said()] * 2))
