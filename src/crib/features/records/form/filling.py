"""The form, filled in with a stored game."""

from collections.abc import Iterable
from dataclasses import replace

from crib.core.errors import CribError
from crib.core.rules import Counting
from crib.features.records.deals import stated_scores
from crib.features.records.exporting import moves_of
from crib.features.records.form.fields import (
    FORM_TABLES,
    DealForm,
    GameForm,
    form_record,
    told_by_its_player,
)
from crib.features.records.format.reader import read_records
from crib.features.records.format.record import (
    ABANDONED,
    CRIB,
    DealRecord,
    Figures,
    GameRecord,
    Headers,
)
from crib.features.records.format.writer import write_record
from crib.features.records.replay import checked_moves
from crib.notation.cards import UNSEEN, Mark
from crib.notation.files import lines_of
from crib.table.session import Session


def filled_form(session: Session, number: int) -> GameForm | None:
    """Return the form for a game, or None if saving that form would lose some of the game."""
    headers = told_by_its_player(session, number)
    if headers.table not in FORM_TABLES or headers.counting != Counting.AUTO:
        return None
    if headers.seed is not None or headers.replay:
        return None
    written = write_record(headers, moves_of(session.db, session.game(number)))
    (record,) = read_records(lines_of(written, "the record"), headers.player)
    form = _form(record, number)
    try:
        moves, _ = checked_moves(form_record(session, form))
    except CribError:
        return None
    return form if write_record(headers, moves) == written else None


def _form(record: GameRecord, number: int) -> GameForm:
    headers = record.headers
    assert headers.started is not None
    seats = headers.rules.round_from(headers.seat)
    player, opponent, *others = (headers.sitters[seat][1] for seat in seats)
    form = GameForm(
        game=number,
        player=player,
        opponent=opponent,
        others=others,
        date=headers.started.astimezone().date().isoformat(),
        table=headers.table,
        opening=["", ""],
        deals=[_deal(deal, headers) for deal in record.deals],
        result=_scores(record.result, headers),
        skunk=bool(record.skunk),
        first_deal=None if record.first_dealer is None else seats.index(record.first_dealer),
        best_hands=[_figure(record.best_hands.get(seat)) for seat in seats],
        abandoned=headers.status == ABANDONED,
    )
    if not record.deals:
        return form
    first = record.deals[0]
    dealer = "me" if first.dealer == headers.seat else "them"
    return replace(form, dealer=dealer, opening=_scores(first.opening, headers))


def _deal(deal: DealRecord, headers: Headers) -> DealForm:
    hand = deal.hands[headers.seat]
    counts = dict(deal.show.figures) if deal.show else {}
    counted = (headers.seat, headers.rules.left_of(headers.seat), CRIB)
    return DealForm(
        hand=_cards([*hand.cards, *hand.toss]),
        toss=_cards(hand.toss),
        starter=_cards([deal.starter.card] if deal.starter else []),
        play=_cards(laid.card for laid in deal.plays),
        counts=[_figure(counts.get(whose)) for whose in counted],
        score=_scores(deal.score, headers),
    )


def _cards(marks: Iterable[Mark]) -> str:
    """Return cards as they would be typed, which is nothing if none of them was seen."""
    listed = list(marks)
    return "" if set(listed) <= {UNSEEN} else " ".join(map(str, listed))


def _scores(written: Figures | None, headers: Headers) -> list[str]:
    """Return a box for each side's score, the player's first."""
    rules = headers.rules
    if written is None:
        return [""] * rules.sides
    scores, own = stated_scores(written, headers), rules.side(headers.seat)
    return [_figure(score) for score in scores[own:] + scores[:own]]


def _figure(points: int | None) -> str:
    return "" if points is None else str(points)
