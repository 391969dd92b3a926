"""Who has played whom by link, and the terms of their last game, which outlast its table.

A guest can put anyone in their own folder, so only this says whom they may offer a rematch.
"""

import json
from datetime import datetime
from typing import Any, NamedTuple

from crib.core.match import Length
from crib.core.setup import Setup
from crib.notation.match import read_length, write_length
from crib.storage.database import Database
from crib.storage.stored_game import Seat, SeatKind, StoredGame
from crib.storage.ticks import moment_of, ticks, ticks_now


class TableTerms(NamedTuple):
    """What a rematch takes from the game before it."""

    setup: Setup
    """The table and the counting."""
    match: Length | None
    live: bool
    seats: tuple[Seat, ...]
    """The computers, and the people by the ids that the hall gave them. A person has no name."""

    @classmethod
    def of(cls, game: StoredGame) -> "TableTerms":
        seats = tuple(
            seat if seat.kind is SeatKind.COMPUTER else Seat("", SeatKind.GUEST, seat.uid)
            for seat in game.seats
        )
        setup = Setup(table=game.table, counting=game.setup.counting)
        return cls(setup, game.match.length if game.match else None, game.live, seats)


class Friendship(NamedTuple):
    """One person's side of it. Both ids are the hall's."""

    person: str
    friend: str
    game: int
    """The last that they finished together. The hall may have cleared it away."""
    ended: datetime
    terms: TableTerms
    muted: bool
    """Whether the person had turned remarks off."""
    declined: datetime | None
    """When the friend said no to a rematch, unless one has been offered since."""


def note_game(db: Database, game: StoredGame, seat: int, *, muted: bool = False) -> None:
    """Make a finished game the last that one seat's person has played with each of the others."""
    assert game.ended is not None
    setup, match, live, seats = TableTerms.of(game)
    length = write_length(match) if match else None
    terms = setup.table, setup.counting, length, live, json.dumps(seats)
    person = seats[seat].uid
    with db.transaction():
        for friend in {each.uid for each in seats} - {person, ""}:
            pair = "person = ? AND friend = ?"
            db.query(
                f"DELETE FROM friendships WHERE {pair} AND ended < ?",
                *(person, friend, ticks(game.ended)),
            )
            db.query(
                """INSERT OR IGNORE INTO friendships
                (person, friend, game, ended, table_name, counting, match_length, live, seats,
                    muted)
                SELECT uid, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM guest_people WHERE uid = ?""",
                *(friend, game.id, ticks(game.ended), *terms, muted, person),
            )


def friendships_of(db: Database, people: list[str]) -> list[Friendship]:
    """Return the friendships of the people with these ids, the latest game first."""
    query = f"{_SELECT} WHERE person IN (SELECT value FROM json_each(?)) ORDER BY ended DESC"
    return [_friendship(*row) for row in db.query(query, json.dumps(people))]


def friendship(db: Database, person: str, friend: str) -> Friendship | None:
    rows = db.query(f"{_SELECT} WHERE person = ? AND friend = ?", person, friend)
    return _friendship(*rows[0]) if rows else None


def note_declined(db: Database, person: str, friend: str) -> None:
    """Note that a friend has just said no to a person."""
    query = "UPDATE friendships SET declined = ? WHERE person = ? AND friend = ?"
    with db.transaction():
        db.query(query, ticks_now(), person, friend)


def forget_declined(db: Database, people: list[str]) -> None:
    """Forget that any of these people said no to another of them."""
    listed = "(SELECT value FROM json_each(?1))"
    query = (
        f"UPDATE friendships SET declined = NULL WHERE person IN {listed} AND friend IN {listed}"
    )
    with db.transaction():
        db.query(query, json.dumps(people))


_SELECT = """SELECT person, friend, game, ended, table_name, counting, match_length, live, seats,
    muted, declined FROM friendships"""


def _friendship(person: str, friend: str, game: int, ended: int, *rest: Any) -> Friendship:
    table, counting, match, live, seats, muted, declined = rest
    terms = TableTerms(
        Setup(table=table, counting=counting),
        read_length(match) if match else None,
        bool(live),
        tuple(Seat(name, SeatKind(kind), uid) for name, kind, uid in json.loads(seats)),
    )
    when = None if declined is None else moment_of(declined)
    return Friendship(person, friend, game, moment_of(ended), terms, bool(muted), when)
