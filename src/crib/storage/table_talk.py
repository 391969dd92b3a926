"""The remarks that people have made to each other at a table by link."""

from typing import NamedTuple

from crib.storage.database import Database


class SaidRemark(NamedTuple):
    number: int
    """It rises with each remark at the table."""
    seat: int
    moves: int
    """How many had been made."""
    sent: float
    """In seconds since 1970."""
    text: str


def add_remark(db: Database, game: int, remark: SaidRemark) -> None:
    with db.transaction():
        db.query("INSERT INTO table_talk VALUES (?, ?, ?, ?, ?, ?)", game, *remark)


def remarks_at(db: Database, game: int) -> list[SaidRemark]:
    """Return a table's remarks, oldest first."""
    query = "SELECT number, seat, moves, sent, text FROM table_talk WHERE game = ? ORDER BY number"
    return [SaidRemark(*row) for row in db.query(query, game)]


def forget_remarks_of(db: Database, guest: int) -> None:
    theirs = "SELECT game, seat FROM chairs WHERE guest = ?"
    with db.transaction():
        db.query(f"DELETE FROM table_talk WHERE (game, seat) IN ({theirs})", guest)
