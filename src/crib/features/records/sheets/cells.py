"""What one cell of a sheet says: a number, two scores, a win or a loss, or a name."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from crib.core.errors import CribError
from crib.notation.dates import looks_like_a_date
from crib.notation.text import MAX_NAME

LONGEST = 80
"""No longer cell is a number, a result or a heading, so no pattern is tried on one."""

ME = {"me", "i", "us", "we", "myself", "self", "mine", "you"}
THEM = {"them", "they", "opponent", "opp", "theirs", "him", "her"}
WINS = {"w", "win", "won", "wins", "winner", "victory"}
LOSSES = {"l", "loss", "lose", "lost", "loses", "loser", "defeat"}
YES = {"true", "yes", "y", "1", "✓", "✔", "✅", "☑"}
NO = {"false", "no", "n", "0", "✗", "✘", "❌", "☐"}
CROSSES = {"x", "×"}
"""A cross is a tick to some people, and the opposite to others."""

_SKUNKS = {"skunk", "skunked", "skunks", "s", "sk", "lurch", "lurched", "single", "🦨"}
_DOUBLES = {"double", "dbl", "ds", "ss"}
_NO_NAMES = {"draw", "drawn", "tie", "tied", "n/a", "tbd", "tbc", "none", "nobody", "cancelled"}
_NO_NAMES |= {"abandoned", "unfinished", "unknown", "both", "winner", "loser", "total", "totals"}
_NUMBER = re.compile(r"([-+−–(]?) ?(\d{1,6})(?:[.,]0+)?\)?")
_TWO_SCORES = re.compile(r"(?<![\d.])(\d{1,3})(?: ?[-–—−:/] ?| to | vs? )(\d{1,3})(?![\d.])")
_BY = re.compile(r"\bby (\d{1,3})\b")
_WORD = re.compile(r"[^\s,;:()!.\-–—/]+")
_AND = re.compile(r" ?[&+/] ?| and ")


class Kind(Enum):
    """What a cell looks like, whatever its column is called."""

    NUMBER = auto()
    TWO_SCORES = auto()
    WIN_OR_LOSS = auto()
    YES_OR_NO = auto()
    DATE = auto()
    NAME = auto()
    OTHER = auto()
    EMPTY = auto()


class Verdict(NamedTuple):
    """What a cell such as "W", "121-98", "won by 8" or "Lost 85-121 (skunk)" says."""

    won: bool | None
    scores: tuple[int, int] | None
    skunk: int
    spread: int | None = None


def is_blank(cell: str) -> bool:
    return not cell.strip("-–—: ")


def shown(cell: str) -> str:
    """Return a cell as a message quotes it."""
    return f'"{cell[:MAX_NAME]}"'


@lru_cache(maxsize=4096)
def number_in(cell: str) -> int | None:
    """Return the whole number that a cell is, if it is one. An accountant's (8) is -8."""
    found = _NUMBER.fullmatch(cell.removeprefix("'")) if len(cell) <= LONGEST else None
    if not found:
        return None
    return int(found[2]) if found[1] in ("", "+") else -int(found[2])


def whole_number(cell: str, heading: str) -> int:
    number = number_in(cell)
    if number is None:
        raise CribError(f"{shown(cell)} is not a whole number, under {heading}")
    return number


@lru_cache(maxsize=4096)
def verdict_in(cell: str) -> Verdict | None:
    """Return what a cell says of a game, or None if any word of it is not understood."""
    if len(cell) > LONGEST:
        return None
    text, scores = cell.lower().removeprefix("'"), None
    if found := _TWO_SCORES.search(text):
        scores = int(found[1]), int(found[2])
        text = f"{text[: found.start()]} {text[found.end() :]}"
    by = _BY.search(text)
    words = set(_WORD.findall(_BY.sub(" ", text, count=1))) - {"a", "with", "by", "i", "we"}
    won, lost = bool(words & WINS), bool(words & LOSSES)
    if words - WINS - LOSSES - _SKUNKS - _DOUBLES or (won and lost) or not (words or scores):
        return None
    skunk = 2 if words & _DOUBLES else int(bool(words & _SKUNKS))
    return Verdict(won if won or lost else None, scores, skunk, int(by[1]) if by else None)


def yes_or_no(cell: str, heading: str) -> bool:
    word = cell.lower()
    if word in YES or word in CROSSES:
        return True
    if word in NO:
        return False
    raise CribError(f"{shown(cell)} is neither yes nor no, under {heading}")


@lru_cache(maxsize=4096)
def is_name(cell: str) -> bool:
    """Return whether a cell could be a person's name, and not a spreadsheet's error or a draw."""
    return any(map(str.isalpha, cell)) and cell[0] not in "#=" and cell.lower() not in _NO_NAMES


@lru_cache(maxsize=4096)
def without_guard(cell: str) -> str:
    """Return a name without the apostrophes by which Crib's own sheet stops it being a formula."""
    return re.sub(r"(?<=;)'(?=[ \"]{0,40}[=+@-])", "", cell.removeprefix("'") or cell)


@lru_cache(maxsize=4096)
def members(side: str) -> tuple[str, ...]:
    """Return the two names in "Ada & Cy", or else the one name."""
    names = tuple(_AND.split(side))
    return names if len(names) == 2 and all(names) else (side,)


def kind_of(cell: str) -> Kind:
    if len(cell) > LONGEST:
        return Kind.OTHER
    if number_in(cell) is not None:
        return Kind.NUMBER
    verdict = verdict_in(cell)
    if verdict and verdict.won is not None:
        return Kind.WIN_OR_LOSS
    if verdict and verdict.scores:
        return Kind.TWO_SCORES
    if cell.lower() in YES | NO | CROSSES or (verdict and len(cell) > 2):
        return Kind.YES_OR_NO
    if looks_like_a_date(cell):
        return Kind.DATE
    return Kind.NAME if is_name(cell) and len(cell.split()) <= 5 else Kind.OTHER


def commonest_kind(cells: Sequence[str]) -> Kind:
    """Return what most of a column looks like, so that one slip is a fault of its row alone."""
    kinds: Counter[Kind] = Counter()
    for cell, times in Counter(cells).items():
        kinds[kind_of(cell)] += times
    if kinds[Kind.NUMBER]:  # Numbers win a tie, and among game points a cross is a nought.
        crosses = sum(cell.lower() in (*CROSSES, "/") for cell in cells)
        kinds[Kind.NUMBER] += 2 * crosses + (kinds[Kind.NUMBER] == max(kinds.values()))
    return kinds.most_common(1)[0][0] if kinds else Kind.EMPTY
