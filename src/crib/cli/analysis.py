"""What `crib discard` and `crib peg` share."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from crib.coach.coverage import require_covered
from crib.coach.described import Described
from crib.core.rules import rules_for
from crib.notation.position import InvalidPositionError, looks_like_id, parse_position

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

NOTICEABLE_SECONDS = 3

Dealer = Annotated[bool, typer.Option("--dealer", help="You dealt, so the crib is yours.")]
Pone = Annotated[bool, typer.Option("--pone", help="They dealt, so you lead.")]
Score = Annotated[
    str | None,
    typer.Option("--score", metavar="MINE-THEIRS", help="Rank by the chance of winning from here."),
]
Table = Annotated[
    str | None, typer.Option("--table", metavar="NAME", help="standard, or short for a game to 61.")
]


def target_at(table: str | None) -> int:
    rules = rules_for("standard" if table is None else table.strip().lower())
    require_covered(rules, "analysis")
    return rules.target


def who_dealt(dealer: bool, pone: bool) -> bool | None:
    if dealer and pone:
        raise InvalidPositionError("give --dealer or --pone, not both")
    return dealer if dealer or pone else None


def from_id(text: str, *, tossing: bool, other_facts: bool) -> Described | None:
    """The position that the text names, if it is an ID."""
    if not looks_like_id(text):
        return None
    position = parse_position(text)
    if other_facts:
        raise InvalidPositionError("an ID holds the whole position, so give it alone")
    if position.tossing != tossing:
        what, command = ("toss", "discard") if position.tossing else ("play", "peg")
        raise InvalidPositionError(f"that is the ID of a {what}: run crib {command} {position.id}")
    return Described(position)


def loaded_engine(*, for_tosses: bool = False) -> Engine:
    from crib.engine import loading

    if sys.stderr.isatty() and not loading.ready(within=NOTICEABLE_SECONDS):
        print("Getting the engine ready. Compiling it, once, takes half a minute.", file=sys.stderr)
    return loading.engine(for_tosses=for_tosses)
