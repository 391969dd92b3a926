"""The expert: whichever toss or play the engine gives the best chance of winning the game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from crib.core.cards import Cards
from crib.core.view import Phase, View
from crib.engine import loading
from crib.engine.options import Option
from crib.players.base import Player, Reasons

if TYPE_CHECKING:
    from crib.engine.analysis import Engine

OPTIONS_EXPLAINED = 4


class Expert(Player):
    """With `board=False` it plays for points and ignores the score."""

    def __init__(self, engine: Engine | None = None, *, board: bool = True) -> None:
        self._engine = engine or loading.engine()
        self._board = board

    def choose(self, view: View) -> Cards:
        if view.phase is Phase.PLAY and len({card.rank for card in view.playable}) == 1:
            return (min(view.playable),)
        return self._engine.options(view, board=self._board)[0].cards

    def explain(self, view: View) -> tuple[Cards, Reasons]:
        options = self._engine.options(view, board=self._board)
        return options[0].cards, reasons_for(options, view)


def reasons_for(options: Sequence[Option], view: View) -> Reasons:
    rows = [
        {
            "cards": [card.code for card in option.cards],
            "points": round(option.points, 3),
            "win": option.win and round(option.win, 4),
        }
        for option in options[:OPTIONS_EXPLAINED]
    ]
    return {"by": "expert", "ask": view.phase.value, "options": rows}
