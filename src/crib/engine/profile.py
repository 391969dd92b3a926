"""A picture of one opponent, drawn from the deals that they have shown."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache

from crib.core.cards import rank_value
from crib.core.events import FinishedDeal
from crib.core.turns import choices_in, turns_in
from crib.engine import habits as habit
from crib.engine.analysis import Engine
from crib.engine.fitting import Decision, Prior, Weights, fit
from crib.engine.hands import RANKS
from crib.engine.machine import Machine

MEMORY = 2000
"""Deals. An older one has faded, and need not be kept."""
CHANGED = 12.0
"""Once the prior has explained the latest choices e^12 times better, the player has changed."""
REFIT_SHARE = 0.05
"""The weights are fitted again when the evidence has grown by this much."""


class Tendency:
    """Weights that start at a prior, and follow the evidence."""

    def __init__(self, prior: Prior, memory: int) -> None:
        self.weights = prior.mean
        self._prior = prior
        self._choices: deque[Decision] = deque(maxlen=memory)
        self._half_life = memory / 3
        self._unfitted = 0
        self._doubt, self._doubted = 0.0, 0

    def see(self, choice: Decision) -> None:
        # Page's cumulative sum: it climbs only while the picture predicts worse than no picture.
        self._doubt += choice.surprise(self.weights) - choice.surprise(self._prior.mean)
        if self._doubt > 0:
            self._doubted += 1
        else:
            self._doubt, self._doubted = 0, 0
        self._choices.append(choice)
        self._unfitted += 1
        if self._doubt > CHANGED:
            while len(self._choices) > self._doubted:
                self._choices.popleft()
            self.weights, self._doubt, self._doubted = self._prior.mean, 0, 0
            self._unfitted = len(self._choices)

    def refit(self, machine: Machine) -> None:
        """Fit the weights again, if there is enough that is new to be worth it."""
        count = len(self._choices)
        if self._unfitted <= REFIT_SHARE * count:
            return
        freshness = [0.5 ** (age / self._half_life) for age in reversed(range(count))]
        steps = 8 if self._unfitted > count / 2 else 2
        self.weights = fit(machine, self._choices, freshness, self._prior, self.weights, steps)
        self._unfitted = 0


class Profile:
    """Learns one opponent's habits.

    It is told nothing of who the opponent is. All that it knows comes through `observe`.
    """

    def __init__(self, sound: Engine) -> None:
        self._sound, self._stranger = sound, sound.against_a_stranger()
        self.plays = Tendency(_play_prior(self._stranger.picture.habits), 2 * MEMORY)
        self.tosses = Tendency(_toss_prior(), MEMORY)
        self.deals = 0
        # This is slow, and the weights of tossing seldom change.
        self._liking_of = lru_cache(maxsize=1)(sound.liking_of)

    def observe(self, deal: FinishedDeal, seat: int) -> None:
        """Learn from the choices of the opponent, who sat at `seat`."""
        self.tosses.see(self._sound.toss_shown(*next(choices_in(deal, seat))))
        for choice in plays_chosen(self._sound, deal, seat):
            self.plays.see(choice)
        self.plays.refit(self._sound.machine)
        self.tosses.refit(self._sound.machine)
        self.deals += 1

    def engine(self) -> Engine:
        """Return an engine that expects this opponent."""
        if not self.deals:
            return self._stranger
        liking = self._liking_of(tuple(self.tosses.weights))
        return self._stranger.but(habits=self.plays.weights, liking=liking)


def plays_chosen(engine: Engine, deal: FinishedDeal, seat: int) -> Iterator[Decision]:
    for view, card in turns_in(deal, seat):
        if len({card.rank for card in view.playable}) > 1:
            yield engine.play_shown(view, card)


def _play_prior(usual: Weights) -> Prior:
    """Return the prior for habits of play.

    Players differ in every habit, and more in how carefully they count and how high they play. The
    numbers are standard deviations, chosen for how well they predicted unseen plays.
    """
    spread = [1.5] * habit.BOOK + [0.5, 0.5] + [1.0] * (habit.HABITS - habit.COUNT)
    care = {habit.POINTS: 9, habit.RISK: -9, habit.BLOCKS: 9}
    careful = [care.get(at, 0) for at in range(habit.HABITS)]
    high, rest = [0.3 * rank_value(rank + 1) for rank in range(RANKS)], [0.0] * RANKS
    before = [0.0] * habit.LEAD
    return Prior.of(usual, spread, careful, before + high + rest, before + rest + high)


def _toss_prior() -> Prior:
    return Prior.of(habit.SOUND_TOSSES, [1.0] * habit.FIRST_LEANING + [0.7] * 2 * habit.LEANINGS)
