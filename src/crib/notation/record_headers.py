"""The headers of a game record, read and written."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from crib.core.errors import CribError
from crib.core.rules import TABLES, Counting, rules_for
from crib.notation.dates import parse_moment
from crib.notation.match import read_place, read_replay, write_place, write_replay
from crib.notation.record import (
    ABANDONED,
    FINISHED,
    IN_PLAY,
    VERSION,
    Heading,
    RecordError,
    on_line,
)
from crib.notation.text import clean_name

_T = TypeVar("_T")


def read_heading(headers: Mapping[str, tuple[int, str]], player: str) -> Heading:
    """`headers` hold a line number and a value. `player` is the name to use if none is given."""
    heading = Heading(player)
    # The table comes first, since it decides which seats and ways of counting there are.
    for key, (line, value) in sorted(headers.items(), key=lambda header: header[0] != "table"):
        with on_line(line):
            _read_header(heading, key, value)
    if "opponent" in headers and "computer" in headers:
        raise RecordError(headers["computer"][0], "give an Opponent or a Computer, not both")
    return heading


def _read_header(heading: Heading, key: str, value: str) -> None:
    match key:
        case "crib record" if value != str(VERSION):
            raise CribError(f"this Crib reads records of version {VERSION}; is there a newer Crib?")
        case "player":
            heading.player = _read_name(value)
        case "opponent" | "computer":
            heading.opponent, heading.computer = _read_name(value), key == "computer"
        case "table":
            heading.table = _choice(key, value, {name: name for name in TABLES})
        case "counting":
            ways = {way.value: way for way in Counting}
            heading.counting = rules_for(heading.table, _choice(key, value, ways)).counting.value
        case "seat":
            heading.seat = _choice(key, value, {str(n + 1): n for n in range(heading.rules.seats)})
        case "date":
            heading.started = parse_moment(value)
        case "ended":
            heading.ended = parse_moment(value)
        case "status":
            heading.status = _choice(key, value, {s: s for s in (FINISHED, ABANDONED, IN_PLAY)})
        case "assisted":
            heading.assisted = _choice(key, value, {"yes": True, "no": False})
        case "id":
            if not re.fullmatch(r"[\w-]{1,64}", value, re.ASCII):
                raise CribError("an id is up to 64 letters, digits and dashes")
            heading.uid = value.lower()
        case "match":
            heading.match = read_place(value)
        case "replay":
            heading.replay = read_replay(value, heading.rules)
        case "seed":
            if not re.fullmatch(r"-?\d{1,4300}", value):
                raise CribError("a seed is a whole number")
            heading.seed = int(value)


def _choice(key: str, value: str, choices: Mapping[str, _T]) -> _T:
    if (word := " ".join(value.lower().split())) not in choices:
        raise CribError(f'"{value[:40]}" is not a choice for {key}: write {" or ".join(choices)}')
    return choices[word]


def _read_name(value: str) -> str:
    if value.startswith('"'):
        with suppress(ValueError):
            value = json.loads(value)
    return clean_name(value)


def header_lines(heading: Heading) -> Iterator[str]:
    yield f"Crib record: {VERSION}"
    headers = {
        "Table": heading.table,
        "Counting": None if heading.counting == Counting.AUTO else heading.counting,
        "Player": _write_name(heading.player),
        "Computer" if heading.computer else "Opponent": _write_name(heading.opponent),
        "Seat": heading.seat + 1 if heading.seat else None,
        "Date": heading.started,
        "Ended": None if heading.ended == heading.started else heading.ended,
        "Status": heading.status,
        "Assisted": "yes" if heading.assisted else None,
        "Match": heading.match and write_place(heading.match),
        "Replay": heading.replay and write_replay(heading.replay),
        "Id": heading.uid,
        "Seed": heading.seed,
    }
    yield from (f"{key + ':':12} {value}" for key, value in headers.items() if value is not None)


def _write_name(name: str) -> str:
    return json.dumps(name, ensure_ascii=False) if '"' in name or "#" in name else name
