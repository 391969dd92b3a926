"""A guest's share of a host. Everything in their folder counts against their share of the disk."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from crib.features.friends.guests import LimitError
from crib.storage.database import Database, StorageError
from crib.storage.folder import CARD_HISTORY
from crib.storage.migrations import CARD_SCHEMA
from crib.storage.undo.log import latest_changes
from crib.table.work import Result, Work

SHARE = 50_000_000
RESERVE = 2_000_000
"""The last bytes of the share, which are kept for finishing and reviewing games."""
MOST_ROWS = 25_000
"""In one sheet. Each takes about 3 kB of memory until the import ends."""
_NO_CEILING = 2**30
"""In pages."""


class ShareFullError(LimitError):
    def __init__(self) -> None:
        super().__init__(
            f"that does not fit in your share of this host, which is {SHARE / 1e6:g} MB. To make"
            " room, undo an import under Your data. Deleting games makes room too, once you tap"
            " Make it final there"
        )


def room_left(db: Database, *, with_reserve: bool = False) -> int:
    """Return how many more bytes a guest may store beside that play history, in round figures."""
    most = SHARE if with_reserve else SHARE - RESERVE
    _, free, size = _pages(db)
    return max(most - _bytes_in(db.path.parent) + free * size, 0) // 1000 * 1000


def require_room_to_delete(db: Database) -> None:
    """Refuse a deletion past the share, unless no earlier change can be made final to make room.

    What is deleted is kept so that it can be undone, and takes more room than it did before.
    """
    if not room_left(db, with_reserve=True) and latest_changes(db, limit=1):
        raise LimitError(
            "your share of this host is full, and Crib keeps what you delete so that you can undo"
            " it. First go to Your data, and tap Undo or Make it final beside your earlier changes"
        )


def within_share(db: Database, work: Work[Result], *, with_reserve: bool) -> Work[Result]:
    """Do some work, which fails as on a full disk if it would take the folder past its share."""
    with closing(work):
        while True:
            try:
                with _ceiling(db, room_left(db, with_reserve=with_reserve)):
                    next(work)
            except StopIteration as end:
                result: Result = end.value
                return result
            yield


@contextmanager
def _ceiling(db: Database, room: int) -> Iterator[None]:
    """Let a file take only so many more bytes. It uses the pages that deleting has freed first."""
    pages, free, size = _pages(db)
    db.query(f"PRAGMA max_page_count = {pages + max(room // size - free, 0)}")
    db.after_attaching = partial(_hold_both, db)
    try:
        yield
    except StorageError as error:
        is_full = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        if is_full and shutil.disk_usage(db.path.parent).free > SHARE:
            _shrink_card_history(db.path.parent)
            raise ShareFullError from error
        raise
    finally:
        db.after_attaching = None
        with suppress(StorageError):  # The guest may have removed their data.
            db.query(f"PRAGMA max_page_count = {_NO_CEILING}")


def _hold_both(db: Database, attached: str) -> None:
    """Let the play history and the attached card history each take half of what is left."""
    half = max(SHARE - _bytes_in(db.path.parent), 0) // 2
    for name in ("main", attached):
        pages, size, ceiling = (
            db.query(f"PRAGMA {name}.{what}")[0][0]
            for what in ("page_count", "page_size", "max_page_count")
        )
        db.query(f"PRAGMA {name}.max_page_count = {min(ceiling, pages + half // size)}")


def _shrink_card_history(folder: Path) -> None:
    """Give back the room that a refused backup took there, which games could not use."""
    with (
        suppress(StorageError),
        closing(Database(folder / CARD_HISTORY, CARD_SCHEMA, create=False)) as cards,
    ):
        if cards.query("PRAGMA freelist_count") != [(0,)]:
            cards.query("VACUUM")


def _pages(db: Database) -> tuple[int, int, int]:
    """Return a file's count of pages, how many of them are free, and their size."""
    query = "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    ((pages, free, size),) = db.query(query)
    return pages, free, size


def _bytes_in(folder: Path) -> int:
    """Return the size of a folder, without the copies that the host made when it was upgraded."""
    total = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):  # A journal comes and goes.
            total += 0 if path.match("*.v[0-9]*.db") else path.stat().st_size
    return total
