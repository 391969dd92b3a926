"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from crib.core.errors import CribError

NOON = 12
"""The hour of a date that gives none, so that it is the same day in nearly every zone."""

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?", r"(?:19|20)\d\d"
WRITTEN_DATE = re.compile(
    rf"\b(?:{_YEAR}[-/.]\d\d?[-/.]\d\d?|(?<![-/.])\d\d?[-/.]\d\d?[-/.](?:{_YEAR}|[2-9]\d)"
    rf"|{_DAY}-{_MONTH}-\d\d|{_DAY}[ -]{_MONTH}[ -]{_YEAR}|{_MONTH} {_DAY},? {_YEAR}"
    rf"|^{_DAY} {_MONTH}|^{_MONTH} {_DAY})(?:[ t,]{{1,2}}\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?\b",
    re.IGNORECASE,
)
"""For finding one among cards or scores, which a lenient parser would take for its parts."""

_LONGEST = 80
_YEARS = range(1971, 3000)
"""Those that every platform can put into local time."""
_DEFAULTS = datetime(2000, 1, 1, NOON), datetime(2004, 3, 3, NOON)
"""A text that leaves out its day, month or year reads differently under the two."""
_HOURS_EAST: dict[str, float] = {"GMT": 0, "UTC": 0, "Z": 0}
_HOURS_EAST |= {"BST": 1, "CET": 1, "CEST": 2, "AEST": 10, "AEDT": 11}
_HOURS_EAST |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6}
_HOURS_EAST |= {"PST": -8, "PDT": -7, "NZST": 12, "NZDT": 13}
_HOURS_EAST |= {"AST": -4, "ADT": -3, "AKST": -9, "AKDT": -8, "HST": -10, "NST": -3.5, "NDT": -2.5}
_HOURS_EAST |= {"EET": 2, "EEST": 3, "SAST": 2, "AWST": 8, "JST": 9, "ACST": 9.5, "ACDT": 10.5}
_AS_CRIB_WRITES = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d(:\d\d(\.\d{6})?(\+00:00)?)?)?", re.ASCII)
_IN_NUMBERS = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?!\d)")
_ZONE = re.compile(rf"(?<![a-z])({'|'.join(_HOURS_EAST).lower()})$")
# What the library would refuse or misread: it takes 7.30pm for 7pm, and GMT+1 to lie west.
_RESPELLINGS = (
    (r"(?<![\d.])(\d\d?)\.(\d\d) ?(?=[ap]\.?m)", r"\1:\2"),
    (r"(?<![\d:])((?:1[3-9]|2[0-3]):\d\d) ?p\.?m\.?", r"\1"),
    (r"(?:gmt|utc)(?=[+-])", ""),
    (r"^(?:tue|wed|thu)[a-z]*|\bthe\b", ""),
    ("[‐-―−]", "-"),
)


class InvalidDateError(CribError, ValueError):
    """Text that names no day, or could name two."""


def looks_like_a_date(text: str) -> bool:
    """Return whether a text has the shape of a date, which is quicker than reading it."""
    return bool(_IN_NUMBERS.match(text) or WRITTEN_DATE.search(text[:_LONGEST]))


def parse_moment(text: str, *, day_first: bool | None = None) -> datetime:
    """Return the moment in UTC. Without a zone it is local time, and without a time it is noon."""
    found = readings(text, day_first=day_first)
    if len(found) != 1:
        fault = (
            "could be either of two days"
            if found
            else f"is no day, month and year since {_YEARS[0]}"
        )
        raise InvalidDateError(f'"{text[:40]}" {fault}: write it as 2026-03-14 or 14 March 2026')
    return found.pop()


def readings(text: str, *, day_first: bool | None = None) -> set[datetime]:
    """Return each moment that the text could mean."""
    if plain := _AS_CRIB_WRITES.fullmatch(text):  # These come by the thousand.
        with suppress(ValueError):
            moment = datetime.fromisoformat(text if plain[1] else f"{text} {NOON}:00")
            if moment.year in _YEARS:
                return {moment.astimezone(UTC)}
    from dateutil.parser import parse  # Most commands read no date, and start sooner.

    if len(text) > _LONGEST:
        return set()
    text = " ".join(text.lower().split())
    for pattern, spelling in _RESPELLINGS:
        text = re.sub(pattern, spelling, text)
    text = _ZONE.sub(lambda zone: zone[0].upper(), text)
    orders = [(first, False) for first in (True, False) if day_first in (None, first)]
    if re.match(r"\D*\d{4}", text):
        orders = [(False, True)]
    elif day_first is None and re.match(r"\d\d-\d\d-\d\d\b", text):
        orders.append((False, True))
    moments = set()
    whole = re.match(r"\d{4}-\d\d-\d\d", text)
    for day, year in orders:
        with suppress(ValueError, OverflowError, ArithmeticError):
            one, *other = (
                parse(text, default=default, dayfirst=day, yearfirst=year, tzinfos=_offset)
                for default in _DEFAULTS[: 1 if whole else 2]
            )
            if other in ([], [one]) and (one := _in_its_century(one, text)).year in _YEARS:
                moments.add(one.astimezone(UTC))
    return moments


def _in_its_century(moment: datetime, text: str) -> datetime:
    """Return 1975 for a year written as 75, which the library takes for 2075."""
    if str(moment.year) not in text and moment.year > datetime.now(UTC).year + 1:
        return moment.replace(year=moment.year - 100)
    return moment


def _offset(zone: str | None, seconds: int | None) -> int | None:
    return int(3600 * _HOURS_EAST[zone]) if seconds is None and zone in _HOURS_EAST else seconds
