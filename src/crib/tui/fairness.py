"""Is the deal fair? The decks' fingerprints, and the cards beside chance."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from crib.core.errors import CribError
from crib.live.fairness import fingerprints, load_fairness
from crib.live.game import LiveGame
from crib.live.session import Session
from crib.narration.fairness import ABOUT_FINGERPRINTS, fairness_lines, fitted
from crib.tui.captions import sentence
from crib.tui.cards import with_pips
from crib.tui.frame import letter
from crib.tui.pages import HEADING, Reading, headed


def _section(lines: Sequence[str]) -> Content:
    heading, *rest = map(with_pips, fitted(lines))
    return Content("\n").join([Content.styled(heading, HEADING), *rest])


class Fingerprints(Reading):
    """Opens on the sealed decks. The opened ones lie to the left, a page each."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(1)", priority=True),
        Binding("right", "turn(-1)", priority=True),
        letter("c", "chance"),
    ]
    heading = "Is the deal fair?"
    keys = (
        ("escape", "Back"),
        ("left", "Earlier deal"),
        ("right", "Later deal"),
        ("c", "Cards against chance"),
    )

    def __init__(self, session: Session, game: LiveGame) -> None:
        super().__init__()
        self._session, self._game = session, game
        self._back = 0
        try:
            self._pages = self._read()
        except CribError as error:
            self._pages = [Content(sentence(error))]

    def _read(self) -> list[Content]:
        found = fingerprints(self._session.db, self._game.number)
        opened = [_section(each.lines()) for each in reversed(found) if each.opened]
        sealed = [_section(each.lines()) for each in found if not each.opened]
        past = f"Press ← to see the deck of deal {len(opened)}, and how to check it."
        more = "Press C to see whether the cards have favoured either side."
        invitation = Content("\n".join([past, more] if opened else [more]))
        return [Content("\n\n").join([ABOUT_FINGERPRINTS, *sealed, invitation]), *opened]

    def text(self) -> Content:
        return self._pages[self._back]

    def action_turn(self, step: int) -> None:
        self._back = min(max(self._back + step, 0), len(self._pages) - 1)
        self.query_one("#text", Static).update(self.text())
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def action_chance(self) -> None:
        self.app.push_screen(Chance(self._session, self._game.player))


class Chance(Reading):
    heading = "Cards against chance"

    def __init__(self, session: Session, player: str) -> None:
        super().__init__()
        self._session, self._player = session, player

    def text(self) -> Content:
        return headed(lambda: fitted(fairness_lines(load_fairness(self._session.db, self._player))))
