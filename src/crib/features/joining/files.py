"""A data folder's two files, as each side of a join has them."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from crib.storage.database import DamagedFileError, Database
from crib.storage.folder import CARD_HISTORY, PLAY_HISTORY
from crib.storage.migrations import CARD_SCHEMA, PLAY_SCHEMA


class DataFiles(NamedTuple):
    db: Database
    """The play history."""
    cards: Database | None
    """The card history, or None if it is damaged. A missing one reads as empty."""


@contextmanager
def opened_files(folder: Path) -> Iterator[DataFiles]:
    """Open a folder's files for reading. None is made."""
    with (
        closing(Database(folder / PLAY_HISTORY, PLAY_SCHEMA, create=False)) as db,
        with_cards(db) as files,
    ):
        yield files


@contextmanager
def with_cards(db: Database) -> Iterator[DataFiles]:
    """Open for reading the card history that lies beside a play history."""
    with ExitStack() as held:
        sound = None
        with suppress(DamagedFileError):
            cards = Database(db.path.with_name(CARD_HISTORY), CARD_SCHEMA, create=False)
            held.callback(cards.close)
            if cards.query("PRAGMA quick_check(1)") == [("ok",)]:
                sound = cards
        yield DataFiles(db, sound)
