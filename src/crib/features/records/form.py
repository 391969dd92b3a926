"""A game from a real table, given field by field. It is read and checked as a record is."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from typing import NamedTuple

from crib.core.actions import Deal
from crib.core.errors import CribError
from crib.core.events import DealEnded
from crib.core.game import Game
from crib.features.records.deals import Moves
from crib.features.records.format.lines import Entry
from crib.features.records.format.reader import game_of
from crib.features.records.format.record import (
    ABANDONED,
    FINISHED,
    PARTIAL,
    GameRecord,
    RecordError,
)
from crib.features.records.importing import Imported, import_records
from crib.features.records.naming import NameBook
from crib.features.records.replay import checked_moves
from crib.notation.cards import parse_marks
from crib.notation.dates import parse_moment
from crib.notation.plays import read_plays
from crib.storage.stored_game import now
from crib.table.narrator import SKUNKS
from crib.table.session import Session
from crib.text.words import capital, counted, long_date

MOST_DEALS = 60


@dataclass(frozen=True)
class DealForm:
    """One deal's fields, as they were typed. Scores are the player's and then the opponent's."""

    hand: str = ""
    toss: str = ""
    starter: str = ""
    play: str = ""
    counts: list[str] = field(default_factory=list)
    """The player's hand, the opponent's, and the crib."""
    score: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class GameForm:
    id: str = ""
    """The same for every try at saving one game, so that a second tap adds nothing."""
    opponent: str = ""
    date: str = ""
    table: str = "standard"
    dealer: str = ""
    """Of the first of the deals: "me" or "them"."""
    opening: list[str] = field(default_factory=list)
    deals: list[DealForm] = field(default_factory=list)
    result: list[str] = field(default_factory=list)
    abandoned: bool = False


class FormCheck(NamedTuple):
    """What checking a form found. Fields are named as "date" or, in the first deal, as "0.hand"."""

    faults: dict[str, str]
    understood: dict[str, str]
    """How each field that has passed was read."""
    summary: str
    """What saving would add. It is empty if there is nothing to save."""


class _Field(NamedTuple):
    name: str
    key: str
    value: str


def check(session: Session, form: GameForm) -> FormCheck:
    """Check every field by itself, and then the game as far as its first fault."""
    understood, faults = _each_alone(form)
    fields = list(_fields(form))
    try:
        moves, _ = checked_moves(_record(session, form, fields))
    except RecordError as error:
        name = _blamed(error, fields)
        if not faults or name not in ("result", "dealer"):
            faults.setdefault(name, _in_the_forms_words(error))
        return FormCheck(
            faults, {n: words for n, words in understood.items() if n not in faults}, ""
        )
    ends = [game for _, (game, events) in moves if any(isinstance(e, DealEnded) for e in events)]
    for at, game in enumerate(ends):
        if game.scores_known:
            understood[f"{at}.score"] = f"You {game.scores[0]}, they {game.scores[1]}."
    return FormCheck(faults, understood, "" if faults else _summary(moves, form))


def save(session: Session, form: GameForm) -> Imported:
    faults, _, summary = check(session, form)
    if not summary:
        raise CribError(next(iter(faults.values()), "give the result, or at least one deal"))
    names = NameBook(session.db, session.person, former_names=False)
    return import_records(session.db, [_record(session, form, list(_fields(form)))], names)


def _record(session: Session, form: GameForm, fields: list[_Field]) -> GameRecord:
    entries = [Entry(line, key, " ".join(v.split())) for line, (_, key, v) in enumerate(fields)]
    record = game_of(entries, session.player)
    headers = record.headers
    # Tonight's games keep the order in which they are entered, among those played on the screen.
    if headers.started and headers.started.astimezone().date() == now().astimezone().date():
        headers.started = None
    if form.abandoned and record.deals:
        headers.status = ABANDONED
    elif not (record.result or _is_won(record)):
        headers.status = PARTIAL
    return record


def _is_won(record: GameRecord) -> bool:
    try:
        return checked_moves(record)[1] == FINISHED
    except RecordError:
        return False


def _deals(form: GameForm) -> list[DealForm]:
    """Return the deals, without those at the end that are still blank."""
    if len(form.deals) > MOST_DEALS:
        raise CribError(f"a game can have {MOST_DEALS} deals at most")
    filled = [
        at
        for at, deal in enumerate(form.deals, 1)
        if "".join(
            (deal.hand, deal.toss, deal.starter, deal.play, *deal.counts, *deal.score)
        ).strip()
    ]
    return form.deals[: max(filled, default=0)]


