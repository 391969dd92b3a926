"""The reason where no one idea makes most of the gap."""

from collections.abc import Iterator
from typing import NamedTuple

from crib.engine.options import crib_stake
from crib.features.advice.figures import doing
from crib.features.advice.ideas import fits, in_points, named
from crib.features.advice.play_ideas import passed_up
from crib.features.advice.standing import as_it_stands
from crib.features.advice.toss_ideas import TwoTosses, crib_name, gift_in
from crib.features.advice.two_plays import OUR_CARDS, THEIR_CARDS, TwoPlays
from crib.text.words import capital

WORTH_TELLING = 0.05
"""In points."""


class Merit(NamedTuple):
    weight: float
    """What the better toss gains by it, in points."""
    words: str
    """What the toss does, to follow "it"."""


def plain_sum(moves: TwoTosses | TwoPlays, *, by_points: bool) -> str:
    """Say that a move is better, on points or at this score, and where its gain lies."""
    best, other = moves.best, moves.other
    advice = passed_up(moves) if isinstance(moves, TwoPlays) else None
    claim = f"{advice.lower()} and play {named(best)}" if advice else None
    if by_points:
        gap = in_points(best.points - other.points)
        claim = capital(claim or f"{doing(best)} beats {named(other)} by {gap}")
    else:
        claim = f"{as_it_stands(moves.view)}, {claim or f'{doing(best)} beats {named(other)}'}"
    if isinstance(moves, TwoPlays):
        told = f"{claim}: small things add up to {_who_gains(moves)}."
        return told if fits(told) else f"{claim}: small things add up."
    merits = [m for m in _of_a_toss(moves) if m.weight > 0 and fits(f"{claim}: it {m.words}")]
    if not merits:
        return f"{claim}, though it gains no points on average."
    first, *others = sorted(merits, reverse=True)
    for second in others:
        both = f"{claim}: it {first.words}, and {second.words}."
        if second.weight >= first.weight / 4 and fits(both):
            return both
    return f"{claim}: it {first.words}."


def _who_gains(plays: TwoPlays) -> str:
    rules = plays.view.rules
    ours, theirs = plays.gain(*OUR_CARDS), plays.gain(*THEIR_CARDS)
    least = max(WORTH_TELLING, ours / 3, theirs / 3)
    you = "your side" if rules.seats > rules.sides else "you"
    them = "your rivals" if rules.sides > 2 else "them"
    for_us, for_them = ("fewer", "more") if rules.lowball else ("more", "fewer")
    if ours >= least and theirs >= least:
        return f"{for_us} points for {you} and {for_them} for {them}"
    if ours >= least and plays.best.points > plays.other.points:
        return f"{for_us} points for {you}"
    return f"{for_them} points for {them}" if theirs >= least else "a better chance"


def _of_a_toss(tosses: TwoTosses) -> Iterator[Merit]:
    view, best, other = tosses
    crib = crib_name(view)
    if crib_stake(view) > 0:
        yield Merit(tosses.crib, f"gives {crib} {gift_in(best.toss, other.toss) or 'more'}")
    elif gift := gift_in(other.toss, best.toss):
        yield Merit(tosses.crib, f"keeps {gift} out of {crib}")
    else:
        yield Merit(tosses.crib, f"gives {crib} less")
    yield Merit(tosses.hand, f"keeps a {'poorer' if view.rules.lowball else 'better'} hand")
    yield Merit(tosses.pegging, "keeps better cards for pegging")
