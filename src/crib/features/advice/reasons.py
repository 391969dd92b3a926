"""Why one toss or play beats another, in one sentence addressed to the seat that chooses.

Ideas of the game put themselves forward, each with its size, and one is named only if it accounts
for most of the gap. Near the end the gap is in chance, and elsewhere in points.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crib.core.cards import Card, ranks_of
from crib.engine.options import Option, PlayOption, TossOption
from crib.features.advice.appraisal import Appraisal
from crib.features.advice.figures import doing, figures_of
from crib.features.advice.grades import AtStake, Grade, at_stake, option_of
from crib.features.advice.ideas import MOST, Idea, Points, chief, fits
from crib.features.advice.lowball_ideas import lowball_ideas
from crib.features.advice.plain_sum import plain_sum
from crib.features.advice.play_ideas import level_now, passed_up, play_ideas
from crib.features.advice.race import Goal, Race, goal_of
from crib.features.advice.race_ideas import peg_out_at_once, race_ideas
from crib.features.advice.standing import to_play_for
from crib.features.advice.toss_ideas import TwoTosses, keep_pegging_cards, toss_ideas
from crib.features.advice.two_plays import OUR_CARDS, THEIR_CARDS, TwoPlays
from crib.features.advice.why_not import WhyNot
from crib.text.words import capital

CLOSE_POINTS, CLOSE_CHANCE = 0.1, 0.003
"""Moves that are nearer than both of these are called close."""
CLOSE_RACE = 0.001
"""In a race that is all but won, this much is worth playing for."""
FEW_POINTS, MOST_A_POINT = 0.25, 0.1
"""A gap of fewer points is the score's doing, if it is worth more chance than this a point."""


class Reason(NamedTuple):
    kind: str
    """The idea's name, or else "close", "sum" or "best"."""
    words: str
    """One sentence."""
    share: float
    """How much of the gap the idea accounts for, up to 1. It is 0 where none is named."""
    figures: str
    """The longer text, in whole sentences."""

    @property
    def in_full(self) -> str:
        return f"{self.words} {self.figures}".rstrip()


def reason_for(appraisal: Appraisal, best: Option, other: Option) -> Reason:
    """Say why `best` beats `other`."""
    moves, goal = _side_by_side(appraisal, best, other), goal_of(appraisal, best, other)
    figures = figures_of(moves, goal)
    found = _in_holes(appraisal, moves, goal) if goal else None
    close = _are_close(appraisal, best, other)
    by_points = _points_decide(best, other)
    if not found and not close:
        found = _in_points(moves) if by_points else _by_position(moves)
    if found:
        idea, gap = found
        return Reason(idea.kind, _sentence(idea), min(idea.size / gap, 1), figures)
    if close:
        words = f"It is close: there is next to nothing between {doing(best)} and {doing(other)}."
        return Reason("close", words, 0, figures)
    return Reason("sum", plain_sum(moves, by_points=by_points), 0, figures)


def reason_for_best(appraisal: Appraisal) -> Reason:
    """Say why the best move beats the one that tempts most."""
    best = appraisal.options[0]
    if tempting := _most_tempting(appraisal, best):
        return reason_for(appraisal, best, tempting)
    if len(appraisal.options) > 1:
        return Reason("close", "It makes no difference which you play.", 0, "")
    return Reason("best", "It is your only play.", 0, "")


def why_not(appraisal: Appraisal, cards: Sequence[Card]) -> Reason:
    """Say why the best move beats some cards, which must be one of the choices."""
    best, other = appraisal.options[0], option_of(appraisal.options, cards)
    if other is best:
        return Reason("best", f"{capital(doing(best))} is the best move here.", 0, "")
    return reason_for(appraisal, best, other)


def why_not_each(appraisal: Appraisal) -> list[WhyNot]:
    """Answer "why not this?" for every move but the best, in their order of merit."""
    best, *others = appraisal.options
    reasons = ((other.cards, reason_for(appraisal, best, other)) for other in others)
    return [WhyNot(cards, reason.words, reason.figures) for cards, reason in reasons]


def why_best(appraisal: Appraisal) -> str:
    return reason_for_best(appraisal).words


def why_graded(appraisal: Appraisal, grade: Grade) -> Reason:
    """Say why the best move beats the one made or, if that is the best, the most tempting."""
    other = _most_tempting(appraisal, grade.best) if grade.best is grade.chosen else grade.chosen
    return reason_for(appraisal, grade.best, other) if other else reason_for_best(appraisal)


def _most_tempting(appraisal: Appraisal, best: Option) -> Option | None:
    """Return the other move with the most points in sight. One as good as the best comes last."""
    in_sight = appraisal.in_sight
    others = [
        option
        for option in appraisal.options
        if ranks_of(option.cards) != ranks_of(best.cards) or not _are_close(appraisal, best, option)
    ]
    worse = [
        option
        for option in others
        if not _are_close(appraisal, best, option) or in_sight(option) >= in_sight(best) + 1
    ]
    return max(worse or others, key=in_sight, default=None)


def _side_by_side(appraisal: Appraisal, best: Option, other: Option) -> TwoTosses | TwoPlays:
    if isinstance(best, TossOption) and isinstance(other, TossOption):
        return TwoTosses(appraisal.view, best, other)
    assert isinstance(best, PlayOption) and isinstance(other, PlayOption)
    return TwoPlays(appraisal, best, other)


