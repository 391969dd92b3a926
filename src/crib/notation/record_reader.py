"""Game records from lines of text. The format is in docs/records.md."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crib.core.errors import CribError
from crib.notation.cards import parse_ranks_and_suits
from crib.notation.files import Line
from crib.notation.record import (
    CARD_OF,
    CRIB,
    HEADERS,
    KEYWORDS,
    SYNONYMS,
    UNSEEN,
    DealRecord,
    Figures,
    GameRecord,
    Hand,
    Laid,
    Mark,
    RecordError,
    Said,
    on_line,
)
from crib.notation.record_headers import read_heading

MAX_GAME_LINES = 2000

_KEYS = sorted((*HEADERS, *KEYWORDS, *SYNONYMS), key=len, reverse=True)
_KEYED = re.compile(
    "(" + "|".join(_KEYS).replace(" ", r"\s+") + r")(?![^\W\d]|['’-])\s*[:：=]?\s*(.*)", re.I | re.A
)
_BEFORE_COMMENT = re.compile(r'(?:[^"#]|"(?:[^"\\]|\\.)*"|")*')
_DEAL = re.compile(r"(\d{0,4})[\s:.,-]*(.*?)(?:\s*\b(?:deals?|dealt))?\.?")
_TOSS = re.compile(r"\b(?:toss(?:es|ed)?|discard(?:s|ed)?)\b")
_CLAIM = re.compile(r"(?P<word>claim(?:s|ed)?|muggins) (?P<points>\d\d?)\b")
_SAID = re.compile(r"\b(go|last(?: card)?)\b|\bfor (\d\d?)\b|\((\d\d?)\)|\b" + _CLAIM.pattern)
_UNSEEN = re.compile(r"(\?\??)")
_SEPARATORS = " ,;:./-–—"
_WRITTEN = {str(mark).lower(): mark for mark in CARD_OF}


class _Entry(NamedTuple):
    line: int
    key: str
    """"" for a line that begins with a name."""
    value: str


def read_records(lines: Iterable[Line], player: str) -> Iterator[GameRecord]:
    """Each game in turn. `player` is the name for a game that gives none."""
    entries: list[_Entry] = []
    for line in lines:
        entry = _entry(line)
        # A header that follows the moves begins the next game.
        after_moves = entries and entry.key in HEADERS and entries[-1].key not in HEADERS
        if after_moves or (entries and entry.key == "crib record"):
            yield _game(entries, player)
            entries = []
        entries.append(entry)
        if len(entries) > MAX_GAME_LINES:
            _game(entries, player)  # An earlier fault says more than the length does.
            raise RecordError(line.number, f"a game can take {MAX_GAME_LINES:,} lines at most")
    if entries:
        yield _game(entries, player)


def _entry(line: Line) -> _Entry:
    text = line.text
    if "#" in text and (code := _BEFORE_COMMENT.match(text)):
        text = code[0]
    text = " ".join(text.split())
    found = _KEYED.fullmatch(text)
    if not found or text[found.end(1) :][:1].isalpha() or re.match(r"(?i)seat \d\W*\w", text):
        return _Entry(line.number, "", text)
    key = found[1].lower()
    return _Entry(line.number, SYNONYMS.get(key, key), found[2])


def _game(entries: list[_Entry], player: str) -> GameRecord:
    headers: dict[str, tuple[int, str]] = {}
    for line, key, value in entries:
        if key in headers:
            raise RecordError(line, f"this game already has a line for its {key}")
        if key in HEADERS:
            headers[key] = (line, value)
    game = GameRecord(entries[0].line, entries[-1].line, read_heading(headers, player))
    reader = _MoveReader(game)
    for line, key, value in entries[len(headers) :]:
        with on_line(line):
            reader.read(line, key, _folded(value))
    return game


def _folded(text: str) -> str:
    return (text if text.isascii() else unicodedata.normalize("NFKC", text)).casefold()


class _MoveReader:
    def __init__(self, game: GameRecord) -> None:
        self._game = game
        heading = game.heading
        self._labels = heading.labels
        seats = {_folded(label): seat for seat, label in enumerate(self._labels)}
        seats |= {f"seat {seat + 1}": seat for seat in range(heading.rules.seats)}
        seats |= dict.fromkeys(("i", "me"), heading.seat)
        if heading.rules.seats == 2:
            seats |= dict.fromkeys(("they", "them"), heading.rules.left_of(heading.seat))
        self._seats = seats | {"crib": CRIB}
        self._longest_first = sorted(self._seats, key=len, reverse=True)

    def read(self, line: int, key: str, value: str) -> None:
        if key == "cut for deal":
            self._draws(line, value)
        elif key == "deal" or (not key and value.rstrip(".").endswith((" deal", " deals"))):
            self._begin_deal(line, value)
        elif not key:
            self._hand(line, value)
        elif key == "play":
            _read_laid(line, value, self._deal().plays)
        elif getattr(deal := self._deal(), key) is not None:
            raise CribError(f'this deal already has a {key}: is a "Deal" line missing?')
        elif key == "crib":
            deal.crib = Hand(line, _marks(value), [])
        elif key == "starter":
            cut = _read_laid(line, value, [])
            if len(cut) != 1 or cut[0].go:
                raise CribError("the starter is one card")
            if cut[0].said != Said():
                raise CribError("his heels is pegged without a claim")
            deal.starter = cut[0]
        elif key == "show":
            deal.show = self._figures(line, "" if value == "none" else value)
        else:
            deal.score = self._figures(line, value)
            if any(said != Said() for said in deal.score.said):
                raise CribError('a claim belongs on a "Play" or "Show" line')

    def _deal(self) -> DealRecord:
        if not self._game.deals:
            raise CribError(f'begin with who dealt, as in "{self._labels[0]} deals"')
        return self._game.deals[-1]

    def _begin_deal(self, line: int, value: str) -> None:
        found = _DEAL.fullmatch(value)
        assert found is not None
        number, name = found.groups()
        deals = self._game.deals
        if number and int(number) != len(deals) + 1:
            raise CribError(f"deal {len(deals) + 1} comes next, not deal {number}")
        if name and self._seats.get(name, CRIB) == CRIB:
            raise self._stranger(name)
        deals.append(DealRecord(line, self._seats.get(name)))

    def _draws(self, line: int, value: str) -> None:
        if self._game.deals:
            raise CribError("the cut for deal comes before the first deal")
        for part in value.replace(";", ",").split(","):
            seat, rest = self._named(part.strip())
            cards = [] if seat is None else _marks(rest)
            if seat is None or len(cards) != 1 or cards[0] == UNSEEN:
                first, second, *_ = self._labels
                raise CribError(f'write the cut for deal as "{first} 4C, {second} 9D"')
            self._game.draws.append((line, seat, cards[0]))

    def _hand(self, line: int, value: str) -> None:
        seat, rest = self._named(value)
        if seat is None:
            raise self._stranger(value.partition(":")[0])
        hands = self._deal().hands
        if seat in hands:
            name = self._labels[seat]
            raise CribError(f'this deal already has a hand for {name}: is a "Deal" line missing?')
        held, *toss = _TOSS.split(rest)
        hands[seat] = Hand(line, _marks(held), _marks(" ".join(toss)))

    def _figures(self, line: int, value: str) -> Figures:
        figures: list[tuple[int | None, int]] = []
        said: list[Said] = []
        while value := value.lstrip(_SEPARATORS).removeprefix("to "):
            seat, value = self._named(value)
            if seat is None and said and (claim := _CLAIM.match(value)):
                said[-1], value = _with_claim(said[-1], claim), value[claim.end() :]
                continue
            if not (number := re.match(r"\d{1,3}(?!\d)", value)):
                first, second, *_ = self._labels
                raise CribError(f'write the points as "{first} 8, {second} 4", or as "8 4"')
            figures.append((seat, int(number[0])))
            said.append(Said())
            value = value[number.end() :]
        return Figures(line, figures, said)

    def _named(self, text: str) -> tuple[int | None, str]:
        """The seat whose name begins the text, and what follows it."""
        for name in self._longest_first:
            if text.startswith(name) and not text[len(name) :][:1].isalpha():
                return self._seats[name], text[len(name) :].lstrip(" :=")
        return None, text

    def _stranger(self, word: str) -> CribError:
        return CribError(
            f'"{word[:40]}" is neither a word of the format nor a player:'
            f" the headers seat {' and '.join(self._labels)}"
        )


def _read_laid(line: int, text: str, laid: list[Laid]) -> list[Laid]:
    """Add cards to `laid`, each with the go and the points that follow it."""
    at = 0
    for said in (*_SAID.finditer(text), None):
        for mark in _marks(text[at : said.start() if said else None]):
            if mark == UNSEEN:
                raise CribError("this card was face up, so it needs at least a rank")
            laid.append(Laid(line, mark))
        if said is None:
            break
        if not laid:
            raise CribError(f'"{said[0]}" must follow a card')
        at, last = said.end(), laid[-1]
        if said["word"]:
            last.said = _with_claim(last.said, said)
        elif said[1]:
            last.go = True
        elif last.go:
            last.go_points = (last.go_points or 0) + int(said[2] or said[3])
        else:
            last.points = (last.points or 0) + int(said[2] or said[3])
    return laid


def _with_claim(said: Said, found: re.Match[str]) -> Said:
    points = int(found["points"])
    return Said(said.claimed, points) if found["word"] == "muggins" else Said(points, said.called)


def _marks(text: str) -> list[Mark]:
    words = text.replace(",", " ").split()
    if all(word in _WRITTEN for word in words):
        return [_WRITTEN[word] for word in words]
    marks = []
    for piece in _UNSEEN.split(text):
        named = [UNSEEN] if piece.startswith("?") else parse_ranks_and_suits(piece)
        marks += [Mark(*card) for card in named]
    return marks
