"""A game's finished deals, with each seat's choices judged on what that seat could see."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

from crib.coach.grades import Grade, grade
from crib.coach.luck import EVEN, Split, starter_luck
from crib.core.actions import Action, Call, Claim, Cut, Deal, Play, Toss
from crib.core.cards import Cards
from crib.core.events import DealEnded, Event
from crib.core.game import Game
from crib.core.view import Phase, View
from crib.engine.options import Option
from crib.storage.analysis import Costs

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

Made = tuple[Action, Game, list[Event]]
"""An action, the game after it and its events."""


@dataclass(frozen=True, slots=True)
class Choice:
    view: View
    options: Sequence[Option]
    grade: Grade


@dataclass(frozen=True, slots=True)
class Moment:
    move: int
    """Counted from 0."""
    action: Action
    game: Game
    """After the action, and after any claim and call that it led to."""
    events: Sequence[Event]
    chance: float
    """The reviewed seat's chance of winning, as that seat could last judge it."""
    choice: Choice | None
    """None unless this is a toss or play by a seat whose cards are all known."""


@dataclass(frozen=True, slots=True)
class ReviewedDeal:
    deal: Deal
    moments: Sequence[Moment]
    split: Split


@dataclass(frozen=True, slots=True)
class Review:
    seat: int
    deals: Sequence[ReviewedDeal]
    split: Split
    """From an even start to 1 for a win, 0 for a loss, or the chance after the last deal."""

    def choices(self, seat: int) -> Iterator[tuple[int, Choice]]:
        """A seat's tosses and plays, each with the number of its move."""
        for deal in self.deals:
            for moment in deal.moments:
                if moment.choice and moment.choice.view.seat == seat:
                    yield moment.move, moment.choice

    def costs(self, seat: int, phase: Phase) -> Costs:
        grades = [c.grade for _, c in self.choices(seat) if c.view.phase is phase]
        return sum((Costs(1, g.win or 0.0, g.points) for g in grades if g.is_decision), Costs())


def review_game(engine: Engine, moves: Iterable[Made], seat: int) -> Review:
    """A deal that is not over is left out, so nothing here can give away a hidden card."""
    deals, split, start = [], Split(), 0
    made = list(moves)
    for number, (action, game, events) in enumerate(made):
        if isinstance(action, Deal):
            start = number
            if game.deal_number == 1:
                split = Split(first_deal=_chance(engine, game, seat, game.dealer) - EVEN)
        elif any(isinstance(event, DealEnded) for event in events):
            deals.append(_review_deal(engine, made[start : number + 1], start, seat))
            split += deals[-1].split
    return Review(seat, deals, split)


def _review_deal(engine: Engine, made: Sequence[Made], start: int, seat: int) -> ReviewedDeal:
    deal, dealt, events = made[0]
    assert isinstance(deal, Deal)
    opening = chance = _chance(engine, dealt, seat, dealt.dealer)
    moments = [Moment(start, deal, dealt, events, chance, None)]
    cards = starters = 0.0
    errors = [0.0, 0.0]
    for number, ((_, before, _), (action, game, events)) in enumerate(pairwise(made), start + 1):
        if isinstance(action, (Claim, Call)):
            # Counting is told with the card or the hand that was counted, and is not graded.
            moments[-1] = replace(moments[-1], game=game, events=(*moments[-1].events, *events))
            continue
        choice = None
        if isinstance(action, Cut) and not deal.unseen:
            luck = starter_luck(engine, before, action.starter)
            starters = luck if game.dealer == seat else -luck
        elif isinstance(action, (Toss, Play)):
            choice = _judge(engine, before.view(action.seat), action, deal.unseen)
        if choice:
            mover, best = choice.view.seat, choice.grade.best.win or 0.0
            errors[mover] += choice.grade.win or 0.0
            if isinstance(action, Toss):
                # Both seats' surprises are measured alike, so the engine's own bias cancels.
                surprise = best - (opening if mover == seat else 1 - opening)
                cards += surprise if mover == seat else -surprise
            if mover == seat:
                chance = choice.grade.chosen.win or 0.0
        moments.append(Moment(number, action, game, events, chance, choice))
    closing = _chance(engine, moments[-1].game, seat, 1 - dealt.dealer)
    moments[-1] = replace(moments[-1], chance=closing)
    known = Split(0.0, cards, starters, -errors[seat], errors[1 - seat])
    return ReviewedDeal(deal, moments, replace(known, remainder=closing - opening - known.total))


def _judge(engine: Engine, view: View, action: Toss | Play, unseen: Cards) -> Choice | None:
    if any(card in unseen for card in (*view.dealt, view.starter, *[c for _, c in view.plays])):
        return None
    options = engine.options(view)
    cards = action.cards if isinstance(action, Toss) else (action.card,)
    return Choice(view, options, grade(options, cards))


def _chance(engine: Engine, game: Game, seat: int, dealer: int) -> float:
    mine, theirs = game.scores[seat], game.scores[1 - seat]
    return engine.chance_before_deal(game.rules, mine, theirs, dealer=dealer == seat)
