"""What the plain front end holds between prompts."""

from collections.abc import Iterable

from crib.core.cards import Cards
from crib.core.errors import CribError
from crib.features.new_game.ways import Way
from crib.plain.console import Console
from crib.table.frames import Frame, LogLine
from crib.table.home import Home
from crib.table.prompts import Ask
from crib.table.session import Session, session_for
from crib.table.window import Update, Window


class TakenBack(Exception):  # noqa: N818 (not an error)
    """The question in hand no longer stands."""


class ChangeTable(Exception):  # noqa: N818 (not an error)
    """Somebody wants another game now. The one on the table is saved, and waits."""

    def __init__(self, session: Session, way: Way) -> None:
        self.session, self.way = session, way


class Conversation:
    def __init__(self, home: Home) -> None:
        self.home, self.console = home, Console()
        home.on_wait = self.console.say
        self.owner = Session(home)
        """Who sat down."""
        self.seated = False
        """Whether the owner has given a name."""
        self.window: Window | None = None
        self.label = ""
        """What is being played, if it is no ordinary game."""
        self.log: list[LogLine] = []
        self.half_toss: Cards = ()
        """The first card of a toss that is being typed one at a time."""
        self._update: Update | None = None
        self._holder: int | None = None

    @property
    def game(self) -> Window:
        if self.window is None:
            raise CribError("the game has not begun yet")
        return self.window

    @property
    def update(self) -> Update:
        """The table as last looked at."""
        return self._update or self.game.look()

    @property
    def frame(self) -> Frame:
        return self.update.frames[-1]

    @property
    def session(self) -> Session:
        """Whoever is being asked: at a shared screen, a word typed at Bob's prompt is Bob's."""
        if self.window and (name := self.update.prompt.name):
            return session_for(self.home, name)
        return self.owner

    @property
    def has_finished_deal(self) -> bool:
        return self.window is not None and (self.frame.deal > 1 or self.frame.deal_over)

    def look(self) -> list[LogLine]:
        """Catch up with the table. Return what is new or, if it is drawn afresh, this deal."""
        self._update = self.game.look()
        if self.game.holder != self._holder:
            self.hide_hand()
        self._holder = self.game.holder
        if self.update.prompt.ask is not Ask.TOSS or not {*self.half_toss} <= {*self.frame.held}:
            self.half_toss = ()
        lines = [line for frame in self.update.frames for line in frame.log]
        if not self.update.afresh:
            self.log += lines
            return lines
        self.log = lines
        return lines[max((at for at, x in enumerate(lines) if x.kind == "heading"), default=0) :]

    def hide_hand(self) -> None:
        """Wipe the screen, if one of the people who share it has had it to themselves."""
        if self._holder is not None:
            self._holder = None
            self.console.wipe()

    def tell(self, lines: Iterable[LogLine]) -> None:
        for line in lines:
            if line.kind in ("heading", "hand"):
                self.console.say("")
            self.console.say(f"{line.text} {line.score}." if line.score else line.text)
