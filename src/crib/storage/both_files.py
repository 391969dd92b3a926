"""One transaction on both data files, which SQLite commits together or not at all."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from crib.storage.database import DamagedFileError, Database
from crib.storage.folder import CARD_HISTORY
from crib.storage.migrations import SCHEMAS


@contextmanager
def both_files(db: Database) -> Iterator[Database | None]:
    """Hold a transaction on the play history, with the card history attached to its connection.

    Yields that connection for the card history's queries, or None if that file is damaged. No
    table has the same name in both files, so no query need say which it means.
    """
    cards = db.path.with_name(CARD_HISTORY)
    attached = {"cards": cards} if db.path.exists() and is_sound(cards) else {}
    with db.transaction_with(attached):
        yield db if attached else None


def is_sound(path: Path) -> bool:
    """Return whether a data file passes SQLite's check. One that is missing is made."""
    try:
        with closing(Database(path, SCHEMAS[path.name])) as db:
            return db.query("PRAGMA integrity_check(1)") == [("ok",)]
    except DamagedFileError:
        return False
