"""The screen for any report: its blocks, its choices and its buttons."""

from contextlib import suppress
from typing import ClassVar

from textual import events, work
from textual.binding import Binding, BindingType

from crib.api import reports
from crib.core.errors import CribError
from crib.features import PRACTICE, REPORTS, Query
from crib.features.review.finding import games_waiting
from crib.table.session import Session
from crib.text.report import Button, Link, Paragraph, Report
from crib.tui.dialogs import confirm
from crib.tui.keybar import Keys
from crib.tui.pages import Reading
from crib.tui.threads import in_thread

ANALYSIS_SECONDS = 1.0
"""How often to see whether another game has been analysed."""
_WAIT = "One moment."
_LEADS_TO = {"fair": "chance"}


class ReportPage(Reading):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", priority=True),
        Binding("right", "turn(1)", priority=True),
    ]

    def __init__(
        self, session: Session, name: str, game: int | None = None, choice: str = ""
    ) -> None:
        super().__init__(REPORTS[name].title)
        self.session, self._report_name, self.game = session, name, game
        self._report = Report("", ())
        self._choice = choice
        self._waiting: int | None = None

    def read(self, choice: str) -> Report:
        """Return the report for a choice. It is called off the thread that draws."""
        return reports.report(self.session, self._report_name, Query(choice, self.game))

    def keys_for(self, report: Report) -> Keys:
        keys, choices = [("escape", "Back")], [*report.choices.values()]
        if len(choices) > 1:
            keys += [("left", self._beside(-1)[1]), ("right", self._beside(1)[1])]
        keys += [(key, button.label) for key, button in self._buttons.items()]
        if links := report.links:
            more = f"to {len(links)} " if len(links) > 1 else ""
            first = links[0].report
            keys.append(("1", more + ("Choose" if first == PRACTICE else REPORTS[first].title)))
        if other := _LEADS_TO.get(self._report_name):
            keys.append((other[0], REPORTS[other].title))
        return [*keys, ("up", "Up"), ("down", "Down")]

    def on_mount(self) -> None:
        self.blocks.show([Paragraph(_WAIT, "aside")])
        self.show_choice(self._choice)
        if self._report_name == "career":
            self.set_interval(ANALYSIS_SECONDS, self._follow_analysis)

    @work(group="reading", exclusive=True)
    async def show_choice(self, choice: str, *, from_top: bool = True) -> None:
        self._choice = choice
        try:
            report = self._report = await in_thread(self.read, choice)
        except CribError as error:
            self.blocks.show([Paragraph(error.sentence)])
        else:
            self._choice = report.chosen
            self.heading.update(report.title)
            self.blocks.show(report.blocks, from_top=from_top)
        self.key_bar.show(self.keys_for(self._report))

    @work(group="following", exclusive=True)
    async def _follow_analysis(self) -> None:
        """Read the page again if another game has been analysed.

        Games are analysed in the background, so the error rate can arrive at any moment.
        """
        with suppress(CribError):
            waiting = len(await in_thread(games_waiting, self.session))
            if waiting != self._waiting:
                self._waiting = waiting
                self.show_choice(self._choice, from_top=False)

    def _beside(self, step: int) -> tuple[str, str]:
        """Return a choice and its label, going round from the one in hand."""
        choices = self._report.choices
        at = [*choices].index(self._choice) if self._choice in choices else 0
        return [*choices.items()][(at + step) % len(choices)]

    def action_turn(self, step: int) -> None:
        if self._report.choices:
            self.show_choice(self._beside(step)[0])

    @property
    def _buttons(self) -> dict[str, Button]:
        """The report's buttons, each by its key: the first letter of its label that is free."""
        found: dict[str, Button] = {}
        for button in self._report.buttons:
            letters = (c for c in button.label.lower() if c.isalpha() and c not in {"q", *found})
            found[next(letters)] = button
        return found

    def on_key(self, event: events.Key) -> None:
        key, other = event.key.lower(), _LEADS_TO.get(self._report_name)
        if button := self._buttons.get(key):
            self._press(button)
        elif link := {str(n): to for n, to in enumerate(self._report.links, 1)}.get(key):
            self._follow(link)
        elif other and key == other[0]:
            self.app.push_screen(ReportPage(self.session, other, self.game))

    def _follow(self, link: Link) -> None:
        if link.report != PRACTICE:
            self.app.push_screen(ReportPage(self.session, link.report, self.game, link.choice))
            return
        from crib.features.habits.catalogue import habit_named
        from crib.features.practice.practice import Practice
        from crib.tui.practice import PracticePage

        practice = Practice(self.session)
        drill = practice.drill(habit_named(link.choice))
        self.app.push_screen(PracticePage(self.session, practice, drill))

    @work(group="pressing", exclusive=True)
    async def _press(self, button: Button) -> None:
        label, question = button.label, button.question
        if question and not await confirm(self.app, label, question, "No, go back", label):
            return
        with self.trying():
            notice = await in_thread(reports.press, self.session, self._report_name, button.name)
            self.announce(notice)
        self.show_choice(self._choice)
