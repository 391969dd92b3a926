"""Two scores as people write them: their own first, and perhaps a star on the dealer's."""

import re

from crib.notation.cards import MAX_TEXT, plainly
from crib.notation.position import InvalidPositionError

_SCORE = re.compile(
    r"(\*?)(\d{1,3})(\*?)(?: ?(?:[-‐-―−:,/]|to) ?| )(\*?)(\d{1,3})(\*?)", re.IGNORECASE
)


def parse_score(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = _read(text)
    return int(found[2]), int(found[5])


def who_deals(score: str | None, dealer: bool | None) -> bool | None:
    """Return whether the writer deals, by the star or else as `dealer` has it."""
    if score is None or "*" not in score:
        return dealer
    found = _read(score)
    mine, theirs = bool(found[1] or found[3]), bool(found[4] or found[6])
    if mine and theirs:
        raise InvalidPositionError("the star marks the dealer, so only one score can have it")
    if dealer not in (None, mine):
        whose = "you deal" if mine else "they deal"
        raise InvalidPositionError(f"the star says that {whose}, which is not what else you said")
    return mine


def _read(text: str) -> re.Match[str]:
    if not (found := _SCORE.fullmatch(" ".join(plainly(text[:MAX_TEXT]).strip("() ").split()))):
        raise InvalidPositionError("a score is yours and then theirs, as in 95-102")
    return found
