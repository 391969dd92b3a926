"""A hand with its starter as people say it, and lists of hands as they keep them."""

import csv
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, TypeVar

from crib.core.errors import CribError, InvalidCardsError
from crib.notation.cards import MAX_TEXT, Mark, parse_ranks_and_suits, plainly, with_ten_cards
from crib.notation.dates import WRITTEN_DATE
from crib.notation.plays import read_plays

HAND_AND_STARTER = 5

_T = TypeVar("_T")
_STARTER = re.compile(
    r"\b(?:(?:starter|start|cut|turn[ -]?up|turned(?: up)?|turn|up|flip)(?:[ _]?card)?)\b"
    r"(?: (?:is|was|of)\b)?"
)
_FILLER = re.compile(r"\b(?:with(?: an?(?= (?!cut|start|turn|up|flip)\w))?|hand|crib|cards?)\b")
_SET_APART = re.compile(r"[|+/;:()\[\]]| - ")

_STARTER_COLUMN = re.compile(r"starter|\b(?:start|cut|turn|up|flip)(?:card|ed|up)?\b")
_CARD_COLUMN = re.compile(r"(?:my )?(?:hands?|crib|plays?|pegging)?(?: ?(?:cards?|c))?(?: ?\d)?")
_NUMBERED = re.compile(
    r"(?:(?:hand|deal|row|no\.?) ?)?(?:# ?\d{1,6}\b|\(?\d{1,6}(?:\)|[.:](?!\S)))", re.I
)
_PART_OF_A_HAND = ("go", "last", "card", "pair", "crib")
_CELLS = re.compile(r"[,;\t|]")
_NAME = r"[^\W\d_](?:[^\W\d_]|['’.-])*"


def starter_last(text: str) -> str:
    """Return the cards alone, with any that is called the starter, or set apart first, put last."""
    if len(text) > MAX_TEXT:
        return text
    text = " ".join(plainly(text).split())
    if (groups := _groups(_SET_APART.split(text))) and [n for _, n in groups] == [1, 4]:
        return f"{groups[1][0]} , {groups[0][0]}"
    if not _STARTER.search(text.lower()):
        return _FILLER.sub(" ", text.lower()) if _FILLER.search(text.lower()) else text
    before, *others = _STARTER.split(_FILLER.sub(" ", text.lower()))
    after = " ".join(others)
    first, second = _marks(before), _marks(after)
    if len(first) == 4 and len(second) == 2:
        after = re.sub(r"^\W*an? ", "", after)  # "4 4 4 3, cut a 3"
    elif (len(first), len(second)) == (1, 4):
        before, after = after, before
    elif not first and len(second) == HAND_AND_STARTER:
        return " ".join(map(str, (*second[1:], second[0])))
    elif len(first) + len(second) == HAND_AND_STARTER and len(second) > 1:
        raise InvalidCardsError("it is not clear which card is the starter: put it last")
    return f"{before} , {after}"


def _marks(text: str) -> list[Mark]:
    return parse_ranks_and_suits(with_ten_cards(text)[0])


def _played(text: str) -> list[Mark]:
    return [laid.card for laid in read_plays(with_ten_cards(text)[0], [])]


def _groups(parts: list[str]) -> list[tuple[str, int]]:
    try:
        return [(part, len(marks)) for part in parts if (marks := _marks(part))]
    except CribError:
        return []


def _is_cards(text: str) -> bool:
    return bool(_groups([text]))


