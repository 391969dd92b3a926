"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from crib.core.errors import CribError

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_YEARS = range(1971, 3000)
"""Those that every platform can put into local time."""
_CLOCK = re.compile(
    r"(?:[t\s,]|at\b)+(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?)\s*([ap]m)?\s*(z|utc|[+-][\d:]{2,5})?$"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*")
_PART = re.compile(r"(\d+)(?:st|nd|rd|th)?|(?!of\b)\b([^\W\d]+)")


class InvalidDateError(CribError, ValueError):
    """Text that names no day, or could name two."""


def parse_moment(text: str) -> datetime:
    """The moment in UTC. Without a zone it is local time, and without a time it is noon."""
    day, clock = text.lower(), "12:00"
    if found := _CLOCK.search(day):
        hour, rest, half, zone = found.groups("")
        hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
        day, clock = day[: found.start()], f"{hours:02}{rest}{'Z' if zone.isalpha() else zone}"
    parts = [number or word for number, word in _PART.findall(_WEEKDAY.sub("", day))]
    moments = set()
    for year, month, date in _readings(parts):
        with suppress(ValueError):
            if int(year) in _YEARS:
                iso = f"{year}-{_month(month):02}-{int(date):02}T{clock}"
                moments.add(datetime.fromisoformat(iso).astimezone(UTC))
    if len(moments) != 1:
        fault = "could be either of two days" if moments else f"is not a date since {_YEARS[0]}"
        raise InvalidDateError(f'"{text[:40]}" {fault}: write it as 2026-03-14 or 14 March 2026')
    return moments.pop()


def _readings(parts: list[str]) -> list[tuple[str, str, str]]:
    if len(parts) != 3:
        return []
    first, second, third = parts
    return [(first, second, third), (third, second, first), (third, first, second)]


def _month(word: str) -> int:
    named = (n for n, name in enumerate(_MONTHS, 1) if len(word) > 2 and name.startswith(word))
    return next(named, None) or int(word)
