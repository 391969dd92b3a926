"""A player for the length of a `with` block."""

from collections.abc import Iterator
from contextlib import contextmanager

from crib.players.base import Player


@contextmanager
def seated(player: Player) -> Iterator[Player]:
    """A player that has a `close`, as an outside bot does, is closed when the block ends."""
    close = getattr(player, "close", None)
    try:
        yield player
    finally:
        if close:
            close()
