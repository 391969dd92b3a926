"""Reading the options of `crib import` that say how a file is meant."""

import re
from collections.abc import Sequence

from crib.core.errors import CribError
from crib.features.records.importing import ImportChoices
from crib.features.records.sheets.reading import Role, SheetChoices

_LONGEST_RUN = 1_000_000


def typed_choices(
    columns: Sequence[str],
    dates: str | None,
    sheet: str | None,
    who: Sequence[str],
    anyway: Sequence[str],
) -> ImportChoices:
    """Return what `--column`, `--dates`, `--sheet`, `--who` and `--add-anyway` say."""
    pairs = (_pair(typed, "--column", "Name=opponent") for typed in columns)
    roles = {heading: _role(role) for heading, role in pairs}
    people = dict(_pair(typed, "--who", "Bobby=Bob or Bob=new") for typed in who)
    parts = [part.strip().lower() for typed in anyway for part in typed.split(",")]
    lines = {line for part in parts if part != "all" for line in _lines(part)}
    day_first = _either(dates, "--dates", "day-first", "month-first")
    same_sheet = _either(sheet, "--sheet", "same", "new")
    return ImportChoices(SheetChoices(roles, day_first, same_sheet), people, lines, "all" in parts)


def _pair(typed: str, option: str, example: str) -> tuple[str, str]:
    """Split at the last equals sign, since a heading or a name may hold one."""
    left, _, right = (part.strip() for part in typed.rpartition("="))
    if not (left and right):
        raise CribError(f'{option} takes two parts, such as {example}, not "{typed[:80]}"')
    return left, right


def _loosely(typed: str) -> str:
    return "-".join(typed.lower().replace("_", " ").split())


def _role(typed: str) -> Role:
    try:
        return Role(_loosely(typed))
    except ValueError:
        roles = ", ".join(Role)
        raise CribError(f'there is no role "{typed[:80]}"; choose from: {roles}') from None


def _either(typed: str | None, option: str, first: str, second: str) -> bool | None:
    """Return whether an option has the first of its two words, or None if it was not given."""
    if typed is None:
        return None
    if _loosely(typed) not in (first, second):
        raise CribError(f'{option} is {first} or {second}, not "{typed[:80]}"')
    return _loosely(typed) == first


def _lines(typed: str) -> range:
    if found := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", typed):
        lines = range(int(found[1]), int(found[2] or found[1]) + 1)
        if 0 < len(lines) <= _LONGEST_RUN:
            return lines
    raise CribError(f'--add-anyway takes lines such as 4,7 or 4-9, or "all", not "{typed[:80]}"')
