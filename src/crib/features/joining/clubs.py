"""What a join needs to know of clubs. Their own feature works it out, and is passed in."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from crib.storage.database import Database


class JoinedClubs(NamedTuple):
    """What the other folder's clubs would bring."""

    held_back: set[str]
    """The uids of games there that are here in another form, or in dispute, and do not arrive."""
    left_behind: set[str]
    """The uids of the games there of a club or a night that was deleted here."""
    revived: set[str]
    """The uids of games there that arrive even if a dispute, or a cleared line, took them out."""
    people: set[str]
    """The uids of the people whom the arriving clubs name."""
    former_people: set[str]
    """The uids of those whom only a club or a night that was deleted here names."""
    arrivals: list[str]
    """A phrase for each kind of thing that is new."""
    asides: list[str]
    store: Callable[[], None]
    """Stores it all, once the people are here and before the games arrive."""


JoinClubs = Callable[[Database, Database, Mapping[str, str], Mapping[str, str]], JoinedClubs]
"""It takes the play histories here and there, whom each person's uid will mean, and the uid here of
each game there that somebody else has told of."""