def _are_close(appraisal: Appraisal, best: Option, other: Option) -> bool:
    worth = (at_stake(appraisal.view.rules, appraisal.options) or AtStake.GAME).worth
    return worth(best) - worth(other) < CLOSE_CHANCE and best.points - other.points < CLOSE_POINTS


def _points_decide(best: Option, other: Option) -> bool:
    """Return whether the better move is better for its mean points, and not for the score."""
    gap, chance = best.points - other.points, (best.win or 0) - (other.win or 0)
    return gap >= FEW_POINTS or (gap >= CLOSE_POINTS and chance <= MOST_A_POINT * gap)


def _ideas(moves: TwoTosses | TwoPlays) -> Iterable[Idea]:
    if isinstance(moves, TwoTosses):
        return toss_ideas(moves)
    return lowball_ideas(moves) if moves.view.rules.lowball else play_ideas(moves)


def _chief_for(moves: TwoTosses | TwoPlays, side: Points, gain: float) -> Idea | None:
    """Return the idea that accounts for most of what is gained through one side's points."""
    about = (side, Points.BOTH) if isinstance(moves, TwoPlays) else (side,)
    return chief((idea for idea in _ideas(moves) if idea.about in about), gain, moves.view.rules)


def _in_points(moves: TwoTosses | TwoPlays) -> tuple[Idea, float] | None:
    """Return the idea that makes the better move worth more points, with the gap."""
    gap, rules = moves.best.points - moves.other.points, moves.view.rules
    ideas = list(_ideas(moves))
    if isinstance(moves, TwoTosses):
        # Where hand and crib offset each other, neither is the cause, however large it is.
        idea = chief([keep_pegging_cards(moves)], gap, rules) or chief(ideas, gap, rules)
    elif advice := passed_up(moves) or level_now(moves):
        # Only a danger, or what outweighs the points as well, explains leaving them.
        dangers = [idea for idea in ideas if idea.about is Points.THEIRS and not idea.is_remote]
        given_up = moves.other.now - moves.best.now
        idea = chief(dangers, gap, rules) or chief(ideas, gap + given_up, rules)
        idea = idea._replace(advice=advice) if idea else None
    else:
        idea = chief(ideas, gap, rules)
    return (idea, gap) if idea else None


def _by_position(moves: TwoTosses | TwoPlays) -> tuple[Idea, float] | None:
    """Return the idea for which the better move gives up points, with what one side gains.

    The advice on position is read from the move, so it cannot be against it.
    """
    gains = _gains_by_side(moves)
    side = max(gains, key=lambda each: gains[each])
    if gains[side] < CLOSE_POINTS or not (idea := _chief_for(moves, side, gains[side])):
        return None
    if idea.is_remote or not (motive := to_play_for(moves.view, side)):
        return None
    nets_less = isinstance(moves, TwoPlays) and moves.best.points < moves.other.points
    if nets_less and side is Points.OURS and idea.about is not side:
        return None  # Only a score of its own lets a card that nets less be "for points".
    if isinstance(moves, TwoPlays) and (advice := passed_up(moves)):
        motive = motive.replace(", so ", f", so {advice.lower()} and ")
    told = idea._replace(kind="position", advice=motive)
    return (told, gains[side]) if _fits(told) else None


def _in_holes(
    appraisal: Appraisal, moves: TwoTosses | TwoPlays, goal: Goal
) -> tuple[Idea, float] | None:
    """Return the idea that gets one side to its hole first, with the gap in chance."""
    best, other = moves.best, moves.other
    if goal.gap < CLOSE_RACE:
        return None
    if idea := peg_out_at_once(moves.view, goal, best, other):
        return idea, goal.gap
    ideas = race_ideas(Race(appraisal, best, other, goal), best, other)
    if not (idea := chief(ideas, goal.gap, moves.view.rules)):
        return None
    if isinstance(moves, TwoPlays):  # Say how the card does it, if one idea does and there is room.
        gain = _gains_by_side(moves)[idea.about]
        if idea.about is Points.THEIRS and 0 < gain < MOST * (best.points - other.points):
            return None  # The card is better for what it pegs, so "play safe" would mislead.
        how = _chief_for(moves, idea.about, gain) if gain >= CLOSE_POINTS / 2 else None
        if how and _fits(told := idea._replace(because=how.because)):
            return told, goal.gap
    return idea, goal.gap


def _gains_by_side(moves: TwoTosses | TwoPlays) -> dict[Points, float]:
    """Return what the better move gains through each side's points."""
    if isinstance(moves, TwoPlays):
        return {Points.OURS: moves.gain(*OUR_CARDS), Points.THEIRS: moves.gain(*THEIR_CARDS)}
    if moves.view.owns_crib:
        return {Points.OURS: moves.hand + moves.crib, Points.BOTH: moves.pegging}
    return {Points.OURS: moves.hand, Points.THEIRS: moves.crib, Points.BOTH: moves.pegging}


def _fits(idea: Idea) -> bool:
    return fits(f"{idea.advice}: {idea.because}")


def _sentence(idea: Idea) -> str:
    """Return the advice with its cause or, where both would be too much, the cause alone."""
    return f"{idea.advice}: {idea.because}." if _fits(idea) else f"{capital(idea.because)}."
