"""How good a toss or play was, beside the others that its player could have made."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from crib.core.cards import Card
from crib.core.errors import IllegalActionError
from crib.engine.options import Option, PlayOption

WIN_A_POINT = 0.025
"""About what a point is worth early in a level game. It grades a choice that has no score."""
SAME = 1e-6
DECIDED_WITHIN = 0.02
"""A game is as good as over when the best move leaves a chance this near to 0 or 1."""


class Verdict(StrEnum):
    FORCED = "forced"
    """There was only one rank to play."""
    DECIDED = "decided"
    """The game was won or lost whatever the choice, so win chance cannot tell good from bad."""
    BEST = "best"
    GOOD = "good"
    """Too near the best to fault."""
    SLIP = "slip"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


COSTS = {Verdict.BLUNDER: 0.05, Verdict.MISTAKE: 0.02, Verdict.SLIP: 0.01, Verdict.GOOD: SAME}
"""The least win chance given up that earns each verdict."""


@dataclass(frozen=True, slots=True)
class Grade:
    best: Option
    chosen: Option
    win: float | None
    """The win chance given up. None where the score was left out."""
    points: float
    """The mean points given up. Below zero where the best move spends points to win the game."""
    verdict: Verdict

    @property
    def is_decision(self) -> bool:
        """Whether it counts towards an error rate."""
        return self.verdict not in (Verdict.FORCED, Verdict.DECIDED)

    @property
    def is_mistake(self) -> bool:
        return self.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)

    @property
    def is_error(self) -> bool:
        """A slip or worse."""
        return self.is_mistake or self.verdict is Verdict.SLIP


def grade(options: Sequence[Option], chosen: Sequence[Card]) -> Grade:
    """Grade some cards, in any order, against the engine's options, which come best first."""
    best = options[0]
    made = next((option for option in options if sorted(option.cards) == sorted(chosen)), None)
    if made is None:
        raise IllegalActionError(f"{' '.join(map(str, chosen))} is not one of the choices here")
    points = best.points - made.points
    win = None if best.win is None or made.win is None else max(best.win - made.win, 0.0)
    if isinstance(best, PlayOption) and len({option.cards[0].rank for option in options}) == 1:
        verdict = Verdict.FORCED
    elif _decided(options):
        verdict = Verdict.DECIDED
    else:
        cost = points * WIN_A_POINT if win is None else win
        verdict = next((name for name, least in COSTS.items() if cost >= least), Verdict.BEST)
    return Grade(best, made, win, points, verdict)


def _decided(options: Sequence[Option]) -> bool:
    """It goes by all the options and not the one chosen, so that bad play cannot choose it."""
    wins = [option.win for option in options if option.win is not None]
    if not wins or max(wins) - min(wins) >= COSTS[Verdict.SLIP]:
        return False
    return not DECIDED_WITHIN < max(wins) < 1 - DECIDED_WITHIN
