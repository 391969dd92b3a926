"""Stepping through a game with every card up."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from crib.core.errors import CribError
from crib.live.review import numbered_game
from crib.live.session import Session
from crib.narration.story import Step, Story
from crib.tui.captions import sentence
from crib.tui.cards import with_pips
from crib.tui.dialogs import Ask
from crib.tui.frame import Page, letter
from crib.tui.graph import Graph
from crib.tui.pages import HEADING
from crib.tui.threads import in_thread

_WAIT = "Going over the game. The very first time, this can take half a minute."


class ReviewPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", priority=True),
        Binding("right,enter,space", "turn(1)", priority=True),
        letter("n", "mistake"),
        letter("d", "deal"),
        letter("s", "go(0)"),
        letter("g", "other_game"),
    ]
    DEFAULT_CSS = "ReviewPage > VerticalScroll { padding: 0 0 0 1; scrollbar-gutter: stable; }"
    keys = (
        ("escape", "Back"),
        ("left", "Earlier"),
        ("right", "Later"),
        ("n", "Next mistake"),
        ("d", "Deal"),
        ("s", "Summary"),
        ("g", "Game"),
    )

    def __init__(self, session: Session, game: int | None = None) -> None:
        """Without a game's number, it is the one in play or else the last."""
        super().__init__()
        self._session, self._game = session, game
        self._story: Story | None = None
        self._at = 0
        self._title, self._graph = Static("Review", classes="title", markup=False), Graph()
        self._text = Static(id="text")

    def body(self) -> ComposeResult:
        yield self._title
        yield self._graph
        yield VerticalScroll(self._text)

    def on_mount(self) -> None:
        self._open(None if self._game is None else str(self._game))

    @work(exclusive=True)
    async def _open(self, game: str | None) -> None:
        self._text.update(_WAIT)
        try:
            self._story = await in_thread(lambda: self._session.review(game))
        except CribError as error:
            self._text.update(Content(sentence(error)))
        else:
            self.app.clear_notifications()  # Any word of a wait is now in the way.
            self._title.update(self._story.title)
            self.action_go(0)

    def action_go(self, at: int) -> None:
        if self._story:
            steps = self._story.steps
            self._at = min(max(at, 0), len(steps) - 1)
            self._graph.show(steps, self._at)
            self._text.update(_text(steps[self._at]))
            self.query_one(VerticalScroll).scroll_home(animate=False)

    def action_turn(self, by: int) -> None:
        self.action_go(self._at + by)

    def action_deal(self) -> None:
        if story := self._story:
            self.action_go(story.start_of(story.steps[self._at].deal + 1) or 0)

    def action_mistake(self) -> None:
        if story := self._story:
            if at := story.next_mistake(self._at):
                self.action_go(at)
            else:
                self.announce("You made no mistakes.")

    def action_other_game(self) -> None:
        def chosen(number: str | None) -> None:
            if number:
                self._open(number)

        text = "Which game? Type its number. The command crib games lists them all."
        ask = Ask("Review another game", text, lambda typed: numbered_game(self._session.db, typed))
        self.app.push_screen(ask, chosen)


def _text(step: Step) -> Content:
    heading = f"{step.heading} Your chance: {step.percent}." if step.deal else step.heading
    lines = [Content.styled(heading, HEADING)]
    lines += [Content(f"  {with_pips(row)}") for row in step.table]
    lines += [Content()] * bool(step.table)
    lines += [Content(with_pips(line)) for line in step.lines]
    if step.grade:
        lines.append(
            Content.styled(step.judgement, "bold $error" if step.grade.is_error else "bold")
        )
    if step.reason:
        lines.append(Content(with_pips(step.reason)))
    if step.options:
        headings, *rows = step.options
        position = step.position and f"          Position {step.position}"
        lines.append(Content.styled(headings + position, "$text-muted"))
        lines += [Content(with_pips(row)) for row in rows]
    return Content("\n").join(lines)
