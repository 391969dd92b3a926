"""`crib score`: what a hand or a count is worth, and why."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

import typer

from crib.cli.options import Json
from crib.core.cards import Card, Cards
from crib.core.errors import CribError, InvalidCardsError
from crib.core.scoring import Item, count_of, points_of, score_hand, score_play
from crib.narration.counting import cadence, count_aloud, peg_reason
from crib.notation.cards import show_cards, suppose_cards
from crib.notation.files import STANDARD_INPUT, file_name, read_lines

HAND_AND_STARTER = 5

# What a spreadsheet puts above its rows. A heading with the starter anywhere but last does not
# match, since the rows under it would be misread.
_HEADING = re.compile(
    r"\W*+(sep=.|((hand|cards|card[ _]?[1-5]?)\W*+)+((starter|cut)([ _]card)?)?)\W*", re.I
)
_HEADING_WORD = re.compile(r"\b(hand|card|starter)", re.I)
_BAD_COLUMNS = "a row must hold only cards, with the starter last; put # before any other line"


class Scored(NamedTuple):
    """One answer in each of the forms that can be asked for."""

    data: dict[str, Any]
    table: Callable[[], list[str]]
    summary: Callable[[], str]


def command(
    cards: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CARDS]...", help="Four cards and then the starter."),
    ] = None,
    crib: Annotated[
        bool, typer.Option("--crib", help="Count a crib, where a flush needs all five.")
    ] = False,
    play: Annotated[
        bool, typer.Option("--play", help="Score one count of the play, card by card.")
    ] = False,
    file: Annotated[
        str | None,
        typer.Option("--file", metavar="FILE", help="Score each line; - is standard input."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Count a hand and say why, as in: crib score 5C 5D 5S JH 5H"""
    if crib and play:
        raise CribError("--crib is for the show, so it does not go with --play")
    if cards and file is not None:
        raise CribError("give cards or --file, not both")
    score = _score_count if play else partial(_score_show, crib=crib)
    if file is not None:
        _score_file(file, score, as_json)
        return
    named, note = suppose_cards(" ".join(cards or ()))
    scored = score(named)
    if as_json:
        print(json.dumps(scored.data | {"note": note}))
    else:
        print("\n".join([*scored.table(), *([note] if note else [])]))


def _score_file(file: str, score: Callable[[Cards], Scored], as_json: bool) -> None:
    if not file:
        raise CribError("--file needs the name of a file, or - for standard input")
    answered = False
    for number, line in read_lines(file):
        text = line.partition("#")[0]
        if _HEADING.fullmatch(text):
            continue
        try:
            cards, note = suppose_cards(text)
            if not cards:
                continue
            scored = score(cards)
        except CribError as error:
            cause = _BAD_COLUMNS if not answered and _HEADING_WORD.search(text) else error
            raise CribError(f"{file_name(file)}, line {number}: {cause}") from error
        if as_json:
            answer = json.dumps(scored.data | {"note": note, "line": number})
        else:
            answer = scored.summary() + (f" {note}" if note else "")
        print(answer, flush=file == STANDARD_INPUT)
        answered = True
    if not answered and file != STANDARD_INPUT:
        raise CribError(f"{file} holds no cards")


def _score_show(cards: Cards, *, crib: bool) -> Scored:
    if len(cards) != HAND_AND_STARTER:
        raise InvalidCardsError(f"give five cards, four and then the starter, not {len(cards)}")
    hand, starter = cards[:-1], cards[-1]
    items = score_hand(hand, starter, crib=crib)
    total = points_of(items)
    title = f"{'Crib' if crib else 'Hand'} {show_cards(hand)}, starter {starter}"

    def table() -> list[str]:
        beats = cadence(items)
        width = max([len(beat.words) for beat in beats], default=0)
        rows = [f"  {beat.words:<{width}}  {show_cards(beat.cards)}" for beat in beats]
        return [title, *(rows or [f"  {count_aloud(items)}"]), f"Total {total}"]

    data = {
        "total": total,
        "items": _items_data(items),
        "hand": _codes(hand),
        "starter": starter.code,
        "crib": crib,
    }
    return Scored(data, table, lambda: f"{total:>2}  {title}: {count_aloud(items)}")


class _Peg(NamedTuple):
    card: Card
    total: int
    items: tuple[Item, ...]

    @property
    def reason(self) -> str:
        return peg_reason(self.items) if self.items else ""


def _score_count(cards: Cards) -> Scored:
    if not cards:
        raise InvalidCardsError("give the cards of one count, in the order played")
    pegs = [
        _Peg(card, count_of(cards[: at + 1]), score_play(cards[:at], card))
        for at, card in enumerate(cards)
    ]

    def table() -> list[str]:
        rows = [f"{p.card!s:>4}  {p.total:>5}  {points_of(p.items):>6}  {p.reason}" for p in pegs]
        return ["Card  Count  Points", *map(str.rstrip, rows)]

    def summary() -> str:
        return ", ".join([f"{p.card} ({p.reason})" if p.items else str(p.card) for p in pegs]) + "."

    plays = [
        {"card": card.code, "count": count, "points": points_of(items), "items": _items_data(items)}
        for card, count, items in pegs
    ]
    return Scored({"plays": plays}, table, summary)


def _items_data(items: tuple[Item, ...]) -> list[dict[str, Any]]:
    return [{"kind": kind, "cards": _codes(cards), "points": n} for kind, cards, n in items]


def _codes(cards: Cards) -> list[str]:
    return [card.code for card in cards]
