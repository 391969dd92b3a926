"""A file of records as games, and each line of a game as a key and a value."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crib.features.records.format.departures import DEPARTURE
from crib.features.records.format.record import HEADERS, KEYWORDS, SYNONYMS, RecordError
from crib.notation.files import Line

MAX_GAME_LINES = 2000
TITLE = "title"
NOTE = "note"
"""A comment of Crib's own. An older Crib passes over it, as it would not over a new header."""

_KEYS = sorted((*HEADERS, *KEYWORDS, *SYNONYMS), key=len, reverse=True)
_KEYED = re.compile(
    "(" + "|".join(_KEYS).replace(" ", r"\s+") + r")(?![^\W\d]|['’-])\s*[:：=]?\s*(.*)", re.I | re.A
)
_HEADER = re.compile(
    r"""[-*•"_\s]*({})(?:['’]s)?(?:[\s_](?:name|played|started|number|1|one))?[*"_]*"""
    r"(?:\s*(?P<mark>:-(?=\s)|[:：=][>*]*|[,;|]|[-–—]+>?(?=\s|[^\W\d])|\.+(?=\s))|\s|$)\s*(.*)".format(
        "|".join(key for key in _KEYS if SYNONYMS.get(key, key) in HEADERS).replace(" ", r"\s+")
    ),
    re.I,
)
_AS_CRIB_WRITES = {key.capitalize() for key in KEYWORDS}
_A_SEATS_HAND = re.compile(r"(?i)seat \d\W*\w")
_BEFORE_COMMENT = re.compile(r'(?:[^"#]|"(?:[^"\\]|\\.)*+"|")*+')
_HOW_MANY = re.compile(r"# This file holds (\d{1,9}) games\.")
_LEFT_OUT = re.compile(r"# Game \d+ is \w+, and is left out\.")
_NOTE = re.compile(r"# (Seat \d is person |Corrected at ).*")
_LABEL = re.compile(r"(?i)title|game|event|venue|place|location|club|notes?|round")


class Entry(NamedTuple):
    line: int
    key: str
    """"" for a line that begins with a name."""
    value: str


def how_many(games: int) -> str:
    """Return the comment by which a file that was cut short between games is found out."""
    return f"# This file holds {games} games."


def left_out(number: int, why: str) -> str:
    """Return the comment that stands for a game which was promised, but is damaged or deleted."""
    return f"# Game {number} is {why}, and is left out."


def games_in(lines: Iterable[Line]) -> Iterator[list[Entry]]:
    """Yield the entries of each game in turn."""
    promised = found = promise_line = 0
    notes: list[Entry] = []

    def entries() -> Iterator[Entry]:
        nonlocal promised, found, promise_line
        for line in lines:
            if not line.text.lstrip("\t").startswith("#"):
                if (entry := entry_of(line)).key or entry.value.strip(" ,;"):
                    yield entry
            elif count := _HOW_MANY.fullmatch(line.text):
                promised, promise_line = promised + int(count[1]), line.number
            elif _LEFT_OUT.fullmatch(line.text):
                found += 1
            elif _NOTE.fullmatch(line.text) or DEPARTURE.fullmatch(line.text):
                notes.append(Entry(line.number, NOTE, line.text))

    for game in _split(entries()):
        found += 1
        last = max(entry.line for entry in game)
        yield game + [note for note in notes if game[0].line < note.line < last]
        notes[:] = [note for note in notes if note.line > last]
    if found < promised:
        raise RecordError(
            promise_line,
            f"games are missing: this line promises {promised:,}, and the file ends after"
            f" {found:,}. Export it again or, if you took them out, take this line out too",
        )


def entry_of(line: Line) -> Entry:
    text = line.text
    if "#" in text and (code := _BEFORE_COMMENT.match(text)):
        text = code[0]
    text = " ".join(text.split())
    key, colon, value = text.partition(": ")
    if colon and key in _AS_CRIB_WRITES:
        return Entry(line.number, key.lower(), value)
    if _A_SEATS_HAND.match(text):
        return Entry(line.number, "", text)
    found, header = _KEYED.fullmatch(text), _HEADER.fullmatch(text)
    # "Player-Manager: 4 5 5 J" is a hand.
    if header and (found or ":" not in header[3] or not (header["mark"] or "").startswith("-")):
        key, value = header[1].lower(), header[3].rstrip(",; ")
        if not header["mark"] and re.match(r"[^:]*[^\W\d] ?\d?:", value):
            cause = f'"{text.partition(":")[0][:40]}" is no header: write "{key.capitalize()}:"'
            if key in ("player", "opponent", "computer"):
                raise RecordError(line.number, cause)
        return Entry(line.number, SYNONYMS.get(key, key), value)
    if not found or text[found.end(1) :][:1].isalpha():
        return Entry(line.number, "", text)
    key = found[1].lower()
    return Entry(line.number, SYNONYMS.get(key, key), found[2])


