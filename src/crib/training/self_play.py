"""The engine against itself, through the core, one deal at a time."""

from dataclasses import dataclass, field

from crib.core.events import DealEnded, Pegged, Showed
from crib.core.game import Game
from crib.engine.analysis import Engine
from crib.engine.fitting import Choice
from crib.engine.profile import plays_chosen
from crib.players.expert import Expert
from crib.players.loop import moves

Scoring = list[tuple[bool, int]]
"""A deal's points in the order that they were scored, each with whether they were the dealer's."""


@dataclass
class Experience:
    deals: list[Scoring] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)


def play_deal(engine: Engine, seed: int, experience: Experience) -> None:
    """A first deal, played for points alone."""
    player = Expert(seed + 1, engine=engine, board=False)
    scoring: Scoring = []
    for _, _, events in moves([player, player], Game.new(dealer=0), seed):
        scoring += [(e.seat == 0, e.points) for e in events if isinstance(e, (Pegged, Showed))]
        if isinstance(end := events[-1], DealEnded):
            experience.deals.append(scoring)
            for seat in (0, 1):
                experience.choices += plays_chosen(engine, end.deal, seat)
            return
