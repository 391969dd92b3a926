"""The engine against itself, through the core, one deal at a time."""

from dataclasses import dataclass, field

import numpy as np

from crib.core.cards import Cards
from crib.core.events import Pegged, Showed
from crib.core.game import Game
from crib.core.view import Phase, View
from crib.engine.analysis import Engine
from crib.engine.hands import RANKS, number_of
from crib.engine.kernels.policy import features
from crib.engine.position import needs, story_of
from crib.engine.tables import Array
from crib.players.base import Player
from crib.players.loop import moves

Scoring = list[tuple[bool, int]]
"""A deal's points in the order that they were scored, each with whether they were the dealer's."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A play, as the habits that each possible card calls on."""

    features: Array
    chosen: int


@dataclass
class Experience:
    deals: list[Scoring] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)


class _OnPoints(Player):
    def __init__(self, engine: Engine, choices: list[Choice]) -> None:
        self._engine, self._choices = engine, choices

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.TOSS:
            return self._engine.tosses(view, board=False)[0].toss
        ranks = sorted({card.rank - 1 for card in view.playable})
        if len(ranks) == 1:
            return view.playable[:1]
        card = self._engine.plays(view, board=False)[0].card
        self._choices.append(Choice(self._features(view)[ranks], ranks.index(card.rank - 1)))
        return (card,)

    def _features(self, view: View) -> Array:
        assert view.starter is not None
        face_up = [view.starter.rank - 1, *(card.rank - 1 for _, card in view.plays)]
        desk = self._engine.desk(*needs(view), grain=0)
        desk["face_down"][0, :RANKS] = 4 - np.bincount(face_up, minlength=RANKS)
        pile, hand = story_of(view, self._engine.tables).pile, number_of(view.hand)
        return features(
            self._engine.facts, desk, pile, hand, view.held[1 - view.seat], needs(view)[0]
        )


def play_deal(engine: Engine, seed: int, experience: Experience) -> None:
    """A first deal, played for points alone."""
    player = _OnPoints(engine, experience.choices)
    scoring: Scoring = []
    for _, game, events in moves([player, player], Game.new(dealer=0), seed):
        scoring += [(e.seat == 0, e.points) for e in events if isinstance(e, (Pegged, Showed))]
        if game.phase is Phase.DEAL:
            break
    experience.deals.append(scoring)
