"""The full-screen game: one game after another, and the screens around the table.

Those screens are imported when they are first opened, to bring the first frame sooner.
"""

import os
from contextlib import suppress
from time import monotonic
from typing import ClassVar

from textual import events, work
from textual.app import App
from textual.binding import Binding, BindingType

from crib.live.game import LiveGame, Prompt
from crib.live.session import DEFAULT_NAME, Session
from crib.live.settings import OPPONENT, THEME
from crib.storage.games import GameMovedOnError
from crib.tui.dialogs import Ask, Choose
from crib.tui.director import attempt
from crib.tui.frame import SMALLEST
from crib.tui.menu import Menu
from crib.tui.preferences import Preferences
from crib.tui.table import Table
from crib.tui.themes import THEMES

DOUBLE_PRESS_SECONDS = 0.35
"""A second Enter as soon as this is a slip of the finger."""


def play(session: Session, *, games: int | None) -> None:
    """Play until the player quits or, given `games`, until that many have ended."""
    app = CribApp(session, games=games)
    played_them_all = app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
    if played_them_all:
        from crib.narration.career import career_lines

        if game := app.table.game:
            for told in session.matches.closing(game.number):
                print(*told.lines, "", sep="\n")
        print(*career_lines(session.career(), unicode=True), sep="\n")
    else:
        print("Everything is saved. Run crib again to go on.")


