"""The full-screen game: one game after another, and the screens around the table.

Those screens are imported when they are first opened, to bring the first frame sooner.
"""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import App
from textual.binding import Binding, BindingType

from crib.api import play as api
from crib.api.farewell import farewell
from crib.features.new_game.ways import PlayOn, Way, choices_of
from crib.table.home import Home
from crib.table.people import DEFAULT_NAME, last_player, likely_player
from crib.table.prompts import Ask
from crib.table.session import Session
from crib.table.settings import OPPONENT, PAR, THEME
from crib.tui.dialogs import Choose, TypeIn, attempt, confirm
from crib.tui.guarded import GuardedApp
from crib.tui.menu import Menu
from crib.tui.owner import ScreenOwner
from crib.tui.screen import SMALLEST, SitDown
from crib.tui.table import TableScreen
from crib.tui.themes import THEMES


def play(home: Home, player: str | None, way: Way, *, games: int | None) -> None:
    """Play until the player quits or, given `games`, until that many have ended."""
    app = CribApp(home, player, way, games=games)
    last = app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
    if last is None:
        print(farewell(app.table.session, app.table.window))
    else:
        from crib.tui.game_over import print_closing

        print_closing(app.owner.session, last)


class CribApp(GuardedApp[int]):
    """The full-screen game.

    Its result is the number of the last game, if it has played as many as were asked for.
    """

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

    def __init__(
        self, home: Home, player: str | None, way: Way, *, games: int | None = None
    ) -> None:
        super().__init__()
        self._first_player, self._first_game = player or last_player(home.db), way
        self.owner = ScreenOwner(home, self._first_player)
        self.table = TableScreen(self.owner)
        self._games_left = games
        self._set_aside: int | None = None
        """The last game on the table that was not played on from a position."""
        for theme in THEMES.values():
            self.register_theme(theme)
        # Assigning `theme` here would have the style sheets parsed twice before the first frame.
        self.set_reactive(App.theme, THEMES[self.owner.settings[THEME]].name)
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> TableScreen:
        """Return the table, already marked with its size so that it is not styled afresh."""
        width, height = self.size
        self.table.add_class(
            _size_class(width, self.HORIZONTAL_BREAKPOINTS),
            _size_class(height, self.VERTICAL_BREAKPOINTS),
            update=False,
        )
        return self.table

    def on_mount(self) -> None:
        self.owner.home.on_wait = self.table.announce
        self.begin()

    def refused(self) -> None:
        self.table.too_quick()

    # One game after another

    def begin(self) -> None:
        self._welcome()

    @work(group="welcome")
    async def _welcome(self) -> None:
        owner, way = self.owner, self._first_game
        if self._first_player is None:

            def seat(name: str) -> None:
                choices_of(way).people(name.strip() or DEFAULT_NAME)
                owner.sign_in(name.strip() or DEFAULT_NAME)

            text = "What is your name? Your career is kept under it."
            offered = likely_player(owner.home.db) or ""
            await self.push_screen_wait(TypeIn("Welcome to Crib", text, seat, offered))
        elif self._first_player != last_player(owner.home.db):
            await attempt(self, partial(owner.sign_in, self._first_player))
        if api.must_ask_opponent(owner.home, way):
            await self._ask_opponent()
        self._play(owner.session, way)

    async def _ask_opponent(self) -> None:
        settings = self.owner.settings
        lines = sorted(settings.lines(OPPONENT).items(), key=lambda o: o[0] != OPPONENT.default)
        choices = [(f"{name.capitalize():<9}{line}", name) for name, line in lines]
        text = (
            "You can change this later. To play other people at this screen, press N at the table."
        )
        name = await self.push_screen_wait(Choose("Whom will you play?", text, choices, wide=True))
        await attempt(self, partial(settings.remember, {OPPONENT: name or OPPONENT.default}))

    @work(group="games", exclusive=True)
    async def _play(self, session: Session, way: Way) -> None:
        """Play a game to its end, and show the result.

        Calling this again leaves the game in hand unfinished.
        """
        if not (window := await attempt(self, partial(api.sit_down, session, way))):
            self.exit()
            return
        window.notices += self.owner.notices
        self.owner.notices = []
        if not isinstance(way, PlayOn):
            self._set_aside = window.number
        ending = await self.table.play(session, window)
        if self._games_left is not None:
            self._games_left -= 1
            if not self._games_left:
                self.exit(window.number)
                return
        from crib.tui.game_over import GameOver

        if about := await attempt(self, partial(api.about, session, window.number)):
            way_back = self.owner.session, self._set_aside
            self.push_screen(GameOver(session, about, ending, way_back))
        else:
            self.exit()

    @work(group="leaving", exclusive=True)
    async def on_sit_down(self, asked: SitDown) -> None:
        with self.table.trying():
            api.check(asked.session, asked.way)
            self.workers.cancel_group(self, "games")
            while self.screen is not self.table:
                await self.pop_screen()
            self.clear_notifications()
            self._play(asked.session, asked.way)

    @work(group="leaving", exclusive=True)
    async def action_abandon(self) -> None:
        window, scene = self.table.window, self.table.scene
        if not window or not scene or scene.frame.result or scene.ask is Ask.OVER:
            return
        about = await attempt(self, partial(api.about, self.owner.session, window.number))
        answers = "Keep playing", "Abandon the game"
        if about and await confirm(self, "Abandon this game?", _cost(about), *answers):
            await self.table.abandon()

    # The screens around the table

    def action_menu(self) -> None:
        async def chosen(action: str | None) -> None:
            if action:
                await self.run_action(action)

        self.push_screen(Menu(), chosen)

    def action_report(self, name: str) -> None:
        from crib.tui.report import ReportPage

        window = self.table.window
        self.push_screen(ReportPage(self.owner.session, name, window.number if window else None))

    def action_help(self) -> None:
        from crib.tui.help import Help

        if (window := self.table.window) and (scene := self.table.scene):
            marks_par = bool(scene.frame.par) and self.owner.settings[PAR] == "on"
            self.push_screen(
                Help(self.owner.session, window.number, scene.narrator, marks_par=marks_par)
            )

    def action_log(self) -> None:
        from crib.tui.pages import LogPage

        self.push_screen(LogPage(self.table.lines))

    def action_analyser(self) -> None:
        from crib.tui.analyser import AnalyserPage

        self.push_screen(AnalyserPage(self.owner.session, self.table.window))

    def action_review(self) -> None:
        from crib.tui.review import ReviewPage

        window, scene = self.table.window, self.table.scene
        game = None
        if window and scene and (scene.frame.deal > 1 or scene.frame.deal_over):
            game = window.number
        self.push_screen(ReviewPage(self.owner.session, game))

    def action_practice(self, daily: bool = False) -> None:
        from crib.features.practice.practice import Practice
        from crib.tui.practice import PracticePage

        practice = Practice(self.owner.session)
        self.push_screen(PracticePage(self.owner.session, practice, practice.puzzles(daily=daily)))

    def action_remarks(self) -> None:
        from crib.tui.remarks import RemarksPage

        self.push_screen(RemarksPage(self.owner.session))

    def action_new_game(self) -> None:
        from crib.tui.new_game import NewGamePage

        self.push_screen(NewGamePage(self.owner))

    def action_settings(self) -> None:
        from crib.tui.settings import SettingsPage

        self.push_screen(SettingsPage(self.owner, "Settings"))


def _size_class(cells: int, breakpoints: Sequence[tuple[int, str]]) -> str:
    return next(name for least, name in reversed(breakpoints) if cells >= least)


def _cost(game: api.About) -> str:
    """Say what abandoning a game would cost."""
    return " ".join([*game.cost, "A game that is left unfinished stays saved."])
