"""What the expert has on one player, for them to read or to have forgotten."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from crib.coach.scouting import DEALS, Scouting, scout
from crib.narration.scouting import Report, forgotten
from crib.storage.card_history import CardHistory
from crib.storage.home import CARD_HISTORY

if TYPE_CHECKING:
    from crib.engine.analysis import Engine


@dataclass(frozen=True, slots=True)
class Dossier:
    """It opens the card history for itself, so a fault in that is told whenever it is asked."""

    folder: Path
    player: str
    on: bool
    engine: Callable[[], Engine]

    def report(self) -> Report:
        deals = []
        if (self.folder / CARD_HISTORY).exists():
            with closing(CardHistory(self.folder)) as history:
                deals = history.scouted.deals(self.player, latest=DEALS)
        return Report(self.player, self.on, scout(self.engine(), deals) if deals else Scouting())

    def forget(self) -> str:
        """Returns what to say."""
        if not (self.folder / CARD_HISTORY).exists():
            return forgotten(self.player, 0)
        with closing(CardHistory(self.folder)) as history:
            return forgotten(self.player, history.scouted.forget(self.player))
