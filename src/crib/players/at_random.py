"""The floor of the strength scale."""

from random import Random

from crib.core.cards import Cards
from crib.core.view import Phase, View
from crib.players.base import Player


class AtRandom(Player):
    """Makes every legal choice equally often."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.TOSS:
            return tuple(self._random.sample(view.hand, view.rules.tossed))
        return (self._random.choice(view.playable),)
