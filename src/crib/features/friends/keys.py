"""Cookies, private links and invitations. Each is 192 random bits, and only its hash is kept."""

import hashlib
import secrets
import time
from collections.abc import Sequence
from typing import Literal, NamedTuple

from crib.storage.database import Database
from crib.storage.ticks import ticks_now

KEY_BYTES = 24
DAY = 86_400
INVITATION_DAYS = 7
KEPT = 20
"""Devices of one guest, and invitations to one table. Past that, the oldest stops working."""

Kind = Literal["cookie", "link"]


class Invite(NamedTuple):
    """What an invitation's token stands for."""

    game: int
    is_open: bool
    """Whether it can still seat anybody. After that it only leads its people to their game."""
    seat: int | None
    """The seat that it lets somebody back into. With None, it is to any empty seat."""
    from_seat: int | None
    """The seat of whoever lets them back."""


def new_key(db: Database, guest: int, kind: Kind) -> str:
    """Make a guest's cookie or private link. A new link takes the place of the last."""
    key, kept = secrets.token_urlsafe(KEY_BYTES), KEPT if kind == "cookie" else 1
    with db.transaction():
        db.query("INSERT INTO guest_keys VALUES (?, ?, ?)", hashed(key), guest, kind)
        _drop_oldest(db, "guest_keys", "guest = ? AND kind = ?", (guest, kind), kept)
        _note_change(db, guest)
    return key


def guest_with(db: Database, key: str | None, kind: Kind) -> int | None:
    query = "SELECT guest FROM guest_keys WHERE hash = ? AND kind = ?"
    return next((guest for (guest,) in db.query(query, hashed(key or ""), kind)), None)


def count_keys(db: Database, guest: int, kind: Kind) -> int:
    query = "SELECT count(*) FROM guest_keys WHERE guest = ? AND kind = ?"
    return int(db.query(query, guest, kind)[0][0])


def forget_key(db: Database, key: str) -> None:
    query = "DELETE FROM guest_keys WHERE hash = ? RETURNING guest"
    with db.transaction():
        for (guest,) in db.query(query, hashed(key)):
            _note_change(db, guest)


def forget_every_key(db: Database, guest: int) -> None:
    with db.transaction():
        db.query("DELETE FROM guest_keys WHERE guest = ?", guest)
        _note_change(db, guest)


def forget_other_cookies(db: Database, guest: int, kept: str) -> None:
    """Sign a guest out of every browser but the one with that cookie."""
    query = "DELETE FROM guest_keys WHERE guest = ? AND kind = 'cookie' AND hash != ?"
    with db.transaction():
        db.query(query, guest, hashed(kept))
        db.query("DELETE FROM join_attempts WHERE guest = ?", guest)
        _note_change(db, guest)


def note_attempt(db: Database, guest: int, attempt: str) -> None:
    """Keep for a day the secret that a new guest's browser sent, in case their cookie is lost."""
    now = int(time.time())
    with db.transaction():
        db.query("DELETE FROM join_attempts WHERE expires <= ?", now)
        db.query("INSERT INTO join_attempts VALUES (?, ?, ?)", hashed(attempt), guest, now + DAY)


def guest_of_attempt(db: Database, attempt: str) -> int | None:
    query = "SELECT guest FROM join_attempts WHERE hash = ? AND expires > ?"
    return next((guest for (guest,) in db.query(query, hashed(attempt), time.time())), None)


def new_invitation(
    db: Database, game: int, seat: int | None = None, from_seat: int | None = None
) -> str:
    """Make an invitation to a table. One to a seat takes the place of the last to that seat."""
    token, expires = secrets.token_urlsafe(KEY_BYTES), int(time.time()) + INVITATION_DAYS * DAY
    row = hashed(token), game, expires, seat, from_seat
    with db.transaction():
        if seat is not None:
            db.query("UPDATE invitations SET expires = 0 WHERE game = ? AND seat = ?", game, seat)
        db.query("INSERT INTO invitations VALUES (?, ?, ?, ?, ?)", *row)
        _drop_oldest(db, "invitations", "game = ? AND seat IS ?", (game, seat), KEPT)
    return token


def close_invitations(db: Database, game: int, seat: int) -> None:
    """Close the invitations to a seat that is changing hands, and those that were made from it."""
    query = "UPDATE invitations SET expires = 0 WHERE game = ? AND ? IN (seat, from_seat)"
    with db.transaction():
        db.query(query, game, seat)


def invite_with(db: Database, token: str) -> Invite | None:
    query = "SELECT game, expires > ?, seat, from_seat FROM invitations WHERE hash = ?"
    return next((Invite(*row) for row in db.query(query, time.time(), hashed(token))), None)


def pass_invitations_on(db: Database, numbers: Sequence[int]) -> None:
    """Have the invitations to games that are about to go lead to the games that followed them."""
    following = """SELECT next FROM chairs JOIN games ON games.id = next WHERE game = ?1"""
    query = f"""UPDATE invitations SET game = ({following}), expires = 0
        WHERE game = ?1 AND EXISTS ({following})"""
    with db.transaction():
        db.many(query, [(number,) for number in sorted(numbers)])


def hashed(key: str) -> bytes:
    """Return what is stored in a key's place."""
    return hashlib.sha256(key.strip().encode(errors="replace")).digest()


def _note_change(db: Database, guest: int) -> None:
    query = "INSERT OR REPLACE INTO key_changes SELECT id, joined, ? FROM guests WHERE id = ?"
    db.query(query, ticks_now(), guest)


def _drop_oldest(
    db: Database, table: str, whose: str, values: tuple[object, ...], kept: int
) -> None:
    old = f"SELECT rowid FROM {table} WHERE {whose} ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    db.query(f"DELETE FROM {table} WHERE rowid IN ({old})", *values, kept)
