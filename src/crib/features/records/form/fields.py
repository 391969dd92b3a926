"""The fields of the form that adds or corrects a game, and the record that they make."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from crib.core.errors import CribError
from crib.core.rules import TABLES, rules_for
from crib.features.records.exporting import headers_of
from crib.features.records.format.lines import Entry
from crib.features.records.format.reader import game_of
from crib.features.records.format.record import (
    ABANDONED,
    FINISHED,
    PARTIAL,
    GameRecord,
    Headers,
    RecordError,
)
from crib.features.records.replay import checked_moves
from crib.storage.stored_game import now
from crib.table.session import Session

MOST_DEALS = 60
FORM_TABLES = {"standard": "To 121", "short": "To 61", "three": "Three", "partners": "Partners"}
"""The tables that the form offers, with its words for each."""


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

    def is_blank(self) -> bool:
        typed = (self.hand, self.toss, self.starter, self.play, *self.counts, *self.score)
        return not "".join(typed).strip()


@dataclass(frozen=True)
class GameForm:
    """A whole form. Each list of people or scores begins with the player, and goes to the left."""

    id: str = ""
    """The same for every try at saving one game, so that a second tap adds nothing."""
    game: int = 0
    """The number of the game that is being corrected, if one is."""
    player: str = ""
    """Blank for whoever is asking."""
    opponent: str = ""
    others: list[str] = field(default_factory=list)
    """The third and the fourth person, at a table that has them."""
    date: str = ""
    """Blank for today."""
    table: str = "standard"
    dealer: str = ""
    """Of the first of the deals: "me" or "them"."""
    opening: list[str] = field(default_factory=list)
    deals: list[DealForm] = field(default_factory=list)
    result: list[str] = field(default_factory=list)
    """With only the winner's score, the game is a bare win or loss."""
    skunk: bool = False
    """Whether such a game was a skunk."""
    first_deal: int | None = None
    """Who had the first crib: 0 for the player, 1 for the opponent, and so on."""
    best_hands: list[str] = field(default_factory=list)
    abandoned: bool = False
    anyway: bool = False
    """Whether to add it even if an opponent has told of the same result on that day."""
    same_game: bool = False
    """Whether to give its deals to that game instead."""

    def noted_deals(self) -> list[DealForm]:
        """Return the deals, without those at the end that are still blank."""
        if len(self.deals) > MOST_DEALS:
            raise CribError(f"a game can have {MOST_DEALS} deals at most")
        filled = [at for at, deal in enumerate(self.deals, 1) if not deal.is_blank()]
        return self.deals[: max(filled, default=0)]


class FormLine(NamedTuple):
    """A line of the record, with the name of the field that it came from."""

    name: str
    key: str
    value: str


def told_by_its_player(session: Session, number: int) -> Headers:
    """Return the headers of a game that is being corrected, from its first player's side."""
    game = session.game(number)
    return headers_of(game.for_person(game.seats[min(game.players)].person))


def form_lines(session: Session, form: GameForm) -> list[FormLine]:
    """Return the lines of a form's record. A `RecordError` counts them from 0."""
    seats = rules_for(form.table).seats
    old = told_by_its_player(session, form.game) if form.game else None
    if old and old.rules.seats != seats:
        old = None
    lines = [FormLine("table", "table", form.table), *_seat_lines(session, form, old)]
    for name, value in ("id", form.id), ("date", form.date.strip()):
        if value:
            lines.append(FormLine(name, name, value))
    if form.first_deal is not None:
        seat = ((old.seat if old else 0) + form.first_deal) % seats
        lines.append(FormLine("first_deal", "first deal", f"seat {seat + 1}"))
    lines += _figures("best_hands", "best hand", form.best_hands[:seats])
    lines += _deal_lines(form)
    lines += _figures("result", "result", form.result, ", skunk" if form.skunk else "")
    return lines


def form_record(session: Session, form: GameForm) -> GameRecord:
    lines = enumerate(form_lines(session, form))
    entries = [Entry(at, key, " ".join(value.split())) for at, (_, key, value) in lines]
    record = game_of(entries, session.player)
    headers = record.headers
    if form.game:
        _keep_the_rest(headers, told_by_its_player(session, form.game))
    elif headers.started and headers.started.astimezone().date() == now().astimezone().date():
        # Tonight's games keep the order in which they are entered, among those on the screen.
        headers.started = None
    if form.abandoned and record.deals:
        headers.status = ABANDONED
    elif not (record.result or _is_won(record)):
        headers.status = PARTIAL
    return record


def _keep_the_rest(headers: Headers, old: Headers) -> None:
    """Give a corrected game whatever the form has no field for."""
    headers.uid, headers.match, headers.assisted = old.uid, old.match, old.assisted
    headers.people = {
        seat: uid
        for seat, uid in old.people.items()
        if headers.sitters[seat : seat + 1] == [old.sitters[seat]]
    }
    assert old.started is not None
    day = headers.started or now()
    if day.astimezone().date() == old.started.astimezone().date():
        headers.started, headers.ended = old.started, old.ended
    else:
        headers.started = day


def _is_won(record: GameRecord) -> bool:
    try:
        return checked_moves(record)[1] == FINISHED
    except RecordError:
        return False


def _seat_lines(session: Session, form: GameForm, old: Headers | None) -> Iterator[FormLine]:
    """Yield a line for each seat. In a corrected game, everyone stays where they sat."""
    seats = TABLES[form.table].seats
    names = [form.player.strip() or session.player, form.opponent, *form.others, "", ""]
    yield FormLine("opponent", "crib record", "2")
    for seat in range(seats):
        at = (seat - old.seat) % seats if old else seat
        name = names[at].strip() or Headers("").opponent
        key = "opponent" if at else "player"
        if old and old.sitters[seat][1] == name:
            key = old.sitters[seat][0]
        yield FormLine(("player", "opponent", "others", "others")[at], key, json.dumps(name))


def _deal_lines(form: GameForm) -> Iterator[FormLine]:
    if deals := form.noted_deals():
        yield from _figures("opening", "score", form.opening)
    for at, deal in enumerate(deals):
        if at == 0:
            yield FormLine("dealer", "deal", form.dealer)
        else:
            yield FormLine(f"{at}.hand", "deal", "")
        if deal.hand.strip() or deal.toss.strip():
            yield FormLine(f"{at}.hand", "", f"me: {deal.hand} toss {deal.toss}")
        for key, cards in ("starter", deal.starter), ("play", deal.play):
            if cards.strip():
                yield FormLine(f"{at}.{key}", key, cards)
        if "".join(deal.counts).strip():
            counts = zip(("me", "them", "crib"), deal.counts, strict=False)
            named = ", ".join(f"{whose} {count.strip() or '?'}" for whose, count in counts)
            yield FormLine(f"{at}.counts", "show", named)
        yield from _figures(f"{at}.score", "score", deal.score)


def _figures(name: str, key: str, typed: list[str], ending: str = "") -> Iterator[FormLine]:
    if "".join(typed).strip():
        yield FormLine(name, key, ", ".join(each.strip() or "?" for each in typed) + ending)
