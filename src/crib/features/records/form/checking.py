"""Checking the form field by field."""

import re
from datetime import timedelta
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.events import DealEnded, Won
from crib.core.rules import rules_for
from crib.features.records.deals import Moves
from crib.features.records.form.fields import FormLine, GameForm, form_lines, form_record
from crib.features.records.format.record import (
    ABANDONED,
    GameRecord,
    Headers,
    RecordError,
)
from crib.features.records.format.writer import write_record
from crib.features.records.replay import checked_moves
from crib.notation.cards import parse_marks
from crib.notation.dates import parse_moment
from crib.notation.plays import read_plays
from crib.storage.stored_game import now
from crib.table.narrator import SKUNKS
from crib.table.session import Session
from crib.text.words import counted, long_date


class FormCheck(NamedTuple):
    """What checking a form found. Fields are named as "date" or, in the first deal, as "0.hand"."""

    faults: dict[str, str]
    understood: dict[str, str]
    """How each field that has passed was read."""
    summary: str
    """What saving would add. It is empty if there is nothing to save."""


def check(session: Session, form: GameForm) -> FormCheck:
    """Check every field by itself, and then the game as far as its first fault."""
    understood, faults = _each_alone(form)
    try:
        record = form_record(session, form)
        moves, _ = checked_moves(record)
    except RecordError as error:
        name = _blamed(error, form_lines(session, form))
        if not faults or name not in ("result", "dealer"):
            faults.setdefault(name, _in_the_forms_words(error))
        return FormCheck(
            faults, {n: words for n, words in understood.items() if n not in faults}, ""
        )
    ends = [game for _, (game, events) in moves if any(isinstance(e, DealEnded) for e in events)]
    for at, game in enumerate(ends):
        if game.scores_known:
            understood[f"{at}.score"] = f"You {game.scores[0]}, they {game.scores[1]}."
    return FormCheck(faults, understood, "" if faults else _summary(session, record, moves))


def corrected_record(session: Session, form: GameForm) -> str:
    """Return the record that is to take a game's place."""
    record = checked_record(session, form)
    moves, record.headers.status = checked_moves(record)
    return write_record(record.headers, moves)


def checked_record(session: Session, form: GameForm) -> GameRecord:
    """Return a form's record, or raise its first fault."""
    faults, _, summary = check(session, form)
    if not summary:
        raise CribError(next(iter(faults.values()), "say who won, or give at least one deal"))
    return form_record(session, form)


def _each_alone(form: GameForm) -> tuple[dict[str, str], dict[str, str]]:
    """Check each field by itself. Return how each was read, and the faults."""
    understood, faults = {}, {}
    texts = {"date": form.date}
    figures = {"opening": form.opening, "result": form.result, "best_hands": form.best_hands}
    for at, deal in enumerate(form.noted_deals()):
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
        elif name == "opening" and len({bool(text.strip()) for text in typed}) > 1:
            faults[name] = "Give both scores."
    rules = rules_for(form.table)
    scores = [int(text) for text in form.result if text.strip() and "result" not in faults]
    if len(scores) == 1 and scores[0] < rules.target:
        faults["result"] = "Say who won, or give both scores."
    if rules.seats > 2 and form.noted_deals():
        faults["table"] = "The form takes deals only for a game between two people."
    names = [name for name in [form.opponent, *form.others][: rules.seats - 1] if name.strip()]
    if rules.seats > 2 and len({name.strip().casefold() for name in names}) < rules.seats - 1:
        faults["others"] = "Give each person a name of their own."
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


def _blamed(error: RecordError, fields: list[FormLine]) -> str:
    name = fields[error.line].name
    if "best hand" in error.cause:
        return "best_hands"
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


def _summary(session: Session, record: GameRecord, moves: Moves) -> str:
    """Return what the form amounts to, with its day, or nothing if it is still empty."""
    headers = record.headers
    when = f"on {long_date(headers.started.astimezone())}" if headers.started else "today"
    noted = f", with {counted(len(record.deals), 'deal')} to review" if record.deals else ""
    events = moves[-1][1][1] if moves else []
    if events and isinstance(won := events[-1], Won):
        return f"{_outcome(session, headers, won)}, {when}{noted}."
    if not record.deals:
        return ""
    if headers.status == ABANDONED:
        return f"An abandoned game, {when}{noted}."
    return f"Part of a game, neither won nor lost, {when}{noted}."


def _outcome(session: Session, headers: Headers, won: Won) -> str:
    own = headers.rules.side(headers.seat)
    who = "You" if headers.player == session.player else headers.player
    parts = [f"{who} {'won' if won.side == own else 'lost'}"]
    if won.scores:
        parts.append(" to ".join(map(str, won.scores[own:] + won.scores[:own])))
    if won.skunk:
        parts.append(f"a {SKUNKS[won.skunk]}")
    return ", ".join(parts)
