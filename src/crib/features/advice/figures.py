"""The figures behind a reason: what each move wins, and the sum of where the points lie."""

from collections.abc import Callable, Sequence
from functools import partial

from crib.core.view import View
from crib.engine.options import Option, TossOption, crib_stake, own_stake
from crib.features.advice.ideas import in_points, named
from crib.features.advice.race import Goal
from crib.features.advice.toss_ideas import TwoTosses, crib_name
from crib.features.advice.two_plays import By, TwoPlays
from crib.text.words import capital, listed

Part = tuple[float, Callable[[float], str]]
"""What the better move gains in one part of the deal, and how to say so."""


def figures_of(moves: TwoTosses | TwoPlays, goal: Goal | None) -> str:
    best, other = moves.best, moves.other
    sentences = []
    if best.win is not None and other.win is not None:
        sentences.append(_chances(best, other, "you win", best.win, other.win))
    if goal and goal.line:
        result = f"you escape the {goal.line}" if goal.line_is_mine else f"you {goal.line} them"
        sentences.append(_chances(best, other, result, *goal.chances))
    sentences.append(_the_sum(moves))
    return " ".join(sentences)


def doing(option: Option) -> str:
    return f"{'tossing' if isinstance(option, TossOption) else 'playing'} {named(option)}"


def _chances(best: Option, other: Option, result: str, ours: float, others: float) -> str:
    first, second = (f"{min(max(chance, 0), 1):.1%}" for chance in (ours, others))
    if first == second:
        return f"Either way, {result} {first} of the time."
    return f"After {doing(best)} {result} {first} of the time, and after {doing(other)}, {second}."


def _the_sum(moves: TwoTosses | TwoPlays) -> str:
    """Tell every part, rounded so that they add up to the difference as it is shown."""
    gap = moves.best.points - moves.other.points
    parts = _toss_parts(moves) if isinstance(moves, TwoTosses) else _play_parts(moves, gap)
    whole = round(10 * gap)
    tenths = _rounded_to_add_up([10 * gain for gain, _ in parts], whole)
    told = [(n, say(n / 10)) for n, (_, say) in zip(tenths, parts, strict=True)]
    told.sort(reverse=True)
    gained, lost = [words for n, words in told if n > 0], [words for n, words in told if n < 0]
    worth = f"{in_points(abs(whole) / 10)} {'better' if whole > 0 else 'worse'} than"
    claim = (
        f"{capital(doing(moves.best))} is {worth if whole else 'level with'} {named(moves.other)}"
    )
    detail = ", but ".join(listed(each) for each in (gained, lost) if each)
    return f"{claim} on average: {detail}." if detail else f"{claim} on average."


def _rounded_to_add_up(numbers: Sequence[float], whole: int) -> list[int]:
    rounded = [round(number) for number in numbers]
    while extra := sum(rounded) - whole:
        way = 1 if extra > 0 else -1
        furthest = max(range(len(numbers)), key=lambda at: way * (rounded[at] - numbers[at]))
        rounded[furthest] -= way
    return rounded


def _toss_parts(tosses: TwoTosses) -> list[Part]:
    view = tosses.view
    return [
        (tosses.hand, lambda gain: f"your hand counts {_more_or_less(gain * own_stake(view))}"),
        (tosses.crib, partial(_crib_gets, view)),
        (tosses.pegging, partial(_goes, "the pegging")),
    ]


def _play_parts(plays: TwoPlays, gap: float) -> list[Part]:
    stake = own_stake(plays.view)
    now, reply = stake * (plays.best.now - plays.other.now), plays.gain(By.THE_REPLY)
    return [
        (now, lambda gain: f"it pegs {_more_or_less(gain * stake)} at once"),
        (reply, partial(_goes, "the reply")),
        (gap - now - reply, partial(_goes, "the rest of the play")),
    ]


def _crib_gets(view: View, gain: float) -> str:
    stake = crib_stake(view)
    words = f"{crib_name(view)} gets {_more_or_less(gain / stake)}"
    return words if abs(stake) == 1 else f"{words} (which counts half, with two rivals)"


def _goes(what: str, gain: float) -> str:
    return f"{what} goes {abs(gain):.1f} {'better' if gain > 0 else 'worse'} for you"


def _more_or_less(points: float) -> str:
    return f"{abs(points):.1f} {'more' if points > 0 else 'less'}"
