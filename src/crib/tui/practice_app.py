"""`crib practice` on the full screen."""

from collections.abc import Iterator

from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import Usual
from crib.features.practice.practice import Practice
from crib.features.practice.puzzles import Puzzle
from crib.table.session import Session
from crib.tui.app import CribApp
from crib.tui.practice import PracticePage


class PracticeApp(CribApp):
    """Opens on the puzzles, with no game behind them until a puzzle is played on."""

    def __init__(self, session: Session, practice: Practice, puzzles: Iterator[Puzzle]) -> None:
        super().__init__(session.home, session.player, Usual(Choices()))
        self._page = PracticePage(session, practice, puzzles)

    def begin(self) -> None:
        self.push_screen(self._page, lambda _: self.exit())
