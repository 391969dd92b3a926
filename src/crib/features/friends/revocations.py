"""Keeping a restore from letting back in whoever has been signed out since the backup."""

import time

from crib.storage.database import Database


def keep_revocations(restored: Database, replaced: Database) -> list[int]:
    """Give a restored register each guest's cookies and link as they last stood in either.

    Returns the guests who were removed after the backup. They are back, with no way in.
    """
    before, now = _last_changes(restored), _last_changes(replaced)
    query = "SELECT id, joined FROM guests"
    shared = [guest for guest in restored.query(query) if guest in now]
    later = [guest for guest in shared if now[guest] >= before[guest]]
    with restored.transaction():
        for number, joined in later:
            _copy_keys(restored, replaced, number)
            row = number, joined, now[number, joined]
            restored.query("INSERT OR REPLACE INTO key_changes VALUES (?, ?, ?)", *row)
        if shared:
            _close_invitations(restored, replaced)
    staying = set(replaced.query(query))
    return [number for number, joined in later if (number, joined) not in staying]


def _last_changes(db: Database) -> dict[tuple[int, str], int]:
    """Return when the keys of each guest, removed or not, last changed.

    A guest is a number and the moment of joining, since another host has the same numbers.
    """
    query = """SELECT id, joined, 0 AS changed FROM guests
        UNION ALL SELECT guest, joined, changed FROM key_changes ORDER BY changed"""
    return {(number, joined): changed for number, joined, changed in db.query(query)}


def _copy_keys(restored: Database, replaced: Database, guest: int) -> None:
    """Copy a guest's keys. One that both registers have is left, and so keeps its notices."""
    query = "SELECT hash, guest, kind FROM guest_keys WHERE guest = ? ORDER BY rowid"
    keys = replaced.query(query, guest)
    ended = [key[:1] for key in restored.query(query, guest) if key not in keys]
    restored.many("DELETE FROM guest_keys WHERE hash = ?", ended)
    restored.many("INSERT OR IGNORE INTO guest_keys VALUES (?, ?, ?)", keys)
    restored.query("DELETE FROM join_attempts WHERE guest = ?", guest)


def _close_invitations(restored: Database, replaced: Database) -> None:
    """Close each invitation that is not still open in the replaced register."""
    query = "SELECT hash FROM invitations WHERE expires > ?"
    closed = set(restored.query(query, time.time())) - set(replaced.query(query, time.time()))
    restored.many("UPDATE invitations SET expires = 0 WHERE hash = ?", list(closed))
