"""Scores as people write them: their own first, and perhaps a star on the dealer's."""

import re

from crib.core.rules import STANDARD, Rules
from crib.notation.cards import MAX_TEXT, plainly
from crib.notation.position import InvalidPositionError

_ONE = r"\*?\d{1,3}\*?"
_SCORES = re.compile(rf"{_ONE}(?:(?: ?(?:[-‐-―−:,/]|to) ?| ){_ONE}){{1,2}}", re.IGNORECASE)
_HOW = {
    2: "a score is yours and then theirs, as in 95-102",
    3: "give three scores: yours, then the left player's, then the right's, as in 95-102-88",
}


def parse_score(text: str | None, rules: Rules = STANDARD) -> tuple[int, ...] | None:
    """Return each side's score, going left from the writer's."""
    if text is None:
        return None
    if len(parts := _parts(text)) != rules.sides:
        raise InvalidPositionError(_HOW[rules.sides])
    return tuple(int(part.strip("*")) for part in parts)


def starred_side(score: str | None) -> int | None:
    """Return which of the scores has a star, if any has."""
    if score is None or "*" not in score:
        return None
    starred = [side for side, part in enumerate(_parts(score)) if "*" in part]
    if not starred:
        raise InvalidPositionError(_HOW[2])
    if len(starred) > 1:
        raise InvalidPositionError("the star marks the dealer, so only one score can have it")
    return starred[0]


def who_deals(score: str | None, dealer: bool | None) -> bool | None:
    """Return whether the writer deals, by the star or else as `dealer` has it."""
    if (side := starred_side(score)) is None:
        return dealer
    if dealer not in (None, side == 0):
        whose = "you deal" if side == 0 else "they deal"
        raise InvalidPositionError(f"the star says that {whose}, which is not what else you said")
    return side == 0


def dealers_seat(rules: Rules, score: str | None, seat: int | None) -> int | None:
    """Return the dealer's seat, counted left from the writer's, by the star or else as given."""
    parse_score(score, rules)
    if (side := starred_side(score)) is None:
        return seat
    if seat is None:
        if rules.seats > rules.sides:
            raise InvalidPositionError("a star cannot say which partner dealt, so name the dealer")
        return side
    who_deals(score, rules.side(seat) == 0)
    if rules.side(seat) != side:
        raise InvalidPositionError("the star marks one dealer, and you have named another")
    return seat


def _parts(text: str) -> list[str]:
    """Return each score as it was written, or none if the text is not two or three scores."""
    tidy = " ".join(plainly(text[:MAX_TEXT]).strip("() ").split())
    return re.findall(_ONE, tidy) if _SCORES.fullmatch(tidy) else []
