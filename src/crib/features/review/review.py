"""A game's finished deals, with each seat's choices judged on what that seat could see."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from crib.core.actions import Action, Call, Claim, Cut, Deal, Play, Skip, Toss
from crib.core.cards import Cards, without
from crib.core.events import DealEnded, Event
from crib.core.game import Game
from crib.core.rules import Rules
from crib.core.view import Phase, View
from crib.engine.evaluator import Evaluator
from crib.features.advice.appraisal import Appraisal
from crib.features.advice.grades import Grade
from crib.features.review.analysis import Costs
from crib.features.review.luck import Split, effect_on, even_start, starter_luck
from crib.notation.suits import spread_suits
from crib.storage.moves import Move
from crib.table.work import Work


class GradedChoice(NamedTuple):
    appraisal: Appraisal
    grade: Grade
    exact: bool = True
    """Whether the score, and every suit that the seat could see, were noted."""

    @property
    def view(self) -> View:
        return self.appraisal.view


@dataclass(frozen=True, slots=True)
class ReviewedMove:
    number: int
    """Counted from 0."""
    action: Action
    game: Game
    """After the action, and after any claim and call that it led to."""
    events: Sequence[Event]
    chance: float
    """The reviewed seat's chance of winning, as that seat could last judge it."""
    decision: GradedChoice | None
    """None unless this is a toss or play by a seat whose cards are all known."""


class ReviewedDeal(NamedTuple):
    deal: Deal
    moves: Sequence[ReviewedMove]
    split: Split


@dataclass(frozen=True, slots=True)
class Review:
    seat: int
    deals: Sequence[ReviewedDeal]
    split: Split
    """From an even start to 1 for a win, 0 for a loss, or the chance after the last deal."""
    end: Move
    """The last of the last deal or, if a result was noted for later, that."""
    has_gaps: bool

    @property
    def rules(self) -> Rules:
        return self.end.game.rules

    def decisions(self, seat: int) -> Iterator[tuple[int, GradedChoice]]:
        """Yield a seat's tosses and plays, each with the number of its move."""
        for deal in self.deals:
            for made in deal.moves:
                if made.decision and made.decision.view.seat == seat:
                    yield made.number, made.decision

    def costs(self, seat: int, phase: Phase) -> Costs:
        return costs_of((choice for _, choice in self.decisions(seat)), phase)


def costs_of(choices: Iterable[GradedChoice], phase: Phase) -> Costs:
    """Return what the tosses, or the plays, among some choices gave up."""
    grades = [choice.grade for choice in choices if choice.view.phase is phase]
    # Without the score there is no chance of winning to give up.
    costs = (Costs(1, g.cost, g.points) for g in grades if g.is_decision and g.win is not None)
    return sum(costs, Costs())


def review_game(
    evaluator: Evaluator, moves: Iterable[Move], seat: int, *, given: int = 0
) -> Work[Review]:
    """Review a game's deals from one seat.

    A deal that is not over is left out, so nothing here can give away a hidden card.

    The first `given` moves only set a position up, and are not graded.
    """
    deals: list[ReviewedDeal] = []
    made, split, start, end = list(moves), Split(), 0, None
    rules = made[0].game.rules
    side, even = rules.side(seat), even_start(rules)
    for number, move in enumerate(made):
        action, game, events, *_ = move
        if isinstance(action, Deal):
            start = number
        elif any(isinstance(event, DealEnded) for event in events):
            dealt = made[start].game
            if dealt.scores_known:  # Any deals that were left out moved the chance unseen.
                gap = _chances(evaluator, dealt, dealt.dealer)[side] - even - split.total
                split += Split(remainder=gap) if deals else Split(first_deal=gap)
            chance = even + split.total
            deals.append(
                _review_deal(evaluator, made[start : number + 1], start, seat, given, chance)
            )
            split, end = split + deals[-1].split, move
            yield
        elif isinstance(action, Skip) and game.winner is not None:
            result = 1.0 if game.winner == side else 0.0
            split, end = split + Split(remainder=result - even - split.total), move
    assert end is not None
    return Review(seat, deals, split, end, any(isinstance(move.action, Skip) for move in made[1:]))


