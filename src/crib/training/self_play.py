"""The engine against itself, through the core, one deal at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from crib.core.events import DealEnded, Pegged, Showed
from crib.core.game import Game
from crib.core.view import View
from crib.engine.analysis import Engine
from crib.engine.fitting import Decision
from crib.engine.hands import number_of
from crib.engine.options import Option, TossOption
from crib.engine.ranking import POINT
from crib.players.expert import Expert
from crib.players.loop import moves

DEALER, PONE = 0, 1
"""Seats. Every pair of scores in training has the dealer's first."""

Scoring = list[tuple[int, int]]
"""A deal's points in the order that they were scored, each after the seat that scored them."""


class Start(NamedTuple):
    seed: int
    scores: tuple[int, int] | None = None
    """Without them, the deal is played for points."""


class Tossing(NamedTuple):
    """What the engine made of six cards. The lists are by toss, best first."""

    keeps: list[int]
    tosses: list[int]
    values: list[float]
    flush: bool
    """Whether four of the cards were of one suit."""


class PlayChoice(NamedTuple):
    seat: int
    scores: tuple[int, ...]
    decision: Decision


class TrainingDeal(NamedTuple):
    start: Start
    scoring: Scoring
    tossings: dict[int, Tossing]
    """By seat."""
    plays: list[PlayChoice]


class _Watched(Expert):
    engine: Engine

    def __init__(self, engine: Engine, played: TrainingDeal) -> None:
        super().__init__(played.start.seed + 1, engine=engine, board=bool(played.start.scores))
        self._played = played

    def pick(self, view: View, options: Sequence[Option]) -> Option:
        chosen = super().pick(view, options)
        if tosses := [option for option in options if isinstance(option, TossOption)]:
            self._played.tossings[view.seat] = Tossing(
                [number_of(option.keep) for option in tosses],
                [number_of(option.toss) for option in tosses],
                [option.value + POINT * option.points for option in tosses],
                any(len({card.suit for card in option.keep}) == 1 for option in tosses),
            )
        else:
            decision = self.engine.play_shown(view, *chosen.cards)
            self._played.plays.append(PlayChoice(view.seat, view.scores, decision))
        return chosen


def play_deal(engine: Engine, start: Start) -> TrainingDeal:
    played = TrainingDeal(start, [], {}, [])
    player, game = _Watched(engine, played), Game.new(dealer=DEALER, scores=start.scores)
    for _, _, events in moves([player, player], game, start.seed):
        played.scoring.extend((e.seat, e.points) for e in events if isinstance(e, (Pegged, Showed)))
        if any(isinstance(event, DealEnded) for event in events):
            break
    return played
