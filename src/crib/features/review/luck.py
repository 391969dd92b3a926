"""Luck and skill, in chance of winning. Each kind of luck is a surprise whose mean is zero."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cache
from itertools import product
from statistics import fmean

from crib.core.cards import JACK, PACK, Card, without
from crib.core.game import Game
from crib.core.rules import Rules
from crib.core.scoring import hand_total
from crib.engine.evaluator import Evaluator

USUAL_PEGS = tuple(product((0, 2, 4), (1, 3, 6)))
"""Low, middling and high pegging for a rival and for the dealer, in the standard game.

The real pegging would not do: it follows from the real starter, and would bias its luck.
"""


@dataclass(frozen=True, slots=True)
class Split:
    """What moved one seat's chance of winning. The parts add up to `total`."""

    first_deal: float = 0.0
    cards: float = 0.0
    starters: float = 0.0
    own_errors: float = 0.0
    """Never above zero."""
    their_errors: float = 0.0
    partners_errors: float = 0.0
    remainder: float = 0.0
    """How the hidden cards met in the crib and in the play, and the engine's own error."""

    def __add__(self, other: Split) -> Split:
        return Split(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def luck(self) -> float:
        return self.first_deal + self.cards + self.starters

    @property
    def skill(self) -> float:
        return self.own_errors + self.partners_errors + self.their_errors

    @property
    def total(self) -> float:
        return self.luck + self.skill + self.remainder


def even_start(rules: Rules) -> float:
    """Return each side's chance before the cut for deal."""
    return 1 / rules.sides


def effect_on(side: int, gainer: int, chances: Sequence[float]) -> float:
    """Return how far a side's chance moves for each unit that the gainer's rises.

    What one side gains, the others lose in proportion to their chances before the deal.
    """
    if side == gainer:
        return 1.0
    others = [chance for each, chance in enumerate(chances) if each != gainer]
    if len(others) == 1 or not sum(others):
        return -1 / len(others)
    return -chances[side] / sum(others)


def starter_luck(evaluator: Evaluator, game: Game, starter: Card, side: int) -> float:
    """Return what a starter is worth to a side, beyond the mean of all possible cuts."""
    rules, dealer = game.rules, game.dealer
    order = rules.round_from(rules.left_of(dealer))

    def points(card: Card) -> tuple[int, ...]:
        """Return his heels, and then each hand in the order shown. The dealer's has the crib."""
        shows = [hand_total(game.pegging.hands[seat], card) for seat in order]
        shows[-1] += hand_total(game.crib, card, crib=True)
        return 2 if card.rank == JACK else 0, *shows

    def worth(heels: int, *shows: int) -> float:
        scores = list(game.scores)
        scores[rules.side(dealer)] += heels
        if max(scores) >= rules.target:
            return float(rules.winner(rules.side(dealer)) == side)
        return fmean([after_play(scores, pegs, shows) for pegs in _usual_pegs(rules, dealer)])

    def after_play(before: Sequence[int], pegs: Sequence[int], shows: Sequence[int]) -> float:
        scores = [score + more for score, more in zip(before, pegs, strict=True)]
        if out := [each for each, score in enumerate(scores) if score >= rules.target]:
            return fmean([rules.winner(each) == side for each in out])
        for shower, shown in zip(map(rules.side, order), shows, strict=True):
            scores[shower] += shown
            if scores[shower] >= rules.target:
                return float(rules.winner(shower) == side)
        return evaluator.chances_before_deal(rules, scores, rules.left_of(dealer))[side]

    outcomes = Counter(map(points, without(PACK, sum(game.dealt, game.crib))))
    values = {outcome: worth(*outcome) for outcome in outcomes}
    return values[points(starter)] - fmean(values.values(), list(outcomes.values()))


@cache
def _usual_pegs(rules: Rules, dealer: int) -> list[list[int]]:
    """Return `USUAL_PEGS` by side, doubled for partners and halved where little is pegged."""
    scale = rules.seats / rules.sides / (2 if rules.one_count or rules.lowball else 1)
    return [
        [int(scale * (own if side == rules.side(dealer) else rival)) for side in range(rules.sides)]
        for rival, own in USUAL_PEGS
    ]
