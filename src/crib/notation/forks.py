"""The id of a game or a match that went on differently in two places.

It is the original's id with the point of parting and a digest added, so it says where it came from.
"""

import re
from hashlib import sha256
from typing import NamedTuple

ID = r"[a-z0-9_-]{1,64}(?:-fork-\d{1,5}-[0-9a-f]{6}){0,20}"
"""The pattern of any game's or match's id."""

_FORK = re.compile(r"(.+)-fork-(\d{1,5})-[0-9a-f]{6}")


class Fork(NamedTuple):
    original: str
    at: int
    """The first move of a game, or game of a match, that is not the original's."""


def fork_id(fork: Fork, difference: object) -> str:
    """Return the id for a fork. `difference` tells it from others that part at the same point."""
    return f"{fork.original}-fork-{fork.at}-{sha256(ascii(difference).encode()).hexdigest()[:6]}"


def read_fork(uid: str) -> Fork | None:
    found = _FORK.fullmatch(uid)
    return Fork(found[1], int(found[2])) if found else None


def first_original(uid: str) -> str:
    """Return the id from which all forks began, which is the id itself if it is no fork's."""
    while fork := read_fork(uid):
        uid = fork.original
    return uid
