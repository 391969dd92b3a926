"""Growing a card history by playing."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from crib.core.errors import CribError
from crib.core.events import FinishedDeal
from crib.core.shuffle import derive_seed
from crib.players.base import Player
from crib.players.classic import Classic
from crib.players.loop import play_game
from crib.storage.card_history import CardHistory, History, MemoryHistory, TrainingRun

BATCH = 50
"""Games between saves. A save this small keeps a live game waiting for only a moment."""


@dataclass
class TrainingSoFar:
    games: int = 0
    wins: int = 0
    deals: int = 0
    """Those shown in full, which are the ones that teach."""


class Training:
    """Trains `classic` on a copy of a folder's card history, and adds its lessons to the file."""

    def __init__(self, folder: Path, opponent: Player, seed: int) -> None:
        self._folder = folder
        self._opponent = opponent
        self._seed = seed
        self._history = MemoryHistory.load(folder)
        self.progress = TrainingSoFar()

    def play(self, games: int) -> Generator[TrainingSoFar, None, None]:
        """Yield after each game. Closing the generator saves the games since the last batch."""
        pupil = _Pupil(self._history, self.progress)
        with closing(CardHistory(self._folder)) as stored:
            run = TrainingRun(stored)
            for number in range(1, games + 1):
                try:
                    self._play_game(pupil, number)
                    yield self.progress
                except (GeneratorExit, CribError):
                    self._history.save_to(run)
                    raise
                if number % BATCH == 0 or number == games:
                    self._history.save_to(run)

    def _play_game(self, pupil: Player, number: int) -> None:
        # The label keeps these cards apart from those of a match with the same seed.
        seed = derive_seed(self._seed, f"training/{number}")
        game = play_game([pupil, self._opponent], seed=seed)
        self.progress.games += 1
        if game.winner == 0:
            self.progress.wins += 1


class _Pupil(Classic):
    def __init__(self, history: History, progress: TrainingSoFar) -> None:
        super().__init__(history)
        self._progress = progress

    def observe(self, deal: FinishedDeal, seat: int) -> None:
        super().observe(deal, seat)
        self._progress.deals += 1
