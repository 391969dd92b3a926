"""What `crib games`, `crib export` and `crib import` share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crib.storage.home import PLAY_HISTORY, data_folder
from crib.storage.play_history import open_play_history

if TYPE_CHECKING:
    from crib.live.records import Records

OnlyPlayer = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="Only this player's games.")
]


def has_games(home: Path | None) -> bool:
    """Looking is no reason to make a file, and the folder may be read-only."""
    return (data_folder(home) / PLAY_HISTORY).exists()


@contextmanager
def open_records(home: Path | None, player: str | None) -> Iterator["Records"]:
    from crib.live.records import Records

    with closing(open_play_history(data_folder(home))) as db:
        yield Records(db, player)


def write_file(pieces: Iterable[str]) -> None:
    """Write UTF-8 whatever the terminal's encoding, since this is bound for a file."""
    sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
