"""A hall's key for Web Push, its guests' subscriptions, and the waits that they were told of."""

from collections.abc import Collection
from typing import NamedTuple

from crib.storage.database import Database


class Subscription(NamedTuple):
    """Where a browser takes its notices, and the keys that they are encrypted for."""

    endpoint: str
    p256dh: str
    auth: str


class Wait(NamedTuple):
    """A game that waits for a guest."""

    guest: int
    game: int


def private_key(db: Database) -> str | None:
    return next((pem for (pem,) in db.query("SELECT pem FROM push_key")), None)


def keep_first_key(db: Database, pem: str) -> None:
    """Store the host's key, unless it has one. Every subscription is tied to the first."""
    with db.transaction():
        db.query("INSERT OR IGNORE INTO push_key VALUES (1, ?)", pem)


def add_subscription(db: Database, guest: int, device: bytes, new: Subscription, most: int) -> None:
    """Store a device's subscription in place of its last, and keep the guest's latest `most`."""
    with db.transaction():
        db.query(
            "INSERT OR REPLACE INTO push_subscriptions"
            " SELECT hash, guest, ?, ?, ? FROM guest_keys WHERE hash = ? AND guest = ?",
            *(*new, device, guest),
        )
        db.query(
            """DELETE FROM push_subscriptions WHERE rowid IN (SELECT rowid FROM push_subscriptions
                WHERE guest = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
            *(guest, most),
        )


def endpoint_of(db: Database, device: bytes) -> str | None:
    query = "SELECT endpoint FROM push_subscriptions WHERE device = ?"
    return next((endpoint for (endpoint,) in db.query(query, device)), None)


def subscriptions_of(db: Database, guest: int) -> list[Subscription]:
    query = "SELECT endpoint, p256dh, auth FROM push_subscriptions WHERE guest = ? ORDER BY rowid"
    return [Subscription(*row) for row in db.query(query, guest)]


def subscribers(db: Database) -> set[int]:
    return {guest for (guest,) in db.query("SELECT guest FROM push_subscriptions")}


def drop_endpoint(db: Database, endpoint: str) -> None:
    with db.transaction():
        db.query("DELETE FROM push_subscriptions WHERE endpoint = ?", endpoint)


def drop_device(db: Database, device: bytes) -> None:
    with db.transaction():
        db.query("DELETE FROM push_subscriptions WHERE device = ?", device)


def told_waits(db: Database) -> set[Wait]:
    return {Wait(*row) for row in db.query("SELECT guest, game FROM told_waits")}


def count_told(db: Database, guest: int) -> int:
    return int(db.query("SELECT count(*) FROM told_waits WHERE guest = ?", guest)[0][0])


def update_told(db: Database, ended: Collection[Wait], told: Collection[Wait]) -> None:
    """Forget the waits that have ended, and remember those of `told` that still have a seat."""
    with db.transaction():
        db.many("DELETE FROM told_waits WHERE guest = ? AND game = ?", list(ended))
        db.many(
            "INSERT OR IGNORE INTO told_waits"
            " SELECT guest, game FROM chairs WHERE guest = ? AND game = ?",
            list(told),
        )
