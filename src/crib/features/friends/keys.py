"""Cookies, private links and invitations. Each is 192 random bits, and only its hash is kept."""

import hashlib
import secrets
import time
from typing import Literal

from crib.storage.database import Database

KEY_BYTES = 24
INVITATION_DAYS = 7
KEPT = 20
"""Devices of one guest, and invitations to one table. Past that, the oldest stops working."""

Kind = Literal["cookie", "link"]


def new_key(db: Database, guest: int, kind: Kind) -> str:
    """Make a guest's cookie or private link. A new link takes the place of the last."""
    key, kept = secrets.token_urlsafe(KEY_BYTES), KEPT if kind == "cookie" else 1
    with db.transaction():
        db.query("INSERT INTO guest_keys VALUES (?, ?, ?)", _hashed(key), guest, kind)
        _drop_oldest(db, "guest_keys", "guest = ? AND kind = ?", (guest, kind), kept)
    return key


def guest_with(db: Database, key: str | None, kind: Kind) -> int | None:
    query = "SELECT guest FROM guest_keys WHERE hash = ? AND kind = ?"
    return next((guest for (guest,) in db.query(query, _hashed(key or ""), kind)), None)


def new_invitation(db: Database, game: int) -> str:
    token, expires = secrets.token_urlsafe(KEY_BYTES), int(time.time()) + INVITATION_DAYS * 86_400
    with db.transaction():
        db.query("INSERT INTO invitations VALUES (?, ?, ?)", _hashed(token), game, expires)
        _drop_oldest(db, "invitations", "game = ?", (game,), KEPT)
    return token


def invited_to(db: Database, token: str) -> int | None:
    query = "SELECT game FROM invitations WHERE hash = ? AND expires > ?"
    return next((game for (game,) in db.query(query, _hashed(token), time.time())), None)


def _hashed(key: str) -> bytes:
    return hashlib.sha256(key.strip().encode(errors="replace")).digest()


def _drop_oldest(
    db: Database, table: str, whose: str, values: tuple[object, ...], kept: int
) -> None:
    old = f"SELECT rowid FROM {table} WHERE {whose} ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    db.query(f"DELETE FROM {table} WHERE rowid IN ({old})", *values, kept)
