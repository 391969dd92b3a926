"""Working out what one ended game adds to a career."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from crib.core.actions import Action, Deal, Skip
from crib.core.cards import Card
from crib.core.events import Checked, Dealt, Event, Pegged, Showed, Skipped, Won
from crib.core.scoring import Kind, points_of
from crib.storage.chance import tally
from crib.storage.results import BestHand, Result, Summary
from crib.storage.stored_game import Status, StoredGame


def summarise_each(
    stored: StoredGame, events: Sequence[Event], actions: Sequence[Action] = ()
) -> dict[int, Summary]:
    """Return what an ended game adds to the career of each person in it, by seat.

    Give the `actions` of a game from a real table, which know its stand-ins and what was skipped.
    """
    deals = [action for action in actions if isinstance(action, Deal)]
    if Skipped in map(type, events):
        events = list(_with_known_counts(events, deals))
    shows = list(_real_shows(events, deals))
    ending = actions[-1] if actions and isinstance(actions[-1], Skip) else Skip(())
    first_dealer = ending.first_dealer
    if first_dealer is None:
        first_dealer = _dealer_of_the_first_deal(events, actions)
    noted = dict(enumerate(ending.best_hands))
    summaries = {}
    for seat in stored.people:
        game, side = replace(stored, seat=seat), stored.rules.side
        amounts = _points_by_role(game, events)
        amounts.update(_counting(seat, events))
        summaries[seat] = Summary(
            amounts=amounts,
            chance=tally(game, events),
            result=_result(game, events) if game.status is Status.FINISHED else None,
            best_hand=_best_hand(game, shows, noted.get(seat)),
            dealt_first=None if first_dealer is None else side(first_dealer) == side(seat),
            has_cards=Dealt in map(type, events),
        )
    return summaries


def _dealer_of_the_first_deal(events: Sequence[Event], actions: Sequence[Action]) -> int | None:
    """Return who dealt the game's first deal, unless its record begins at a later one."""
    opening = next((action for action in actions if isinstance(action, (Deal, Skip))), None)
    if isinstance(opening, Skip):
        return None
    return next((event.dealer for event in events if isinstance(event, Dealt)), None)


def _best_hand(stored: StoredGame, shows: Sequence[Showed], noted: int | None) -> BestHand | None:
    """Return a seat's best show, or the points that were `noted` if they are more."""
    if stored.ended is None:
        raise ValueError(f"game {stored.id} has not ended")
    own = [show for show in shows if show.seat == stored.seat]
    best = max(own, key=lambda show: show.worth, default=None)
    if best and best.worth >= (noted or 0):
        cards = tuple(sorted(best.cards))
        return BestHand(best.worth, cards, best.starter, best.crib, stored.ended)
    return None if noted is None else BestHand(noted, (), None, False, stored.ended)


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
    if not won.scores:
        return Result(won.side == side, None, None, won.skunk)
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