class CribApp(App[bool]):
    TITLE = "Crib"
    CSS_PATH = "crib.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (SMALLEST.width, "-usual"), (106, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [  # noqa: RUF012
        (0, "-short"),
        (SMALLEST.height, "-low"),
        (27, "-middling"),
        (38, "-tall"),
    ]

    def __init__(self, session: Session, *, games: int | None = None) -> None:
        # Without `ansi_color`, Textual answers NO_COLOR with shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.session = session
        self.preferences = Preferences(session.settings)
        self.table = Table(session, self.preferences)
        self._games_left = games
        self._last_enter: float | None = None
        for theme in THEMES.values():
            self.register_theme(theme)
        # `apply_theme` here would have the style sheets parsed twice before the first frame.
        self.set_reactive(App.theme, THEMES[self.preferences[THEME]].name)
        self.stylesheet.set_variables(self.get_css_variables())

    def apply_theme(self) -> None:
        self.theme = THEMES[self.preferences[THEME]].name

    def get_default_screen(self) -> Table:
        return self.table

    def on_mount(self) -> None:
        self.session.on_wait(self.table.announce)
        self.begin()

    def begin(self) -> None:
        self._sit_down()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            last, now = self._last_enter, monotonic()
            if event.key == "enter" and last is not None and now - last < DOUBLE_PRESS_SECONDS:
                return
            self._last_enter = now if event.key == "enter" else None
        await super().on_event(event)

    @work(group="games", exclusive=True)
    async def _sit_down(self, game: LiveGame | None = None) -> None:
        """Play game after game. Calling this again leaves the game in hand."""
        if self.session.player is None:
            await self._ask_name()
        if OPPONENT not in self.session.settings:
            await self._ask_opponent()
        while game := game or await attempt(self.table, self.session.open_game):
            await self.table.play(game)
            self.session.analyse()
            if self._games_left is not None:
                self._games_left -= 1
                if not self._games_left:
                    self.exit(True)
                    return
            from crib.tui.matches import GameOver

            await self.push_screen_wait(GameOver(self.session, self.preferences, game))
            game = None
        self.exit()

    async def _ask_name(self) -> None:
        def seat(name: str) -> None:
            self.session.choose_player(name.strip() or DEFAULT_NAME)

        text = "What is your name? Your career is kept under it."
        await self.push_screen_wait(Ask("Welcome to Crib", text, seat))

    async def _ask_opponent(self) -> None:
        lines = sorted(self.session.opponents().items(), key=lambda o: o[0] != OPPONENT.default)
        choices = [(f"{name.capitalize():<9}{line}", name) for name, line in lines]
        text = "You can change this later, in the settings."
        name = await self.push_screen_wait(Choose("Whom will you play?", text, choices, wide=True))
        await attempt(
            self.table, lambda: self.preferences.choose(OPPONENT, name or OPPONENT.default)
        )

    def action_menu(self) -> None:
        async def chosen(action: str | None) -> None:
            if action:
                await self.run_action(action)

        self.push_screen(Menu(), chosen)

    def action_help(self) -> None:
        from crib.tui.help import Help

        self.push_screen(Help(self.table.scene.narrator.rules))

    def action_log(self) -> None:
        from crib.tui.pages import LogPage

        self.push_screen(LogPage(self.table.scene))

    def action_why(self) -> None:
        from crib.tui.why import Why

        if (game := self.table.game) and game.log.deals:
            self.push_screen(Why(game))
        else:
            self.table.announce("Ask when this deal is over: the answer would give its cards away.")

    def action_analyser(self) -> None:
        from crib.tui.analyser import Analyser

        if game := self.table.game:
            self.push_screen(Analyser(game))

    def action_review(self, game: int | None = None) -> None:
        from crib.tui.review import ReviewPage

        self.push_screen(ReviewPage(self.session, game))

    def action_scouting(self) -> None:
        from crib.tui.scouting import ScoutingPage

        self.push_screen(ScoutingPage(self.session, self.preferences))

    def action_career(self) -> None:
        from crib.tui.pages import CareerPage

        self.push_screen(CareerPage(self.session))

    def action_scorecard(self) -> None:
        from crib.tui.matches import ScorecardPage

        self.push_screen(ScorecardPage(self.session))

    def action_practice(self) -> None:
        from crib.live.practice import Practice
        from crib.tui.practice import PracticePage

        practice = Practice(self.session.db, self.session.player or DEFAULT_NAME, self.notify)
        self.push_screen(PracticePage(practice, practice.puzzles()))

    def action_fairness(self) -> None:
        from crib.tui.fairness import Fingerprints

        if game := self.table.game:
            self.push_screen(Fingerprints(self.session, game))

    def action_settings(self) -> None:
        from crib.tui.settings import SettingsPage

        def closed(_: None) -> None:
            if (game := self.table.game) and game.player != self.session.player:
                self._sit_down()

        self.push_screen(SettingsPage(self.session, self.preferences, self.apply_theme), closed)

    def action_remarks(self) -> None:
        from crib.tui.remarks import RemarksPage

        self.push_screen(RemarksPage(self.session))

    @work(group="abandon", exclusive=True)
    async def action_abandon(self) -> None:
        if not (game := self.table.game) or game.prompt is Prompt.OVER:
            return

        if await self._abandons(game, "Abandon this game?", "Keep playing", "Abandon the game"):
            self._sit_down(game)

    @work(group="choosing", exclusive=True)
    async def action_new_game(self) -> None:
        from crib.tui.matches import choose_next

        if await choose_next(self.table, self.session, self.preferences):
            self.action_start_afresh()

    @work(group="abandon", exclusive=True)
    async def action_start_afresh(self) -> None:
        """Go on to the game that has been chosen, now or when this one is over."""
        if not (game := self.table.game):
            return
        if game.prompt is Prompt.OVER:
            self.table.announce("That is for your next game. Press Enter to go on.")
        elif await self._abandons(
            game, "Leave this game?", "Finish this game first", "Abandon it and start the new one"
        ):
            self._sit_down()

    async def _abandons(self, game: LiveGame, question: str, stay: str, leave: str) -> bool:
        text = "Your career will count it as abandoned. To stop for now, quit instead: it is saved."
        if await attempt(self.table, lambda: self.session.matches.in_match(game.number)):
            text = f"That gives up the match too, which will have no winner.\n\n{text}"
        if not await self.push_screen_wait(Choose(question, text, [(stay, False), (leave, True)])):
            return False
        with suppress(GameMovedOnError):
            await attempt(self.table, game.abandon)
        return True
