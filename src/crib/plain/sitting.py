"""What the plain front end holds between prompts."""

from collections.abc import Iterable

from crib.core.errors import CribError
from crib.core.events import Dealt, LaidDown, Pegged, Showed, Won
from crib.core.rules import STANDARD, Counting, Rules
from crib.live.game import LiveGame
from crib.live.log import Entry
from crib.live.session import Session
from crib.plain.console import Console


class Sitting:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.console = Console()
        session.on_wait(self.console.say)
        self._game: LiveGame | None = None

    @property
    def game(self) -> LiveGame:
        if self._game is None:
            raise CribError("the game has not begun yet")
        return self._game

    @property
    def rules(self) -> Rules:
        return STANDARD if self._game is None else self._game.view.rules

    def open_game(self) -> LiveGame:
        self._game = self.session.open_game()
        return self._game

    def tell(self, entries: Iterable[Entry]) -> None:
        narrator = self.game.narrator
        shown = Showed if narrator.rules.counting is Counting.AUTO else LaidDown
        for entry in entries:
            lines = list(entry.lines)
            if isinstance(entry.event, (Pegged, Showed)):
                lines[-1] += f" {narrator.score(entry.scores)}."
            if isinstance(entry.event, (Dealt, shown, Won)):
                lines.insert(0, "")
            if entry.remark:
                lines.append(f'{narrator.opponent} remarks: "{entry.remark}"')
            self.console.say_all(lines)
        self.console.say_all(self.session.take_notices())
