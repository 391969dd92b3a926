"""The players' own remarks, and their changes to the built-in ones, each with when it changed."""

from enum import StrEnum
from typing import NamedTuple

from crib.storage.database import Database
from crib.storage.stored_game import new_uid, now
from crib.storage.ticks import ticks

_NEXT_NUMBER = "(SELECT coalesce(max(number), 0) + 1 FROM remarks)"
_LATER = "max(?, changed + 1)"
"""A change is later than the one that it replaces, even if another device's clock was fast."""


class State(StrEnum):
    IN_USE = "in use"
    REMOVED = "removed"
    DELETED = "deleted"
    """Only its uid and number are kept, so that it does not return and its number is not reused."""


class StoredRemark(NamedTuple):
    uid: str
    """Its name in every folder. A built-in remark's is its id."""
    number: int | None
    """The number in the id of one of the players' own, which may differ in another folder."""
    occasion: str | None
    """Only for one of the players' own."""
    text: str | None
    """None for a built-in remark in its own words."""
    state: State
    changed: int

    @property
    def removed(self) -> bool:
        return self.state is State.REMOVED


def stored_remarks(db: Database) -> dict[str, StoredRemark]:
    """Return the stored remarks by uid, the players' own in the order of their numbers."""
    return {
        uid: StoredRemark(uid, number, occasion, text, State(state), changed)
        for uid, number, occasion, text, state, changed in db.query(
            "SELECT * FROM remarks ORDER BY number"
        )
    }


def add_own_remark(db: Database, occasion: str, text: str) -> int:
    """Store a new remark, and return its number."""
    ((number,),) = db.query(
        f"INSERT INTO remarks VALUES (?, {_NEXT_NUMBER}, ?, ?, ?, ?) RETURNING number",
        *(new_uid(), occasion, text, State.IN_USE, ticks(now())),
    )
    return int(number)


def change_own_remark(db: Database, number: int, occasion: str, text: str, state: State) -> None:
    db.query(
        f"UPDATE remarks SET (occasion, text, state, changed) = (?, ?, ?, {_LATER})"
        " WHERE number = ?",
        *(occasion, text, state, ticks(now()), number),
    )


def delete_own_remark(db: Database, number: int) -> None:
    query = "UPDATE remarks SET occasion = NULL, text = NULL, state = ? WHERE number = ?"
    db.query(query, State.DELETED, number)


def change_built_in(db: Database, remark_id: str, text: str | None, state: State) -> None:
    changed = ticks(now())
    db.query(
        "INSERT INTO remarks VALUES (?, NULL, NULL, ?, ?, ?) ON CONFLICT DO UPDATE"
        f" SET text = excluded.text, state = excluded.state, changed = {_LATER}",
        *(remark_id, text, state, changed, changed),
    )


def take_remark(db: Database, remark: StoredRemark) -> None:
    """Store a remark from another folder. One of the players' own keeps or gets a number here."""
    db.query(
        f"INSERT INTO remarks VALUES (?, iif(?, {_NEXT_NUMBER}, NULL), ?, ?, ?, ?)"
        " ON CONFLICT (uid) DO UPDATE SET (occasion, text, state, changed)"
        " = (excluded.occasion, excluded.text, excluded.state, excluded.changed)",
        *(remark.uid, remark.number is not None, *remark[2:]),
    )