def _split(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    game: list[Entry] = []
    tail: list[Entry] = []
    """What has come since the last move, and may belong to this game or to the next."""
    for entry in entries:
        if entry.key in HEADERS or _could_be_a_title(entry, first=not game):
            if not game and _begins_another(entry, tail):
                yield _titled(tail)
                tail = []
            elif game and entry.key == "crib record":
                at = _own_lines_below(game, [*tail, entry], last=False)
                yield game + tail[:at]
                game, tail = [], tail[at:]
            tail.append(entry)
        else:
            if game and any(each.key in HEADERS for each in tail):
                at = _own_lines_below(game, tail, last=False)
                yield game + tail[:at]
                game, tail = [], tail[at:]
            game += [*(tail if game else _titled(tail)), entry]
            tail = []
        if len(game) + len(tail) > MAX_GAME_LINES:
            raise RecordError(entry.line, f"a game can take {MAX_GAME_LINES:,} lines at most")
    if game:
        at = _own_lines_below(game, tail, last=True)
        yield game + tail[:at]
        tail = tail[at:]
    if tail:
        yield _titled(tail) if any(each.key in HEADERS for each in tail) else tail


def _could_be_a_title(entry: Entry, *, first: bool) -> bool:
    if entry.key and not first:
        return False
    words, colon, _ = entry.value.partition(":")
    if entry.key in ("crib", "play", "show", "score", "result"):
        return bool(re.match(r"(?i)(?!.*\b(?:won|lost)\b)[a-z]{3,}\D*$", words))
    if entry.key or words.rstrip(".").lower().endswith((" deal", " deals", " dealt", " crib")):
        return False
    if colon and not words[-1:].isdigit():
        return first and bool(_LABEL.fullmatch(words.strip()))
    return first or bool(re.match(r"(?i)game \d|\W*$", words)) or " toss" not in words.lower()


def _titled(head: list[Entry]) -> list[Entry]:
    return [e if e.key in HEADERS else e._replace(key=TITLE) for e in head]


def _begins_another(entry: Entry, head: list[Entry]) -> bool:
    """Return whether a header begins the next game.

    A game with no moves has only its headers to end it.
    """
    keys = [each.key for each in head if each.key in HEADERS]
    if entry.key == "crib record":
        return bool(keys)
    return "status" in keys and entry.key in keys and entry.line > head[-1].line + 1


def _own_lines_below(game: list[Entry], tail: list[Entry], *, last: bool) -> int:
    """Return how many of the lines that follow a game's moves are its own."""
    keys, own = {entry.key for entry in game} | {"crib record"}, 0
    # What looked like a title is a move, unless something sets it apart from the moves above.
    while own < len(tail) and tail[own].key not in HEADERS and _is_a_move(game, tail, own, last):
        own += 1
    moves = own
    while own < len(tail) and tail[own].key in HEADERS and tail[own].key not in keys:
        keys.add(tail[own].key)
        own += 1
    scores_first = not moves and len(game) == 1 and game[0].key in ("score", "result")
    if own == moves or scores_first or (last and own == len(tail)):
        return own
    attached = tail[moves].line == [game[-1], *tail][moves].line + 1
    if not attached and tail[moves].key != "status":
        return moves
    for at in range(min(own, len(tail) - 1), moves, -1):
        begins = tail[at].key not in HEADERS or tail[at].key == "crib record"
        if begins or tail[at].line > tail[at - 1].line + 1:
            return at
    if attached and tail[moves].key == "status" and len(tail) > moves + 1:
        return moves + 1
    return moves


def _is_a_move(game: list[Entry], tail: list[Entry], at: int, last: bool) -> bool:
    if last and not any(entry.key in HEADERS for entry in tail):
        return True
    attached = tail[at].line == [game[-1], *tail][at].line + 1
    return attached and not re.match(r"(?i)game \d|\W*$", tail[at].value)
