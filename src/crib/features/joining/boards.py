"""What a join needs to know of the scorekeeper. Its own feature works it out, and is passed in."""

from collections.abc import Callable
from typing import NamedTuple

from crib.storage.database import Database


class JoinedBoards(NamedTuple):
    """What becomes of the unfinished games on the other folder's scorekeeper's board."""

    arriving: int
    """How many are new here, or have gone further there."""
    staying_behind: int
    asides: list[str]
    """Sentences on why they do, and on any game here that was finished there."""
    store: Callable[[], None]
    """Stores it all, once the people and the finished games are here."""


JoinBoards = Callable[[Database, Database], JoinedBoards]
"""It takes the play histories here and there."""
