"""Who played each card. A record lists the cards alone, and may leave out hands and gos."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crib.core.cards import TEN, rank_value
from crib.core.scoring import MAX_COUNT
from crib.features.records.format.record import RecordError
from crib.notation.cards import UNSEEN, Mark
from crib.notation.plays import Laid


def likeness(written: Mark, held: Mark) -> int:
    """Return how surely two marks are one card, from 3 down to 0 for not at all."""
    if written == held:
        return 3
    if written.rank == held.rank and not (written.suit and held.suit):
        return 2
    return 1 if UNSEEN in (written, held) else 0


def pair_off(written: Sequence[Mark], held: Sequence[Mark]) -> list[int | None]:
    """Return each written card's place among those held. The surest pairs are made first."""
    places: list[int | None] = [None] * len(written)
    order = sorted(range(len(written)), key=lambda at: (not written[at].suit, not written[at].rank))
    for wanted in (3, 2, 1):
        for at in order:
            if places[at] is None:
                for place, mark in enumerate(held):
                    if place not in places and likeness(written[at], mark) == wanted:
                        places[at] = place
                        break
    return places


class _Reading(NamedTuple):
    """One way in which the play so far could have gone."""

    hands: tuple[tuple[Mark, ...], ...]
    floors: tuple[int, ...]
    """By seat, the value that a go has shown all its cards to exceed."""
    turn: int
    total: int = 0
    seats: tuple[int, ...] = ()
    unwritten_gos: int = 0


def seats_of_plays(
    kept: Sequence[Sequence[Mark]], leader: int, plays: Sequence[Laid], labels: Sequence[str]
) -> tuple[int, ...]:
    """Return the seat of each play. The core has the last word on whether it was legal."""
    readings = [_Reading(tuple(map(tuple, kept)), (0,) * len(kept), leader)]
    for at, laid in enumerate(plays):
        go = at > 0 and plays[at - 1].go
        turns = [turn for reading in readings for turn in _turns(reading, go)]
        if not turns:
            turn = next(_turns(readings[0], go=False), None)
            if turn is None:
                raise RecordError(laid.line, f"{laid.card} follows the last card of the play")
            raise no_go(plays[at - 1], labels[turn.turn], turn.total)
        readings = [after for turn in turns if (after := _play(turn, laid.card))]
        if not readings:
            raise RecordError(laid.line, _why_not(turns, laid.card, labels))
    if any(laid.go for laid in plays):
        fewest = min(reading.unwritten_gos for reading in readings)
        readings = [reading for reading in readings if reading.unwritten_gos == fewest]
    for laid, *seats in zip(plays, *(reading.seats for reading in readings), strict=True):
        if len(set(seats)) > 1:
            cause = f"it is not clear who played {laid.card}: write out the hands, or the gos"
            raise RecordError(laid.line, cause)
    return readings[0].seats


def no_go(laid: Laid, name: str, count: int) -> RecordError:
    return RecordError(laid.line, f"there is no go after {laid.card}: {name} can play at {count}")


def _turns(reading: _Reading, go: bool) -> Iterator[_Reading]:
    """Yield the reading with each seat that could be the next to play."""
    hands, floors, first, count, played, unwritten = reading
    around = [*range(first, len(hands)), *range(first)]
    room, passed = MAX_COUNT - count, False
    for seat in around:
        if hands[seat]:
            fits = any(0 < rank_value(mark.rank) <= room for mark in hands[seat])
            may_fit = fits or (UNSEEN in hands[seat] and room > floors[seat])
            if may_fit and (passed or not go):
                gos = unwritten + 1 if passed and not go else unwritten
                yield _Reading(hands, floors, seat, count, played, gos)
            if fits or room >= TEN:
                return
            floors = (*floors[:seat], max(floors[seat], room), *floors[seat + 1 :])
        passed = True
    for seat in around:
        if hands[seat]:
            gos = unwritten + 1 if room > 0 and not go else unwritten
            yield _Reading(hands, floors, seat, 0, played, gos)
            return


def _play(reading: _Reading, card: Mark) -> _Reading | None:
    hands, floors, seat, count, played, unwritten = reading
    hand, value = hands[seat], rank_value(card.rank)
    held = card if card in hand else max(hand, key=lambda mark: likeness(card, mark))
    if held != card and card.suit and any(card in other for other in hands):
        return None
    if not likeness(card, held) or not floors[seat] < value <= MAX_COUNT - count:
        return None
    rest = list(hand)
    rest.remove(held)
    if not card.suit:
        # It could have been any of its rank, so the others' suits no longer tell them apart.
        rest = [card if mark.rank == card.rank else mark for mark in rest]
    hands = (*hands[:seat], tuple(rest), *hands[seat + 1 :])
    turn = (seat + 1) % len(hands)
    return _Reading(hands, floors, turn, count + value, (*played, seat), unwritten)


def _why_not(turns: list[_Reading], card: Mark, labels: Sequence[str]) -> str:
    turn = turns[-1]
    name, count = labels[turn.turn], turn.total + rank_value(card.rank)
    if count > MAX_COUNT:
        return f"{card} takes the count to {count}, and {name} can still play at {turn.total}"
    if rank_value(card.rank) <= turn.floors[turn.turn]:
        return f"{card} falls to {name}, who could have played it instead of an earlier go"
    return f"{name} is to play at {turn.total}, and has no {card} to play"
