"""Between games: the result, the careers, and the ways on."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import ClassVar

from textual import work
from textual.binding import Binding, BindingType

from crib.api import play, reports
from crib.api.leaving import closing_lines, closing_reports
from crib.features import Query
from crib.features.new_game.ways import Duplicate, Resume, Usual, Way
from crib.table.presses import LONG, Pause
from crib.table.session import Session, session_for
from crib.table.window import Update
from crib.text.report import Block, Heading, Paragraph, Report
from crib.tui.blocks import drawn
from crib.tui.dialogs import Choose
from crib.tui.keybar import Keys
from crib.tui.report import ReportPage
from crib.tui.review import ReviewPage
from crib.tui.screen import SMALLEST, SitDown, letter

_TITLE = "The game is over"


def print_closing(session: Session, number: int) -> None:
    """Print a game's closing reports, once the screen has closed."""
    text = drawn(_joined(closing_reports(session, number)), SMALLEST.width - 1).plain
    print(*map(str.rstrip, text.splitlines()), sep="\n")


def _joined(found: Iterable[Report]) -> Iterator[Block]:
    for report in found:
        yield from (Heading(report.title), *report.blocks)


class GameOver(ReportPage):
    """The result of a game.

    Where people shared the screen, each has a few lines here, and a page to the right.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "go_on"),
        Binding("escape", "app.new_game"),
        letter("v", "review"),
        letter("d", "duplicate"),
        letter("c", "compare"),
        letter("n", "app.new_game"),
    ]

    def __init__(
        self,
        session: Session,
        about: play.About,
        ending: Update,
        way_back: tuple[Session, int | None],
    ) -> None:
        """Show an ending.

        The `way_back` is to a game that was set aside to play on from a position.
        """
        super().__init__(session, "career", about.number)
        self.heading.update(_TITLE)
        self._about, self._ending, self._way_back = about, ending, way_back
        self._people = about.again.people(session.player)
        self._replayable = about.counts and not ending.abandoned

    @property
    def pause(self) -> Pause:
        return LONG

    def on_mount(self) -> None:
        self.app.clear_notifications()  # They could cover the challenge code.

    def on_screen_resume(self) -> None:
        """Read the page again, since its match may have been left meanwhile."""
        if self._report.blocks:
            self.show_choice(self._choice, from_top=False)

    def read(self, choice: str) -> Report:
        about, people = self._about, self._people
        choices = {"": "Result"} | {name: name for name in people if len(people) > 1}
        if choice:
            career = reports.report(session_for(self.session.home, choice), "career", Query())
            return replace(career, choices=choices, chosen=choice, buttons=())
        lines = () if self._ending.abandoned else closing_lines(self.session, about.number)
        headline, *score = lines or ["You abandoned the game."]
        blocks: list[Block] = [Paragraph(headline, "lead"), *map(Paragraph, score)]
        if about.seed is not None:
            blocks.append(Paragraph(f"Its cards were fixed by seed {about.seed}.", "aside"))
        if coming := self._coming():
            blocks.append(Paragraph(f"Press Enter for {coming}, or N for something else.", "lead"))
        found = closing_reports(self.session, about.number, brief=len(people) > 1)
        return Report(_TITLE, [*blocks, *_joined(found)], choices=choices)

    def _coming(self) -> str | None:
        if self._about.counts:
            return play.following(self.session, self._about.number).words
        session, way = self._next()
        if isinstance(way, Resume):
            return f"your unfinished game: {play.about(session, way.game).company}"
        return "a game from the start"

    def _next(self) -> tuple[Session, Way]:
        if self._about.counts:
            return self.session, play.following(self.session, self._about.number).way
        session, set_aside = self._way_back
        waiting = [game.number for game in play.unfinished(session) if game.counts]
        if set_aside and set_aside in waiting:
            return session, Resume(set_aside)
        return session, Resume(waiting[0]) if waiting else Usual(self._about.again)

    def keys_for(self, report: Report) -> Keys:
        keys = [("enter", "Play on" if self._about.counts else "Go back"), ("v", "Review")]
        if len(report.choices) > 1:
            keys.append(("right", "Careers"))
        keys.append(("n", "New"))
        if self._replayable:
            keys += [("d", "Duplicate"), ("c", "Compare")]
        return [*keys, ("down", "More"), ("q", "Quit")]

    def action_go_on(self) -> None:
        with self.trying():
            self.post_message(SitDown(*self._next()))

    def action_duplicate(self) -> None:
        self.post_message(SitDown(self.session, Duplicate(self._about.again, str(self.game))))

    def action_compare(self) -> None:
        self.app.push_screen(ReportPage(self.session, "compare", self.game))

    @work(exclusive=True)
    async def action_review(self) -> None:
        name: str | None = self.session.player
        if len(self._people) > 1:
            choices = [(person, person) for person in self._people]
            name = await self.app.push_screen_wait(Choose("Whose review?", "", choices))
        if name:
            self.app.push_screen(ReviewPage(session_for(self.session.home, name), self.game))
