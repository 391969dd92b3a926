"""Luck and skill, in chance of winning. Each kind of luck is a surprise whose mean is zero."""

from __future__ import annotations

from collections import Counter
from dataclasses import astuple, dataclass
from itertools import product
from statistics import fmean
from typing import TYPE_CHECKING

from crib.core.cards import JACK, PACK, Card, without
from crib.core.game import Game
from crib.core.scoring import hand_total

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

EVEN = 0.5
USUAL_PEGS = tuple(product((0, 2, 4), (1, 3, 6)))
"""Low, middling and high pegging for pone and for the dealer.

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
    remainder: float = 0.0
    """How the hidden cards met in the crib and in the play, and the engine's own error."""

    def __add__(self, other: Split) -> Split:
        return Split(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def luck(self) -> float:
        return self.first_deal + self.cards + self.starters

    @property
    def skill(self) -> float:
        return self.own_errors + self.their_errors

    @property
    def total(self) -> float:
        return self.luck + self.skill + self.remainder


def starter_luck(engine: Engine, game: Game, starter: Card) -> float:
    """Return what a starter is worth to the dealer, beyond the mean of all possible cuts."""
    dealer, pone = game.dealer, 1 - game.dealer
    kept = game.pegging.hands

    def points(card: Card) -> tuple[int, int, int]:
        shows = hand_total(kept[dealer], card) + hand_total(game.crib, card, crib=True)
        heels = 2 if card.rank == JACK else 0
        return heels, hand_total(kept[pone], card), shows

    def worth(heels: int, pone_shows: int, dealer_shows: int) -> float:
        mine, theirs = game.scores[dealer] + heels, game.scores[pone]
        if mine >= game.rules.target:
            return 1.0
        return fmean(
            [
                _chance_after_play(
                    engine, game, mine + pegs, theirs + their_pegs, dealer_shows, pone_shows
                )
                for their_pegs, pegs in USUAL_PEGS
            ]
        )

    outcomes = Counter(map(points, without(PACK, sum(game.dealt, ()))))
    values = {outcome: worth(*outcome) for outcome in outcomes}
    return values[points(starter)] - fmean(values.values(), list(outcomes.values()))


def _chance_after_play(
    engine: Engine, game: Game, dealer: int, pone: int, shows: int, pone_shows: int
) -> float:
    """Return the dealer's chance, from the scores after the play. Pone shows first."""
    target = game.rules.target
    if dealer >= target:
        return EVEN if pone >= target else 1.0
    if pone + pone_shows >= target:
        return 0.0
    return engine.chances_before_deal(game.rules, (dealer + shows, pone + pone_shows), dealer=1)[0]