class HandList(Generic[_T]):
    """Reads the rows of a list in turn, whatever stands above or beside their cards."""

    def __init__(self, score: Callable[[str], _T], *, size: int | None) -> None:
        """Start a list.

        `score` takes cards as text. `size` is how many make a row, if that is fixed.
        """
        self._score, self._size = score, size
        self._columns: list[int] = []
        """Those with the cards, once a heading has named them. The starter's is last."""
        self._delimiter = ","
        self._cribs, self._rows = False, 0

    def read(self, text: str) -> _T | None:
        """Return a row's score, or None for a title, a heading, a comment or an empty row."""
        text = plainly(text)
        if self._take_heading(text):
            return None
        if re.match(r'[\s"]*#', text):
            with suppress(CribError):
                return self._take_row(text) if re.match(r'[\s"]*#\d', text) else None
            if sum(map(_is_cards, re.findall(r"\w+", text))) > 3:
                return self._take_row(text)  # A numbered row with a slip in it.
            return None
        try:
            return self._take_row(text)
        except CribError:
            if self._rows or not _is_title(text):
                raise
            return None

    def _take_heading(self, text: str) -> bool:
        """Learn the columns from a row if it is a heading, and return whether it is."""
        found = _CELLS.search(text)
        delimiter = found[0] if found else "\t"
        names = [" ".join(re.findall(r"[a-z]+|\d+", c.lower())) for c in _split(text, delimiter)]
        cards = [at for at, name in enumerate(names) if name and _CARD_COLUMN.fullmatch(name)]
        starter = [at for at, name in enumerate(names) if _STARTER_COLUMN.search(name)]
        if not found and re.fullmatch(r"(?i)\W*(?:starter|cut)\W+(?:hand|card).*", text):
            self._columns, self._delimiter = [1, 2, 3, 4, 0], " "
            return True
        worded = any(not names[at].isdigit() for at in (*cards, *starter))
        if not worded or re.search(r"(?i)\b(?:10|[2-9ajqkt])[cdhs♣♦♥♠](?!\w)", text):
            return False
        if any(len(marks) > 2 for marks in map(str.split, names) if _is_cards(" ".join(marks))):
            return False
        if sum(map(_is_cards, names)) > 2 and not starter:
            return False
        room = self._size or len(cards)
        if starter:
            room -= 1
        if len(cards) > room:
            cards = [at for at in cards if names[at] not in ("hand", "crib")]  # It numbers them.
        if len(names) > 1 and cards and (starter or len(cards) + 1 != self._size):
            self._columns = [*cards, *starter[:1]]
            self._cribs = all(names[at].startswith("crib") for at in cards)
        else:
            self._columns, self._cribs = [], False
        self._delimiter = delimiter
        return True

    def _take_row(self, text: str) -> _T | None:
        cells = _split(text, self._delimiter) if self._columns else []
        if len(cells) > 1:
            text = self._in_columns(cells)
            if self._cribs:
                text = f"crib {text}"
        text = re.split(r"#(?!\d)", text)[0]
        if not re.search(r"\w|[\U0001F0A0-\U0001F0DF]", text):
            return None
        scored = self._score(self._cards(text))
        self._rows += 1
        return scored

    def _in_columns(self, cells: list[str]) -> str:
        named = [cells[at] for at in self._columns if at < len(cells)]
        # A hand that was not quoted spills over the columns that follow its own.
        if self._size and (groups := _groups(named)) and sum(n for _, n in groups) < self._size:
            first = self._columns[-1]
            if first == min(self._columns):
                return " , ".join([*cells[first + 1 :], cells[first]])
            return " , ".join(cells)
        return " , ".join(named)

    def _cards(self, text: str) -> str:
        """Return the row less any number, date or name at either end."""
        text = WRITTEN_DATE.sub(" ", text).strip(' \t",;|')
        if (number := _NUMBERED.match(text)) and not _NUMBERED.match(text[number.end() :].strip()):
            text = text[number.end() :]
        text = _without_names(re.split(r"(?<=\w)\W*#", text)[0], self._size)
        if found := re.match(r'\W*(\d{1,6}|[^\W\d]{2,})(?:"?[,;\t|: ])(.*)', text):
            label, rest = found[1], _without_names(found[2], self._size)
            with suppress(CribError):
                marks = _marks(starter_last(rest)) if self._size else _played(rest)
                counts_up = label == str(self._rows + 1)
                suited = bool(marks) and all(mark.suit for mark in marks)
                if self._size:
                    labelled = (
                        suited or counts_up or not label.isdigit()
                    ) and label.lower() != "crib"
                    return rest if len(marks) == self._size and labelled else text
                return rest if counts_up and suited else text
        return text


def _split(text: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [text]


def _without_names(text: str, size: int | None) -> str:
    """Return the text less any names at either end.

    Where a row has no fixed size, only a capital tells a name from a mistyped card.
    """
    words = re.split(r'([\s,;|:"()]+)', text)

    def is_name(word: str) -> bool:
        if not re.search(r"\w|[^\x00-\x7f]", word):
            return True
        if len(word) < 2 or not re.fullmatch(_NAME, word):
            return False
        if size is None and not word[0].isupper():
            return False
        if _STARTER.fullmatch(word.lower()) or word.lower() in _PART_OF_A_HAND:
            return False
        return not (_is_cards(word) or _is_cards(f"5 {word}"))

    kept = [at for at, word in enumerate(words) if not is_name(word)]
    if not kept:
        return text
    # Marks keep their brackets.
    return "".join(words[max(kept[0] - 1, 0) : kept[-1] + 2])


def _is_title(text: str) -> bool:
    """Return whether a row is a title.

    That is mostly words, where a hand with a slip in it is mostly cards.
    """
    words = re.findall(r"\w+", WRITTEN_DATE.sub(" date ", text))
    prose = [word for word in words if word.isalpha() and len(word) > 2 and not _is_cards(word)]
    return bool(prose) and sum(map(_is_cards, words)) < 3
