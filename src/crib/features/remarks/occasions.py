"""Which occasions a move brought about.

Only cards that are face up are read, never the person's hand or the computer's, so neither
a remark nor the lack of one can give a card away.
"""

from collections.abc import Iterator, Sequence

from crib.core.cards import FIVE
from crib.core.events import Dealt, Event, Pegged, Played, Showed, Won
from crib.core.scoring import PERFECT_HAND, Item, Kind
from crib.core.view import View

HUGE_HAND = 24
BIG_HAND = 16
GOOD_HAND = 12
BIG_CRIB = 12
SMALL_HAND = 2
LOWBALL_HIGH = 8
LEVEL = 2
SETTLED_DEAL = 3
LONG_RUN = 5
WIDE_GAP = 25
COMEBACK = 20
CLOSE_FINISH = 3
STREAK = 3
LOWBALL = "lowball-"
"""Begins the name of an occasion that comes only at that table."""


def occasions_of(
    view: View, events: Sequence[Event], earlier: Sequence[Event], streak: int = 0
) -> list[str]:
    """Return the occasions of a move, the most fitting first. `my-` names the computer's own."""
    story = [*earlier, *events]
    found: list[str] = []
    won = next((event for event in events if isinstance(event, Won)), None)
    # Remarks take points to be welcome and pegged in full.
    scored = [e for e in events if isinstance(e, (Pegged, Showed)) and not e.missed]
    if view.rules.lowball:
        return list(_finish(view, won, story, streak) if won else _lowball(view, scored))
    for event in scored:
        if isinstance(event, Showed) and _plays_a_part(view, event.seat):
            found += _show(view, event)
    if won:
        # Small talk is over, but a 29 is worth more than any result.
        perfect = [name for name in found if name.endswith("twenty-nine")]
        return [*perfect, *_finish(view, won, story, streak)]
    for event in scored:
        if isinstance(event, Pegged) and _plays_a_part(view, event.seat):
            for item in reversed(event.items):
                found += _peg(view, event.seat, item, story)
    return [*_standing(view, events), *found]


def _plays_a_part(view: View, seat: int) -> bool:
    """Return whether a remark can be about a seat. A partner is neither "you" nor "I"."""
    return seat == view.seat or view.rules.side(seat) != view.side


def _show(view: View, show: Showed) -> Iterator[str]:
    whose = "" if show.seat == view.seat else "my-"
    if show.points == PERFECT_HAND:
        yield f"{whose}twenty-nine"
    elif show.points >= HUGE_HAND:
        yield f"{whose}huge-hand"
    elif show.points >= (BIG_CRIB if show.crib else BIG_HAND):
        yield f"{whose}big-crib" if show.crib else f"{whose}big-hand"
    elif show.points == 0:
        yield f"{whose}empty-crib" if show.crib else f"{whose}zero-hand"
    else:
        kinds = {item.kind for item in show.items}
        if Kind.FLUSH in kinds:
            yield f"{whose}flush"
        if Kind.NOBS in kinds:
            yield f"{whose}nobs"
        if show.points >= GOOD_HAND:
            yield f"{whose}good-hand"
        elif show.points == SMALL_HAND and not show.crib:
            yield f"{whose}small-hand"


def _lowball(view: View, scored: Sequence[Event]) -> Iterator[str]:
    for show in scored:
        if isinstance(show, Showed) and not SMALL_HAND < show.points < LOWBALL_HIGH:
            whose = "" if show.seat == view.seat else "my-"
            yield f"{LOWBALL}{whose}{'low' if show.points <= SMALL_HAND else 'high'}"


def _peg(view: View, seat: int, item: Item, story: Sequence[Event]) -> Iterator[str]:
    whose = "" if seat == view.seat else "my-"
    plays = [event for event in story if isinstance(event, Played)]
    match item.kind:
        case Kind.HEELS:
            yield f"{whose}heels"
        case Kind.THIRTY_ONE:
            yield f"{whose}thirty-one"
        case Kind.FOUR_ALIKE:
            yield "four-alike"
        case Kind.RUN if item.points >= LONG_RUN:
            yield f"{whose}long-run"
        case Kind.RUN:
            yield f"{whose}run"
        case Kind.GO:
            yield f"{whose}go"
        case Kind.PAIR if _across(view, seat, plays[-2].seat):
            yield f"{whose}pair"
        case Kind.THREE_ALIKE:
            lead, pair, _ = plays[-3:]
            led = lead.count == lead.card.value
            if whose and led and (lead.seat, pair.seat) == (seat, view.seat):
                yield "paired-lead"
            yield f"{whose}three-alike"
        case Kind.FIFTEEN if _across(view, seat, (fed := plays[-2]).seat):
            if whose and fed.count == fed.card.rank == FIVE:
                yield "led-five"
            yield "fed-fifteen" if whose else "took-fifteen"


def _across(view: View, seat: int, other: int) -> bool:
    """Return whether one is the person, and the other an opponent."""
    return view.seat in (seat, other) and view.rules.side(seat) != view.rules.side(other)


def _standing(view: View, events: Sequence[Event]) -> Iterator[str]:
    hole = view.rules.target - 1
    for event in events:
        if isinstance(event, (Pegged, Showed)) and event.points:
            side = view.rules.side(event.seat)
            if view.scores[side] == hole:
                yield "stinkhole" if side == view.side else "my-stinkhole"
        elif isinstance(event, Dealt):
            if abs(lead := _lead(view, view.scores)) >= WIDE_GAP:
                yield "far-ahead" if lead > 0 else "far-behind"
            elif abs(lead) <= LEVEL and event.number >= SETTLED_DEAL:
                yield "level"


def _finish(view: View, won: Won, story: Sequence[Event], streak: int) -> Iterator[str]:
    winner = won.side == view.side
    whose = "" if winner else "my-"
    margin = abs(_lead(view, won.scores))
    skunk = view.rules.skunk(view.rules.target - margin)
    if skunk > 1:
        yield f"{whose}double-skunk"
    if skunk:
        yield f"{whose}skunk"
    if _worst_deficit(view, won.side, story) >= COMEBACK:
        yield f"{whose}comeback"
    if margin <= CLOSE_FINISH:
        yield "close-win" if winner else "close-loss"
    if abs(streak) >= STREAK:
        yield "winning-streak" if streak > 0 else "losing-streak"
    yield "win" if winner else "loss"


def _lead(view: View, scores: Sequence[int], side: int | None = None) -> int:
    side = view.side if side is None else side
    ahead = scores[side] - max(score for other, score in enumerate(scores) if other != side)
    return -ahead if view.rules.lowball else ahead


def _worst_deficit(view: View, side: int, story: Sequence[Event]) -> int:
    """Return the furthest that a side has been behind between deals.

    Within one, whoever counts first is always ahead for a moment.
    """
    scores, worst = [0] * view.rules.sides, 0
    for event in story:
        if isinstance(event, (Pegged, Showed)):
            scores[view.rules.side(event.seat)] += event.points
        elif isinstance(event, Dealt):
            worst = max(worst, -_lead(view, scores, side))
    return worst
