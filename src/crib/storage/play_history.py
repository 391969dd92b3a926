"""The play history: one file for games, careers, remarks and settings.

Each kind of row has a module of its own, which takes the `Database` opened here.
"""

from pathlib import Path

from crib.storage import analysis, games, matches, practice, remarks, results, settings
from crib.storage.database import Database, Schema
from crib.storage.home import PLAY_HISTORY

SCHEMA = Schema(
    title="play history",
    application_id=int.from_bytes(b"CrbP"),
    migrations=[
        (
            *settings.TABLES,
            *games.TABLES,
            *matches.TABLES,
            *results.TABLES,
            *analysis.TABLES,
            *remarks.TABLES,
            *practice.TABLES,
        )
    ],
)


def open_play_history(folder: Path) -> Database:
    return Database(folder / PLAY_HISTORY, SCHEMA)