def _fields(form: GameForm) -> Iterator[_Field]:
    yield _Field("table", "table", form.table)
    opponent = json.dumps(form.opponent) if form.opponent.strip() else ""
    for name, value in ("id", form.id), ("opponent", opponent), ("date", form.date.strip()):
        if value:
            yield _Field(name, name, value)
    if deals := _deals(form):
        yield from _figures("opening", "score", form.opening)
    for at, deal in enumerate(deals):
        if at == 0:
            yield _Field("dealer", "deal", form.dealer)
        else:
            yield _Field(f"{at}.hand", "deal", "")
        if deal.hand.strip() or deal.toss.strip():
            yield _Field(f"{at}.hand", "", f"me: {deal.hand} toss {deal.toss}")
        for key, cards in ("starter", deal.starter), ("play", deal.play):
            if cards.strip():
                yield _Field(f"{at}.{key}", key, cards)
        yield from _figures(f"{at}.counts", "show", deal.counts)
        yield from _figures(f"{at}.score", "score", deal.score)
    yield from _figures("result", "result", form.result)


def _figures(name: str, key: str, typed: list[str]) -> Iterator[_Field]:
    figures = [figure.strip() or "?" for figure in typed]
    if set(figures) - {"?"}:
        named = zip(("me", "them", "crib"), figures, strict=False)
        yield _Field(name, key, ", ".join(f"{whose} {figure}" for whose, figure in named))


def _each_alone(form: GameForm) -> tuple[dict[str, str], dict[str, str]]:
    """Check each field by itself. Return how each was read, and the faults."""
    understood, faults = {}, {}
    texts = {"date": form.date}
    figures = {"opening": form.opening, "result": form.result}
    for at, deal in enumerate(_deals(form)):
        texts |= {f"{at}.{key}": getattr(deal, key) for key in ("hand", "toss", "starter", "play")}
        figures |= {f"{at}.counts": deal.counts, f"{at}.score": deal.score}
    for name, text in texts.items():
        try:
            if text.strip():
                understood[name] = _read(name.rpartition(".")[2], text)
        except CribError as error:
            faults[name] = error.sentence
    for name, typed in figures.items():
        if wrong := [text for text in typed if not re.fullmatch(r"\s*[0-9]{0,3}\s*", text)]:
            faults[name] = f'"{wrong[0][:20]}" is not a number of points.'
        elif name in ("opening", "result") and len({bool(text.strip()) for text in typed}) > 1:
            faults[name] = "Give both scores."
    return understood, faults


def _read(kind: str, text: str) -> str:
    if kind == "date":
        if (day := parse_moment(text).astimezone()) > now() + timedelta(days=1):
            raise CribError("that day has yet to come")
        return f"{day:%A} {long_date(day)}"
    if kind != "play":
        return " ".join(map(str, parse_marks(text)))
    laid = read_plays(text, [])
    return ", ".join(
        f"{each.card} ({each.count})" if each.count else str(each.card) for each in laid
    )


def _blamed(error: RecordError, fields: list[_Field]) -> str:
    name = fields[error.line].name
    if "no starter" in error.cause:
        return "0.starter" if name == "dealer" else name.replace("hand", "starter")
    return name.replace("hand", "toss") if re.search("toss|to the crib", error.cause) else name


def _in_the_forms_words(error: RecordError) -> str:
    """Return a fault without its advice.

    A record's advice is on lines to add, and the form has fields for those.
    """
    cause = re.split(
        r', as in "|, after the word|; (?:if the game|for a game|the player)| or, if', error.cause
    )[0]
    return CribError(cause).sentence


def _summary(moves: Moves, form: GameForm) -> str:
    game = moves[-1][1][0] if moves else Game.new()
    deals = sum(isinstance(action, Deal) for action, _ in moves)
    noted = f", with {counted(deals, 'deal')} to review" if deals else ""
    if game.winner is None:
        what = "an abandoned game" if form.abandoned else "part of a game, neither won nor lost"
        return f"{capital(what)}{noted}." if deals else ""
    skunk = SKUNKS[game.rules.skunk(min(game.scores))]
    outcome = f"You {'lost' if game.winner else 'won'}, {game.scores[0]} to {game.scores[1]}"
    if skunk:
        outcome += f", a {skunk}"
    return f"{outcome}{noted}."
