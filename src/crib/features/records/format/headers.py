"""The headers of a game record, read and written."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from crib.core.errors import CribError
from crib.core.rules import TABLES, Counting, rules_for
from crib.features.records.format.departures import read_departure, write_departure
from crib.features.records.format.record import (
    ABANDONED,
    FINISHED,
    IN_PLAY,
    PARTIAL,
    SITTERS,
    VERSIONS,
    Headers,
    RecordError,
    on_line,
)
from crib.notation.dates import parse_moment
from crib.notation.forks import ID
from crib.notation.match import read_place, read_replay, write_place, write_replay
from crib.notation.text import clean_name

_T = TypeVar("_T")
_CORRECTED = "# Corrected at "


def read_headers(lines: Sequence[tuple[int, str, str]], player: str) -> Headers:
    """Return a game's headers.

    Each line is its number, a key and a value. `player` is the name to use if none is given.
    """
    headers, line_of = Headers(player), dict[str, int]()
    by_seat = any((key, value) == ("crib record", VERSIONS[1]) for _, key, value in lines)
    for line, key, _ in lines:
        if key in line_of and not (by_seat and key in SITTERS):
            cause = f"this game already has a line for its {key}"
            if key in SITTERS:
                cause += '; to name every seat, begin it with "Crib record: 2"'
            raise RecordError(line, cause)
        line_of[key] = line
    # The table comes first, since it decides which seats and ways of counting there are.
    for line, key, value in sorted(lines, key=lambda each: each[1] != "table"):
        with on_line(line):
            if by_seat and key in (*SITTERS, "seat"):
                _read_seat(headers, key, value)
            else:
                _read_header(headers, key, value)
    if by_seat:
        with on_line(line_of["crib record"]):
            _settle_seats(headers)
    elif "opponent" in line_of and "computer" in line_of:
        raise RecordError(line_of["computer"], "give an Opponent or a Computer, not both")
    return headers


def read_note(headers: Headers, comment: str) -> None:
    """Take what one of Crib's own comments says. One that makes no sense is only a comment.

    A person's id holds while their seat has the name that it was written with.
    """
    if found := re.fullmatch(rf"# Seat (\d) is person ({ID}), (.+)", comment):
        names = {str(seat): name for seat, (_, name) in enumerate(headers.sitters, 1)}
        if names.get(found[1]) == found[3]:
            headers.people[int(found[1]) - 1] = found[2]
    elif comment.startswith(_CORRECTED):
        with suppress(CribError):
            headers.corrected = parse_moment(comment.removeprefix(_CORRECTED))
    elif departure := read_departure(comment, headers.rules):
        others = (each for each in headers.departures if each.seat != departure.seat)
        headers.departures = (*others, departure)


def _read_seat(headers: Headers, key: str, value: str) -> None:
    if key == "seat":
        raise CribError("in version 2 the seats go in the order of their lines, so take this out")
    name = _read_name(value)
    if key == "player" and (key, name.casefold()) in [(k, n.casefold()) for k, n in headers.seats]:
        raise CribError(f"{name} already has a seat")
    headers.seats = [*headers.seats, (key, name)]


def _settle_seats(headers: Headers) -> None:
    keys, wanted = [key for key, _ in headers.seats], headers.rules.seats
    if len(keys) != wanted:
        raise CribError(
            f"the {headers.table} table has {wanted} seats, not {len(keys)}:"
            " give a Player, Opponent or Computer line for each, in order"
        )
    if "player" not in keys:
        raise CribError("at least one seat must be a Player's")
    headers.seat = keys.index("player")
    headers.player = headers.seats[headers.seat][1]


def _read_header(headers: Headers, key: str, value: str) -> None:
    match key:
        case "crib record" if value not in VERSIONS:
            raise CribError("this Crib reads records of version 1 or 2; is there a newer Crib?")
        case "player":
            headers.player = _read_name(value)
        case "opponent" | "computer":
            headers.opponent, headers.computer = _read_name(value), key == "computer"
        case "table":
            headers.table = _choice(key, value, {name: name for name in TABLES})
        case "counting":
            ways = {way.value: way for way in Counting}
            headers.counting = rules_for(headers.table, _choice(key, value, ways)).counting.value
        case "seat":
            headers.seat = _choice(key, value, {str(n + 1): n for n in range(headers.rules.seats)})
        case "date":
            headers.started = parse_moment(value.strip('"'))
        case "ended":
            headers.ended = parse_moment(value)
        case "status":
            statuses = FINISHED, ABANDONED, PARTIAL, IN_PLAY
            headers.status = _choice(key, value, {status: status for status in statuses})
        case "assisted":
            headers.assisted = _choice(key, value, {"yes": True, "no": False})
        case "id":
            if not re.fullmatch(ID, value, re.ASCII | re.IGNORECASE):
                raise CribError("an id is up to 64 letters, digits and dashes")
            headers.uid = value.lower()
        case "match":
            headers.match = read_place(value)
        case "replay":
            headers.replay = read_replay(value, headers.rules)
        case "seed":
            if not re.fullmatch(r"-?\d{1,4300}", value):
                raise CribError("a seed is a whole number")
            headers.seed = int(value)


def _choice(key: str, value: str, choices: Mapping[str, _T]) -> _T:
    if (word := " ".join(value.lower().strip('".').split())) not in choices:
        raise CribError(f'"{value[:40]}" is not a choice for {key}: write {" or ".join(choices)}')
    return choices[word]


def _read_name(value: str) -> str:
    if value.startswith('"'):
        with suppress(ValueError):
            value = json.loads(value)
    return clean_name(value)


def header_lines(headers: Headers) -> Iterator[str]:
    yield f"Crib record: {VERSIONS[1] if headers.seats else VERSIONS[0]}"
    other = "computer" if headers.computer else "opponent"
    sitters = headers.seats or [("player", headers.player), (other, headers.opponent)]
    table = {
        "Table": headers.table,
        "Counting": None if headers.counting == Counting.AUTO else headers.counting,
    }
    rest = {
        "Date": headers.started,
        "Ended": None if headers.ended == headers.started else headers.ended,
        "Status": headers.status,
        "Assisted": "yes" if headers.assisted else None,
        "Match": write_place(headers.match) if headers.match else None,
        "Replay": write_replay(headers.replay) if headers.replay else None,
        "Id": headers.uid,
        "Seed": headers.seed,
    }
    own_seat = headers.seat + 1 if headers.seat and not headers.seats else None
    names = [(key.title(), _write_name(name)) for key, name in sitters]
    yield from _aligned((*table.items(), *names, ("Seat", own_seat)))
    for seat, uid in headers.people.items():
        yield f"# Seat {seat + 1} is person {uid}, {headers.sitters[seat][1]}"
    yield from map(write_departure, headers.departures)
    if headers.corrected:
        yield f"{_CORRECTED}{headers.corrected}"
    yield from _aligned(rest.items())


def _aligned(lines: Iterable[tuple[str, object]]) -> Iterator[str]:
    return (f"{key + ':':12} {value}" for key, value in lines if value is not None)


def _write_name(name: str) -> str:
    return json.dumps(name, ensure_ascii=False) if re.search('["#]|[,;]$', name) else name
