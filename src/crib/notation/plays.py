"""The play as people note it: cards in order, with gos, counts, points and claims between them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from crib.core.cards import rank_value
from crib.core.errors import CribError, InvalidCardsError
from crib.core.scoring import MAX_COUNT
from crib.notation.cards import MAX_TEXT, UNSEEN, Mark, parse_marks, plainly

CLAIM = re.compile(r"(?P<word>claim(?:s|ed)?|muggins|gets) (?P<claimed>\d\d?)\b")

_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_RESPELLINGS = (
    (re.compile(r"\bfifteen\b"), "15"),
    (re.compile(r"\bthirty[ -]one\b"), "31"),
    (re.compile(r"!|\b(?:me|i|them|they)\b"), " "),
)
_IN_WORDS = re.compile(rf"\b(?:(for )|(15|31)[ -]+)({'|'.join(_NUMBERS)})\b")
_BETWEEN_CARDS = re.compile(r"(?<![\d\s]), |, (?=\w+[cdhs]\b|go|last)")
_HIGH = r"(?:1[4-9]|2\d|3[01])"
_DASH = r"(?: ?[-‐-―−] ?| for )"
_MARK = re.compile(
    "|".join(
        (
            r"\b(?P<go>go|last(?: card)?)\b(?: ?[-:]? ?(?P<for_go>1)(?= ?[)\]]))?",
            rf"[(\[] ?(?:(?P<c1>\d\d?){_DASH}|(?P<c2>{_HIGH})[ ,:/]+)?\+?(?P<p1>\d\d?) ?[)\]]",
            rf"\b(?P<c3>15|3[01])(?:{_DASH}|[/:.])(?P<p2>\d)\b",
            r"(?:\bfor | \+)(?P<p3>\d\d?)\b",
            rf"(?<![\w-])(?P<bare>{_HIGH})(?![\w♣♦♥♠-])",
            r"\b(?:(?:and )?(?:a )?(?:pair(?: royal)?|run(?: of (?:[3-7]|three|four|five))?))\b"
            r"(?: ?[-:]? ?(?P<p4>\d\d?)(?= ?[)\]]))?",
            r"\b" + CLAIM.pattern,
        )
    )
)


class Said(NamedTuple):
    """How a card or a hand was counted at the table. Left unwritten, it was counted right."""

    claimed: int | None = None
    called: int = 0
    gets: int | None = None
    """What a call of too many earned. Left unwritten, it earned nothing."""

    def with_claim(self, found: re.Match[str]) -> "Said":
        points = int(found["claimed"])
        if found["word"] == "muggins":
            return self._replace(called=points)
        if found["word"] != "gets":
            return self._replace(claimed=points)
        if not self.called:
            raise CribError('"gets" follows a call, as in "muggins 4 gets 2"')
        return self._replace(gets=points)


RIGHTLY = Said()


@dataclass(slots=True)
class Laid:
    """A card of the play, or the starter, with whatever was said about it."""

    line: int
    card: Mark
    count: int | None
    """That which it makes, unless a card before it is unseen."""
    points: int | None = None
    go: bool = False
    """Whether a go followed it."""
    go_points: int | None = None
    said: Said = RIGHTLY

    def check_points(self, for_card: int, for_go: int) -> None:
        """Refuse written points that are not what the card pegs.

        Its points may include the go's, unless those are written too.
        """
        with_go = for_card if self.go_points else for_card + for_go
        if self.points not in (None, for_card, with_go):
            raise InvalidCardsError(f"{self.card} pegs {with_go}, not {self.points}")


def read_plays(text: str, laid: list[Laid], line: int = 0) -> list[Laid]:
    """Add cards to `laid`, each with the marks that follow it."""
    if len(text) > MAX_TEXT:
        raise InvalidCardsError(f"cards can take {MAX_TEXT} characters, not {len(text)}")
    if text.startswith(("1.", "1)")) and re.search(r" 2[.)] ", text):
        text = re.sub(r"(?<!\S)\d[.)] ", " ", text)  # Each card is numbered.
    for piece in _BETWEEN_CARDS.split(text):
        for cards, mark in _tokens(piece):
            _lay(cards, laid, line)
            if not mark:
                continue
            if mark["bare"] and _is_two_cards(mark["bare"], laid):
                _lay(parse_marks(mark[0]), laid, line)
            elif not laid:
                raise InvalidCardsError(f'"{mark[0].strip()}" must follow a card')
            elif mark["bare"] == "15" and re.match(r" 2\b", mark.string[mark.end() :]):
                raise InvalidCardsError(
                    '"15 2" is ambiguous: write 15-2, or put a comma before the 2'
                )
            else:
                _note(mark, laid[-1])
    return laid


@lru_cache(maxsize=1024)  # A career is a few hundred pieces, such as "KC for 2", over and over.
def _tokens(text: str) -> list[tuple[list[Mark], re.Match[str] | None]]:
    """Return runs of cards, each with the mark that follows it."""
    text = plainly(text).lower()
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    text = _IN_WORDS.sub(lambda m: (m[1] or f"{m[2]}-") + _NUMBERS[m[3]], " ".join(text.split()))
    tokens, at = [], 0
    for mark in (*_MARK.finditer(text), None):
        tokens.append((parse_marks(text[at : mark.start() if mark else None]), mark))
        at = mark.end() if mark else at
    return tokens


def _lay(cards: Iterable[Mark], laid: list[Laid], line: int) -> None:
    for card in cards:
        before, value = laid[-1].count if laid else 0, rank_value(card.rank)
        count = None
        if before is not None and card != UNSEEN:
            count = value + (before if before + value <= MAX_COUNT else 0)
        laid.append(Laid(line, card, count))


def _is_two_cards(number: str, laid: list[Laid]) -> bool:
    """Return whether a number stands for two cards.

    Ranks may run together, so 23 is a two and a three unless it is the count.
    """
    if number in ("15", "31") or "0" in number:
        return False
    return not laid or laid[-1].count != int(number)


def _note(mark: re.Match[str], last: Laid) -> None:
    count = mark["c1"] or mark["c2"] or mark["c3"] or mark["bare"]
    points = mark["p1"] or mark["p2"] or mark["p3"] or mark["p4"] or mark["for_go"]
    if mark["p1"] and not count and int(points) == last.count:
        return  # Some note the count in brackets, and not the points.
    if count and last.count not in (None, int(count)):
        raise InvalidCardsError(f"{last.card} makes the count {last.count}, not {count}")
    if mark["word"]:
        last.said = last.said.with_claim(mark)
    last.go = last.go or bool(mark["go"])
    if points and last.go:
        last.go_points = (last.go_points or 0) + int(points)
    elif points:
        last.points = (last.points or 0) + int(points)
