"""How good a toss or play was, beside the others that its player could have made."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from crib.core.cards import Card, ranks_of
from crib.core.errors import IllegalActionError
from crib.core.rules import Rules, Stakes
from crib.engine.options import SKUNK_IN_GAME_POINTS, WIN_A_POINT, Option, PlayOption
from crib.notation.cards import show_cards

SAME = 1e-6
DECIDED_WITHIN = 0.02
"""A game is as good as over when the best move leaves a chance this near to 0 or 1."""


class Verdict(StrEnum):
    FORCED = "forced"
    """There was only one rank to play."""
    DECIDED = "decided"
    """Neither the game nor a skunk hung on the choice."""
    BEST = "best"
    GOOD = "good"
    """Too near the best to fault."""
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


COSTS = {Verdict.BLUNDER: 0.05, Verdict.MISTAKE: 0.02, Verdict.SLIP: 0.01}
"""The least cost that earns each verdict."""


class AtStake(StrEnum):
    """What a choice is graded on."""

    POINTS = "points"
    """The score was left out."""
    GAME = "the game"
    GAME_POINTS = "game points"
    SKUNK = "the skunk"
    """The game is as good as decided."""
    DOUBLE = "the double skunk"

    def worth(self, option: Option) -> float:
        """Return an option's worth in chance of winning, or what is as good.

        Any skunk counts as it would in game points.
        """
        if option.win is None:
            return option.points * WIN_A_POINT
        skunks = {AtStake.GAME: 0, AtStake.DOUBLE: option.doubles}
        return option.win + SKUNK_IN_GAME_POINTS * skunks.get(self, option.skunk - option.skunked)

    def amount(self, cost: float) -> str:
        """Return a cost in words, in the unit of what is at stake."""
        if self is AtStake.POINTS:
            return f"{cost / WIN_A_POINT:.1f} points"
        if self is AtStake.GAME:
            return f"{cost:.1%} of win chance"
        if self is AtStake.GAME_POINTS:
            return f"{cost / SKUNK_IN_GAME_POINTS:.2f} of a game point"
        return f"{min(cost / SKUNK_IN_GAME_POINTS, 1):.0%} on the chance of {self}"


@dataclass(frozen=True, slots=True)
class Grade:
    best: Option
    chosen: Option
    verdict: Verdict
    at_stake: AtStake
    cost: float
    """What it gave up of `AtStake.worth`."""
    win: float | None
    """The win chance given up. None where the score was left out."""

    @property
    def points(self) -> float:
        """The mean points given up. Below zero where the best move spends points to win."""
        return self.best.points - self.chosen.points

    @property
    def is_decision(self) -> bool:
        """Whether it counts towards an error rate."""
        return self.verdict not in (Verdict.FORCED, Verdict.DECIDED)

    @property
    def is_mistake(self) -> bool:
        return self.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)

    @property
    def is_error(self) -> bool:
        """Whether it is a slip or worse."""
        return self.is_mistake or self.verdict is Verdict.SLIP


def grade(rules: Rules, options: Sequence[Option], cards: Sequence[Card]) -> Grade:
    """Grade some cards, in any order. The options come best first."""
    best, chosen, stake = options[0], option_of(options, cards), at_stake(rules, options)
    worth = (stake or AtStake.GAME).worth
    loss = max(worth(best) - worth(chosen), 0.0)
    win = None if best.win is None else max(best.win - (chosen.win or 0), 0.0)
    if isinstance(best, PlayOption) and len({option.cards[0].rank for option in options}) == 1:
        verdict = Verdict.FORCED
    elif stake is None:
        verdict = Verdict.DECIDED
    else:
        verdict = Verdict.BEST if loss < SAME else _verdict(loss)
    if loss < SAME and ranks_of(best.cards) == ranks_of(chosen.cards):
        best = chosen
    return Grade(best, chosen, verdict, stake or AtStake.GAME, loss, win)


def option_of(options: Sequence[Option], cards: Sequence[Card]) -> Option:
    if found := next((each for each in options if sorted(each.cards) == sorted(cards)), None):
        return found
    raise IllegalActionError(f"{show_cards(cards)} is not one of the choices here")


def at_stake(rules: Rules, options: Sequence[Option]) -> AtStake | None:
    """Return what a choice is graded on, or None if nothing hangs on it.

    It goes by all the options and not the one chosen, so that bad play cannot choose it.
    """
    if options[0].win is None:
        return AtStake.POINTS
    wins = [option.win or 0 for option in options]
    if _spread(wins) >= COSTS[Verdict.SLIP] or DECIDED_WITHIN < max(wins) < 1 - DECIDED_WITHIN:
        return AtStake.GAME_POINTS if rules.stakes is Stakes.GAME_POINTS else AtStake.GAME
    single = _spread([option.skunk - option.skunked for option in options])
    double = _spread([option.doubles for option in options])
    if max(single, double) < COSTS[Verdict.SLIP]:
        return None
    return AtStake.SKUNK if single >= double else AtStake.DOUBLE


def _verdict(cost: float) -> Verdict:
    return next((name for name, least in COSTS.items() if cost >= least), Verdict.GOOD)


def _spread(chances: Sequence[float]) -> float:
    return max(chances) - min(chances)
