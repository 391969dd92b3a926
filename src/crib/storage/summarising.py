"""Working out what one ended game adds to a career."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crib.core.actions import Deal
from crib.core.cards import Card
from crib.core.events import Checked, Dealt, Event, Pegged, Showed, Skipped, Won
from crib.core.scoring import Kind, points_of
from crib.storage.chance import tally
from crib.storage.results import BestHand, Result, Summary
from crib.storage.stored_game import Status, StoredGame


def summarise_each(
    stored: StoredGame, events: Sequence[Event], deals: Sequence[Deal] = ()
) -> dict[int, Summary]:
    """Return what an ended game adds to the career of each person in it, by seat.

    Give the `deals` of a game from a real table, which know its stand-ins.
    """
    if Skipped in map(type, events):
        events = list(_with_known_counts(events, deals))
    shows = list(_real_shows(events, deals))
    return {seat: _summary(replace(stored, seat=seat), events, shows) for seat in stored.people}


def _summary(stored: StoredGame, events: Sequence[Event], shows: Sequence[Showed]) -> Summary:
    if stored.ended is None:
        raise ValueError(f"game {stored.id} has not ended")
    amounts, hand = _points_by_role(stored, events), None
    amounts.update(_counting(stored.seat, events))
    result = _result(stored, events) if stored.status is Status.FINISHED else None
    own = [show for show in shows if show.seat == stored.seat]
    if best := max(own, key=lambda show: show.worth, default=None):
        cards = tuple(sorted(best.cards))
        hand = BestHand(best.worth, cards, best.starter, best.crib, stored.ended)
    return Summary(amounts, tally(stored, events), result, hand)


def _with_known_counts(events: Sequence[Event], deals: Sequence[Deal]) -> Iterator[Event]:
    """Yield the events, with a show for each skipped hand whose count is known.

    Where a deal was not noted to its end, a hand counts if its count or its cards were.
    """
    dealt, unseen = iter(deals), set[Card]()
    for event in events:
        yield event
        if isinstance(event, Dealt) and deals:
            unseen = {*next(dealt).unseen}
        elif isinstance(event, Skipped):
            for show, noted in zip(event.shows, event.counts, strict=True):
                if noted is not None:
                    yield replace(show, points=noted)
                elif not event.won and unseen.isdisjoint((*show.cards, show.starter)):
                    yield show


def _real_shows(events: Sequence[Event], deals: Sequence[Deal]) -> Iterator[Showed]:
    """Yield the hands and cribs in which every card is known, suit and all."""
    dealt, doubtful = iter(deals), set[Card]()
    for event in events:
        if isinstance(event, Dealt) and deals:
            deal = next(dealt)
            doubtful = {*deal.unseen, *deal.supposed}
        elif isinstance(event, Showed) and doubtful.isdisjoint((*event.cards, event.starter)):
            yield event


def _result(stored: StoredGame, events: Sequence[Event]) -> Result:
    won = next((event for event in reversed(events) if isinstance(event, Won)), None)
    if won is None:
        raise ValueError(f"game {stored.id} is finished, but nobody won it")
    side = stored.rules.side(stored.seat)
    score = won.scores[side]
    their_score = max(points for other, points in enumerate(won.scores) if other != side)
    three = won.scores[side:] + won.scores[:side] if len(won.scores) == 3 else ()
    skunk = stored.rules.skunk(min(score, their_score))
    return Result(won.side == side, score, their_score, skunk, three)


def _counting(seat: int, events: Sequence[Event]) -> Counter[str]:
    """Return the totals of how well a seat counted its points.

    Most cards peg nothing, so saying so would flatter the figure, and is left out.
    """
    amounts: Counter[str] = Counter()
    for event in events:
        if not isinstance(event, Checked) or event.seat != seat:
            continue
        if event.show or event.claimed or event.worth:
            amounts["counting_claims"] += 1
            amounts["counting_right"] += 1 if event.claimed == event.worth else 0
            amounts["counting_missed"] += max(event.worth - event.claimed, 0)
            amounts["counting_excess"] += max(event.claimed - event.worth, 0)
    return amounts


def _points_by_role(stored: StoredGame, events: Sequence[Event]) -> Counter[str]:
    """Return points and how often they were counted.

    What a win cut short is left out, not called 0.
    """
    rules, seat = stored.rules, stored.seat
    amounts: Counter[str] = Counter()
    role, pegged, playing = "", 0, False

    def count(part: str, points: int) -> None:
        amounts[f"{role}_{part}_points"] += points
        amounts[f"{role}_{part}_count"] += 1

    for event in events:
        if isinstance(event, Dealt):
            role = "dealer" if event.dealer == seat else "pone"
            pegged, playing = 0, True
        elif isinstance(event, Pegged) and event.seat == seat:
            if event.items[0].kind not in (Kind.MUGGINS, Kind.HEAD_START):
                pegged += points_of(event.items)
        elif isinstance(event, Skipped):
            noted = event.pegs[seat] if seat < len(event.pegs) else None
            known = pegged if event.played_out else noted
            if playing and known is not None:
                count("pegging", known)
            playing = False
        elif isinstance(event, Showed):
            if playing:
                count("pegging", pegged)
                playing = False
            if event.seat == seat:
                count("crib" if event.crib else "hand", event.worth)
            elif event.crib and rules.side(event.seat) != rules.side(seat):
                count("crib", event.worth)
    return amounts
