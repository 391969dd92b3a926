"""The dates of a sheet, which all have the day and the month in one order."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta

from crib.core.errors import CribError
from crib.features.records.sheets.cells import shown
from crib.features.records.sheets.reading import SheetAnswer, SheetChoices, SheetQuestion
from crib.notation.dates import parse_moment, readings
from crib.storage import stored_game
from crib.text.words import long_date

_SPREADSHEETS_EPOCH = date(1899, 12, 30)
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")
_SECONDS_SINCE_1970 = re.compile(r"(1\d{9})(?:\d{3})?")
_MIDNIGHT = re.compile(r"[ T](?:0?0:00(?::00)?|12:00(?::00)? ?AM)$")
_IN_NUMBERS = re.compile(r"[^\d]{0,12}(\d\d?) ?[-/. ] ?(\d\d?) ?[-/. ] ?\d\d")
_YEAR_MAY_LEAD = re.compile(r"\d\d-\d\d-\d\d\b")
_MONTHS = 12


class Days:
    """Reads the dates of one sheet. One such as 14/3/2026 shows the order of the rest."""

    def __init__(self, written: Mapping[str, int], chosen: bool | None) -> None:
        """`written` has each date with its first line. `chosen` is any order the user gave."""
        numeric = {text: found for text in written if (found := _IN_NUMBERS.match(text))}
        self._shows = {text: _order_shown(text, found) for text, found in numeric.items()}
        orders = set(self._shows.values()) - {None}
        self._chosen = chosen
        self.day_first = orders.pop() if chosen is None and len(orders) == 1 else chosen
        doubtful = [
            text
            for text, found in numeric.items()
            if _YEAR_MAY_LEAD.match(text)
            or (self._shows[text] is None and int(found[1]) != int(found[2]))
        ]
        self.order_matters = bool(doubtful)
        self.question = None
        if doubtful and self.day_first is None:
            self.question = _question(doubtful[0], written[doubtful[0]])
        self._latest = stored_game.now() + timedelta(days=1)
        self._moments: dict[str, datetime] = {}

    def moment(self, day: str, time: str = "") -> datetime:
        text = f"{day} {time}".strip()
        if text not in self._moments:
            self._moments[text] = self._read(day, time)
        return self._moments[text]

    def _read(self, day: str, time: str) -> datetime:
        if self._chosen is not None and self._shows.get(day) not in (None, self._chosen):
            first = "day" if self._chosen else "month"
            raise CribError(f"{shown(day)} cannot have its {first} first")
        if seconds := _SECONDS_SINCE_1970.fullmatch(day):
            moment = datetime.fromtimestamp(int(seconds[1]), UTC)
        else:
            written = day
            if serial := _SERIAL.fullmatch(day):  # A date that has lost its format.
                written = str(_SPREADSHEETS_EPOCH + timedelta(int(serial[1])))
            # A spreadsheet gives midnight to a date that has no time.
            written = _MIDNIGHT.sub("", f"{_MIDNIGHT.sub('', written)} {time}".strip())
            moment = parse_moment(written, day_first=self.day_first)
        if moment > self._latest:
            when = long_date(moment.astimezone().date())
            raise CribError(f"{shown(day)} is {when}, which has not come yet")
        return moment


def _order_shown(text: str, found: re.Match[str]) -> bool | None:
    """Return whether a date must have its day first, or None if it does not show."""
    if _YEAR_MAY_LEAD.match(text) or max(int(found[1]), int(found[2])) <= _MONTHS:
        return None
    return int(found[1]) > _MONTHS


def _question(text: str, line: int) -> SheetQuestion | None:
    """Return the question of order, or None if the date is no date in either."""
    answers = []
    for day_first, first in ((True, "day"), (False, "month")):
        for moment in readings(text, day_first=day_first):
            words = f"The {first} comes first: {long_date(moment.astimezone().date())}"
            choices = SheetChoices(day_first=day_first)
            answers.append(SheetAnswer(words, choices, f"--dates {first}-first"))
    words = f"On line {line}, {shown(text)} could be either of two days. Which comes first?"
    return SheetQuestion(words, tuple(answers)) if answers else None
