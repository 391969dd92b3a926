"""`crib score`: what a hand or a count is worth, and why."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, NamedTuple

import typer

from crib.cli.options import Json
from crib.core.errors import CribError, InvalidCardsError
from crib.core.scoring import Item, points_of, score_hand
from crib.features.advice.pegged import peg_cards
from crib.notation.cards import codes, show_cards, suppose_cards
from crib.notation.files import STANDARD_INPUT, file_name, read_lines
from crib.notation.hands import HAND_AND_STARTER, HandList, starter_last
from crib.text.counting import cadence, count_aloud


class _Worth(NamedTuple):
    """One answer in each of the forms that can be asked for."""

    data: dict[str, Any]
    table: Callable[[], list[str]]
    summary: Callable[[], str]
    note: str | None


def command(
    cards: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CARDS]...", help="Four cards and then the starter."),
    ] = None,
    crib: Annotated[
        bool, typer.Option("--crib", help="Count a crib, where a flush needs all five.")
    ] = False,
    play: Annotated[bool, typer.Option("--play", help="Score the play, card by card.")] = False,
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
        _score_file(file, HandList(score, size=None if play else HAND_AND_STARTER), as_json)
        return
    data, table, _, note = score(" ".join(cards or ()))
    if as_json:
        print(json.dumps(data | {"note": note}))
    else:
        print("\n".join(filter(None, (*table(), note))))


def _score_file(file: str, hands: HandList[_Worth], as_json: bool) -> None:
    if not file:
        raise CribError("--file needs the name of a file, or - for standard input")
    answered = has_words = False
    for number, text in read_lines(file):
        try:
            scored = hands.read(text)
        except CribError as error:
            raise CribError(f"{file_name(file)}, line {number}: {error}") from error
        has_words = has_words or text[0].isalpha()
        if scored:
            data, _, summary, note = scored
            if as_json:
                line = json.dumps(data | {"note": note, "line": number})
            elif note:
                line = f"{summary()} {note}"
            else:
                line = summary()
            print(line, flush=file == STANDARD_INPUT)
            answered = True
    if not answered and (has_words or file != STANDARD_INPUT):
        raise CribError(f"{file_name(file)} holds no cards")


def _score_show(text: str, *, crib: bool) -> _Worth:
    cards, note = suppose_cards(starter_last(text))
    crib = crib or bool(re.search(r"(?i)\bcrib\b", text))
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
        "hand": codes(hand),
        "starter": starter.code,
        "crib": crib,
    }
    return _Worth(data, table, lambda: f"{total:>2}  {title}: {count_aloud(items)}", note)


def _score_count(text: str) -> _Worth:
    pegs, note = peg_cards(text)
    if not pegs:
        raise InvalidCardsError("give the cards of one count, in the order played")

    def table() -> list[str]:
        rows = [f"{p.card!s:>4}  {p.total:>5}  {points_of(p.items):>6}  {p.reason}" for p in pegs]
        return ["Card  Count  Points", *map(str.rstrip, rows)]

    def summary() -> str:
        return ", ".join([f"{p.card} ({p.reason})" if p.items else str(p.card) for p in pegs]) + "."

    plays = [
        {"card": card.code, "count": count, "points": points_of(items), "items": _items_data(items)}
        for card, count, items in pegs
    ]
    return _Worth({"plays": plays}, table, summary, note)


def _items_data(items: tuple[Item, ...]) -> list[dict[str, Any]]:
    return [{"kind": kind, "cards": codes(cards), "points": n} for kind, cards, n in items]
