"""A review speaks to its player. Anybody else reads it with that player's name for "you"."""

import re

from crib.table.narrator import Narrator

_YOU = re.compile(
    r"\b[Yy]ou(?:(r)| (both|are|were|have|need|keep|hold|still hold|toss|play|win|peg|count|take"
    r"|make|escape|skunk|double skunk))?\b"
)
_VERBS = {None: "", "have": " has", "are": " is", "were": " was", "toss": " tosses"}


def third_person(narrator: Narrator, seat: int) -> str:
    """Return the name for `about` to use of a seat, which is none in the reader's own review."""
    return narrator.name(seat) if narrator.shared else ""


def about(name: str, text: str) -> str:
    """Return the text with a name in place of "you". With no name, the text stands."""

    def named(you: re.Match[str]) -> str:
        if you[2] == "both":
            return "both"
        return name + ("'s" if you[1] else _VERBS.get(you[2], f" {you[2]}s"))

    return _YOU.sub(named, text) if name else text
