"""Between games: the result, scorecards and comparisons, and choosing what to play next."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import work
from textual.binding import BindingType
from textual.content import Content

from crib.core.errors import CribError
from crib.live.game import LiveGame
from crib.live.matches import NothingToShowError
from crib.live.next_game import Challenge, Duplicate
from crib.live.session import Session
from crib.live.settings import TABLE
from crib.narration.rules import TABLE_LINES
from crib.tui.dialogs import Ask, Choose
from crib.tui.frame import Frame, letter
from crib.tui.pages import HEADING, CareerPage, Reading, headed
from crib.tui.preferences import Preferences
from crib.tui.threads import in_thread

_COMPARING = "The computer is playing the same cards, to compare…"
_CODE, _DUPLICATE = "code", "duplicate"


async def choose_next(screen: Frame[None], session: Session, preferences: Preferences) -> bool:
    """Ask for a table, a duplicate or a friend's code. Returns whether one was taken."""
    tables = sorted(TABLE_LINES, key=lambda table: table != preferences[TABLE])
    choices = [(f"{table.capitalize():<11}{TABLE_LINES[table]}", table) for table in tables]
    choices += [
        (f"{'Duplicate':<11}Your last finished game again, from the other seat.", _DUPLICATE),
        (f"{'Challenge':<11}Type a friend's code, and play their cards.", _CODE),
    ]
    text = "The opponent, counting and matches are in the settings."
    choice = await screen.app.push_screen_wait(Choose("A new game", text, choices, wide=True))
    if choice == _CODE:

        def accept(typed: str) -> None:
            # A code is handed out as a command, which may be pasted whole.
            session.plan(Challenge(typed.rpartition("--challenge")[2]))

        text = "Type or paste your friend's code."
        ask = Ask("A challenge", text, accept)
        return await screen.app.push_screen_wait(ask) is not None
    if choice == _DUPLICATE:
        return screen.tried(lambda: session.plan(Duplicate()))
    return choice is not None and screen.tried(lambda: preferences.choose(TABLE, choice))


class ScorecardPage(Reading):
    heading = "Scorecard"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def text(self) -> Content:
        return headed(self._lines)

    def _lines(self) -> Sequence[str]:
        try:
            return self._session.matches.scorecard().lines
        except NothingToShowError as error:
            return error.sentence, "To play one, choose its length under Match in the settings."


class GameOver(CareerPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        letter("v", "review"),
        letter("d", "duplicate"),
        letter("c", "compare"),
        letter("n", "choose_next"),
    ]
    heading = "The game is over"

    def __init__(self, session: Session, preferences: Preferences, game: LiveGame) -> None:
        super().__init__(session)
        self._preferences, self._game = preferences, game
        self._told: list[Sequence[str]] = []
        self._comparison: Sequence[str] = ()
        finished = (("d", "Duplicate"), ("c", "Compare")) * (not game.abandoned)
        rest = ("n", "Table"), ("down", "More"), ("q", "Quit")
        self.key_bar.keys = (("enter", "Play on"), ("v", "Review"), *finished, *rest)

    def on_mount(self) -> None:
        self.app.clear_notifications()  # They could cover the challenge code.
        self._close()

    @work(group="closing")
    async def _close(self) -> None:
        def read() -> list[Sequence[str]]:
            coming = self._session.coming_next()
            told = [each.lines for each in self._session.matches.closing(self._game.number)]
            return [*told, [f"Press Enter for {coming}."]] if coming else [*told]

        self._told = await self._read(read)
        self.read_again()

    @work(group="comparing", exclusive=True)
    async def action_compare(self) -> None:
        self._comparison = [_COMPARING]
        self.read_again()
        number = self._game.number
        (lines,) = await self._read(lambda: [self._session.matches.comparison(number).lines])
        self._comparison = lines
        self.read_again()

    async def _read(self, read: Callable[[], list[Sequence[str]]]) -> list[Sequence[str]]:
        try:
            return await in_thread(read)
        except CribError as error:
            return [[error.sentence]]

    async def action_review(self) -> None:
        await self.run_action(f"app.review({self._game.number})")

    def action_duplicate(self) -> None:
        if self.tried(lambda: self._session.plan(Duplicate(str(self._game.number)))):
            self.dismiss()

    @work(group="next", exclusive=True)
    async def action_choose_next(self) -> None:
        if await choose_next(self, self._session, self._preferences):
            self.dismiss()

    def text(self) -> Content:
        game = self._game
        result = "You abandoned the game." if game.abandoned else game.log.entries[-1].lines[0]
        seed = Content.styled(f"Its cards were fixed by seed {game.seed}.", "$text-muted")
        parts = [Content.styled(result, "bold") + "\n" + seed]
        asked_for = [self._comparison] * (self._comparison not in ((), *self._told))
        for heading, *lines in (*asked_for, *self._told):
            parts.append(Content("\n").join([Content.styled(heading, HEADING), *lines]))
        return Content("\n\n").join([*parts, super().text()])
