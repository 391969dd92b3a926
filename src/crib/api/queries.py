"""Reading the query of an address."""

import re
from collections.abc import Mapping
from dataclasses import fields
from typing import get_args

from crib.api.refusals import RequestError
from crib.core.shuffle import SEED_BITS

LONGEST_NUMBER = 18


def seed_in(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,40}", text) and int(text) < 2**SEED_BITS else None


def from_query(kind: type, query: Mapping[str, str]) -> dict[str, object]:
    """Return the fields of a request that a query gives. An empty or unknown one is left out."""
    given: dict[str, object] = {}
    for field in fields(kind):
        if text := query.get(field.name):
            numeric = int in (field.type, *get_args(field.type))
            if numeric and not (text.isdecimal() and len(text) <= LONGEST_NUMBER):
                raise RequestError(f'"{field.name}" must be a whole number')
            given[field.name] = int(text) if numeric else text
    return given