def _review_deal(
    evaluator: Evaluator, made: Sequence[Move], start: int, seat: int, given: int, opening: float
) -> ReviewedDeal:
    """Review one deal. While the score is not known, the chance stays where it last was."""
    deal, dealt, events, *_ = made[0]
    assert isinstance(deal, Deal)
    rules, effects = dealt.rules, []
    side = rules.side(seat)
    if dealt.scores_known:
        openings = _chances(evaluator, dealt, dealt.dealer)
        opening = openings[side]
        effects = [effect_on(side, rules.side(each), openings) for each in range(rules.seats)]
    chance = opening
    moves = [ReviewedMove(start, deal, dealt, events, chance, None)]
    cards = starters = 0.0
    errors = [0.0] * rules.seats  # What each seat's errors did to this side's chance.
    for number, (last, (action, game, events, *_)) in enumerate(pairwise(made), start + 1):
        before = last.game
        if isinstance(action, (Claim, Call)):
            # Counting is told with the card or the hand that was counted, and is not graded.
            moves[-1] = replace(moves[-1], game=game, events=(*moves[-1].events, *events))
            continue
        decision = None
        if isinstance(action, Cut) and dealt.scores_known and not deal.unseen:
            starters = starter_luck(evaluator, before, action.starter, side)
        elif isinstance(action, (Toss, Play)) and number >= given:
            decision = judge(evaluator, before, action, deal)
        if decision and dealt.scores_known:
            mover, best = decision.view.seat, decision.grade.best.win or 0.0
            errors[mover] -= effects[mover] * (decision.grade.win or 0.0)
            if isinstance(action, Toss):
                # Every seat's surprise is measured alike, so the engine's own bias cancels.
                cards += effects[mover] * (best - openings[rules.side(mover)])
            if mover == seat:
                chance = decision.grade.chosen.win or 0.0
        moves.append(ReviewedMove(number, action, game, events, chance, decision))
    after = moves[-1].game
    closing = chance
    if after.scores_known:
        closing = _chances(evaluator, after, rules.left_of(dealt.dealer))[side]
    moves[-1] = replace(moves[-1], chance=closing)
    known = Split(
        cards=cards,
        starters=starters,
        own_errors=errors[seat],
        their_errors=sum(errors[each] for each in rules.rivals_of(seat)),
        partners_errors=sum(errors[each] for each in rules.partners_of(seat)),
    )
    return ReviewedDeal(deal, moves, replace(known, remainder=closing - opening - known.total))


def judge(evaluator: Evaluator, game: Game, action: Toss | Play, deal: Deal) -> GradedChoice | None:
    """Grade a move from the game as it stood, unless some card that its seat saw is not known."""
    view = game.view(action.seat)
    seen = {*view.dealt, view.starter, *[card for _, card in view.plays]}
    if not seen.isdisjoint(deal.unseen):
        return None
    cards = action.cards if isinstance(action, Toss) else (action.card,)
    exact = game.scores_known and seen.isdisjoint(deal.supposed)
    if isinstance(action, Toss) and not seen.isdisjoint(deal.supposed):
        view, cards = _without_made_up_suits(view, cards, deal)
    appraisal = Appraisal(evaluator, view, board=game.scores_known)
    return GradedChoice(appraisal, appraisal.grade(cards), exact)


def _without_made_up_suits(view: View, toss: Cards, deal: Deal) -> tuple[View, Cards]:
    """Return the view and the toss, with no flush but one that the kept hand's count shows."""
    fresh = spread_suits(view.dealt, without(view.dealt, toss), deal.supposed)
    hand = tuple(sorted(fresh.values()))
    return view._replace(dealt=hand, hand=hand), tuple([fresh[card] for card in toss])


def _chances(evaluator: Evaluator, game: Game, dealer: int) -> tuple[float, ...]:
    """Return each side's chance at a game's score, before that seat deals."""
    if game.winner is not None:
        return tuple(float(side == game.winner) for side in range(game.rules.sides))
    return evaluator.chances_before_deal(game.rules, game.scores, dealer)
