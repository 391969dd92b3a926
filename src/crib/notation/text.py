"""Text that people supply, made safe to store and to show."""

import unicodedata

from crib.core.errors import CribError

MAX_NAME = 40

_DIRECTION_CONTROLS = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
_UNSEEN = ("Cf", "Mn", "Me", "Zs")
"""The categories of character that show nothing by themselves."""
_PLAIN_SPELLING = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-", "×": "x", "·": "-"}
    | {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "±": "+/-", "ß": "ss"}
    | {"æ": "ae", "Æ": "Ae", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"}
)


class InvalidTextError(CribError, ValueError):
    """A name or a remark that cannot be kept as it was typed."""


def _is_control(character: str) -> bool:
    category = unicodedata.category(character)
    return category in ("Cc", "Cs", "Zl", "Zp") or character in _DIRECTION_CONTROLS


def printable(text: str) -> str:
    """Return the text on one line, with anything that would steer a terminal spelt out."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if _is_control(c) else c for c in text)


def to_ascii(text: str) -> str:
    """Return the nearest printable ASCII.

    Accents are dropped, and what has no spelling becomes `?`.
    """
    letters = unicodedata.normalize("NFKD", printable(text).translate(_PLAIN_SPELLING))
    bare = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return bare.encode("ascii", "replace").decode()


def clean_line(text: str, *, what: str, limit: int) -> str:
    """Return one line as it will be stored: composed, trimmed and single-spaced."""
    if len(text) <= 100 * limit:
        visible = text.replace("\ufeff", "").replace("\u200b", "")
        text = " ".join(unicodedata.normalize("NFC", visible).split())
    if len(text) > limit:
        raise InvalidTextError(f"a {what} can be {limit} characters long, not {len(text)}")
    if not text:
        raise InvalidTextError(f"a {what} cannot be blank")
    if control := next(filter(_is_control, text), None):
        raise InvalidTextError(f"a {what} cannot hold the control character U+{ord(control):04X}")
    return text


def clean_name(name: str) -> str:
    """Return a name as it will be stored. It must fit once capitalised, and be visible."""
    name = clean_line(name, what="name", limit=MAX_NAME)
    if (length := len(name[0].upper() + name[1:])) > MAX_NAME:  # ß becomes SS.
        raise InvalidTextError(
            f"a name can be {MAX_NAME} characters long, and with its capital this one has {length}"
        )
    if all(c in _BLANK_LETTERS or unicodedata.category(c) in _UNSEEN for c in name):
        raise InvalidTextError("a name cannot be made only of invisible characters")
    return name
