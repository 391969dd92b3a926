"""What the reasons for a toss and for a play have in common."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from crib.core.view import View
from crib.engine.courses import Course
from crib.engine.options import DOUBLE_SKUNK, SKUNK, Option
from crib.engine.question import needs
from crib.features.advice.grades import AtStake
from crib.text.words import in_order

EQUAL_POINTS = 0.1
"""A gain smaller than this is not worth a name."""
ENOUGH = 0.6
"""Once causes cover this share of a difference, no more are given."""
MOST_CAUSES = 2
LOOKING_AHEAD = "a sound player looks ahead in the play, and a plain one does not"
"""All that the two differ in at a sampled table, where both keep alike, whatever the score."""


class Cause(NamedTuple):
    size: float
    """How much of the difference it makes."""
    words: str


class Reason(NamedTuple):
    kind: str
    words: str
    """One sentence."""
    share: float
    """How much of the gap the idea accounts for."""
    figures: str
    """The longer text, in whole sentences."""


def chief(causes: Iterable[Cause], difference: float, least: float) -> tuple[list[str], float]:
    """Return the words of the largest causes, and how much they cover.

    Any beside the first must matter.
    """
    words, covered = list[str](), 0.0
    for cause in sorted(causes, reverse=True)[:MOST_CAUSES]:
        if cause.size >= max(least, covered / 4) and (not words or covered < ENOUGH * difference):
            words.append(cause.words)
            covered += cause.size
    return words, min(covered / difference, 1) if difference > 0 else 0


def is_a_race_for_two(view: View) -> bool:
    """Return whether two players each want to be out first, as causes sized in chance suppose."""
    return view.rules.seats == 2 and not view.rules.lowball


def named(option: Option) -> str:
    return in_order(option.cards)


def percent(chance: float) -> str:
    """Return a chance as a whole percentage. Only a certainty is 0% or 100%."""
    if 1e-5 < chance < 1 - 1e-5:
        chance = min(max(chance, 0.01), 0.99)
    return f"{chance:z.0%}"


def against(ours: float, theirs: float) -> str:
    if abs(ours - theirs) < 0.02:
        return f"{ours:z.1%} of the time, against {theirs:z.1%}"
    return f"{percent(ours)} of the time, against {percent(theirs)}"


def chance_that(course: Course, test: Callable[[int, int], float]) -> float:
    """Return the mean of `test` over the ways that the play can go. It takes my pegs and theirs."""
    return sum(chance * test(*pegs) for pegs, chance in course.totals.items()) / sum(
        course.totals.values()
    )


def pegging_out(view: View, ours: Course, theirs: Course) -> list[Cause]:
    """Return two causes: that I peg out more often after the better choice, and they less."""
    my_need, their_need = needs(view)

    def share_of_mine(my_pegs: int, their_pegs: int) -> float:
        return _share(my_pegs >= my_need, their_pegs >= their_need)

    def share_of_theirs(my_pegs: int, their_pegs: int) -> float:
        return _share(their_pegs >= their_need, my_pegs >= my_need)

    won = [chance_that(course, share_of_mine) for course in (ours, theirs)]
    lost = [chance_that(course, share_of_theirs) for course in (ours, theirs)]
    holes = f"the {my_need} that you need" if my_need > 1 else "the one hole"
    i_peg_out = Cause(won[0] - won[1], f"you peg {holes} {against(*won)}")
    they_peg_out = Cause(lost[1] - lost[0], f"they peg out {against(*lost)}")
    if min(won[0] + lost[0], won[1] + lost[1]) <= 0.98:
        return [i_peg_out, they_peg_out]
    # Where one or the other must, it is told as the dealer's doing.
    if view.owns_crib:
        return [i_peg_out, Cause(0, "")]
    return [Cause(0, ""), they_peg_out]


def _share(is_out: bool, other_is_out: bool) -> float:
    """Return a seat's share of the win. The table of pegging does not say who was out first."""
    if not is_out:
        return 0.0
    return 0.5 if other_is_out else 1.0


class SkunkLine(NamedTuple):
    """The skunk line that a choice is about."""

    mine: bool
    """Whether it is this seat that must get over it."""
    holes: int
    to_win: int
    """What the other seat needs."""
    name: str
    chances: tuple[float, float]
    """Of the skunk, after the better choice and after the other."""

    @property
    def words(self) -> str:
        one, other = ("You", "they") if self.mine else ("They", "you")
        line = f"{one} need {self.holes} to get over the {self.name} line"
        return f"{line}, and {other} need {self.to_win} to win."

    @property
    def result(self) -> str:
        verb = "double skunk" if self.name != "skunk" else "skunk"
        outcome = f"they {verb} you" if self.mine else f"you {verb} them"
        return f"{outcome} {against(*self.chances)}"


def skunk_line(view: View, stake: AtStake, best: Option, other: Option) -> SkunkLine | None:
    """Return the skunk line, if skunks are most of the difference between two choices."""
    my_need, their_need = needs(view)
    if stake is AtStake.DOUBLE:
        name, line = "double skunk", DOUBLE_SKUNK
        taken, given = (-best.doubles, -other.doubles), (best.doubles, other.doubles)
        mine = my_need > their_need
    else:
        name, line = "skunk", SKUNK
        taken, given = (best.skunked, other.skunked), (best.skunk, other.skunk)
        mine = taken[1] - taken[0] > given[0] - given[1]
    if mine:
        gain = taken[1] - taken[0]
        found = SkunkLine(mine, my_need - line + 1, their_need, name, taken)
    else:
        gain = given[0] - given[1]
        found = SkunkLine(mine, their_need - line + 1, my_need, name, given)
    if gain < 0.005 or found.holes < 1:
        return None
    wins = (best.win or 0) - (other.win or 0)
    if best.value - other.value < 2 * wins and stake in (AtStake.GAME, AtStake.GAME_POINTS):
        return None
    return found
