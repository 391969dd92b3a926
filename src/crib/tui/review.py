"""Stepping through a game with every card up."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from crib.core.errors import CribError
from crib.features.new_game.choices import Choices
from crib.features.new_game.ways import PlayOn
from crib.features.play_on.start import FromMove
from crib.features.review import finding
from crib.features.review.story import NO_MISTAKES, Story
from crib.table.session import Session, session_for
from crib.text.report import Heading, Paragraph
from crib.tui.dialogs import TypeIn
from crib.tui.graph import Graph
from crib.tui.keybar import Keys
from crib.tui.pages import Blocks
from crib.tui.screen import Page, SitDown, letter
from crib.tui.threads import in_thread

_WAIT = "Going over the game."
_BY_NUMBER = "Press a number to look closer. W goes through the mistakes, worst first."


class ReviewPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", priority=True),
        Binding("right,enter,space", "turn(1)", priority=True),
        letter("n", "mistake"),
        letter("w", "worst"),
        *(Binding(str(place + 1), f"listed({place})") for place in range(9)),
        letter("f", "figures"),
        letter("y", "why_not"),
        letter("d", "deal"),
        letter("s", "go(0)"),
        letter("g", "other_game", "Game"),
        letter("o", "other_player"),
        letter("p", "play_on"),
    ]
    DEFAULT_CSS = "ReviewPage > .reading { padding-top: 0; }"

    def __init__(self, session: Session, game: int | None = None) -> None:
        """Review a game. Without a number, it is the one in play or else the last."""
        super().__init__("Review")
        self._session, self._game = session, game
        self._story: Story | None = None
        self._at = 0
        self._graph, self._blocks = Graph(), Blocks()

    def body(self) -> ComposeResult:
        yield self._graph
        yield self._blocks

    def on_mount(self) -> None:
        self._open(self._session, self._game)

    @work(exclusive=True)
    async def _open(self, session: Session, game: int | str | None) -> None:
        self._blocks.show([Paragraph(_WAIT)])
        try:
            self._story = await in_thread(finding.story, session, game)
        except CribError as error:
            self._blocks.show([Paragraph(error.sentence)])
        else:
            self._session = session
            self.app.clear_notifications()  # Any word of a wait is now in the way.
            self.heading.update(self._story.title)
            self.action_go(0)

    def action_go(self, at: int) -> None:
        if not (story := self._story):
            return
        self._at = min(max(at, 0), len(story.steps) - 1)
        step = story.steps[self._at]
        self._graph.steps, self._graph.at = story.steps, self._at
        self._graph.display = self._at > 0
        self._graph.redraw()
        if self._at:
            heading = Heading(step.headline)
            grade = Paragraph(step.judgement)
            blocks = (Paragraph(grade.text, "lead") if b == grade else b for b in step.blocks)
            self._blocks.show([heading, *blocks])
        else:
            how = [Paragraph(_BY_NUMBER, "aside")] if story.numbered else []
            self._blocks.show([*story.opening, *how])
        self.key_bar.show(self._keys(story))

    def _keys(self, story: Story) -> Keys:
        keys = [("right", "Later"), ("n", "Mistake"), ("w", "Worst")]
        if self._at:
            step = story.steps[self._at]
            keys.insert(0, ("left", "Earlier"))
            if step.alternatives:
                keys[-1] = ("y", "Why")  # The bar has no room for both.
            if step.move is not None:
                keys.append(("p", "Play on"))
            keys.append(("s", "Summary"))
        else:
            keys.append(("f", "Figures"))
        if len(story.players) > 1:
            keys.append(("o", "Other player"))
        return [("escape", "Back"), *keys, ("d", "Deal"), ("g", "Game")]

    def action_turn(self, by: int) -> None:
        self.action_go(self._at + by)

    def action_deal(self) -> None:
        if story := self._story:
            self.action_go(story.start_of(story.steps[self._at].deal + 1) or 0)

    def action_mistake(self) -> None:
        if story := self._story:
            self._to_mistake(story.next_mistake(self._at))

    def action_worst(self) -> None:
        if story := self._story:
            self._to_mistake(story.worst_after(self._at))

    def action_listed(self, place: int) -> None:
        if self._story and place < len(steps := self._story.numbered):
            self.action_go(steps[place])

    def action_figures(self) -> None:
        if story := self._story:
            self.action_go(0)
            self._graph.display = True
            self._blocks.show(story.figures)
            self.key_bar.show(
                [
                    ("s", "Summary") if key == "f" else (key, words)
                    for key, words in self._keys(story)
                ]
            )

    @work
    async def action_why_not(self) -> None:
        step = self._story.steps[self._at] if self._story else None
        if not (step and step.choice and step.alternatives):
            self.announce("Go to a toss or a play, to ask about another move there.")
            return
        text = f"Type the cards of another move, such as {' '.join(step.alternatives[-1].cards)}."
        if typed := await self.app.push_screen_wait(
            TypeIn("Why not?", text, step.choice.option_named)
        ):
            answer = await in_thread(step.why_not, typed)
            self._blocks.show(
                [Heading(f"Why not {typed.upper()}?"), Paragraph(answer, "lead"), *step.blocks]
            )

    def _to_mistake(self, at: int | None) -> None:
        if at:
            self.action_go(at)
        else:
            self.announce(self._story.say(NO_MISTAKES) if self._story else NO_MISTAKES)

    def action_play_on(self) -> None:
        if not (story := self._story):
            return
        if (move := story.steps[self._at].move) is None:
            self.announce("Go to a toss or a play, to play on from there.")
        else:
            self.post_message(SitDown(self._session, PlayOn(Choices(), FromMove(story.game, move))))

    def action_other_player(self) -> None:
        if (story := self._story) and story.player in (names := story.players):
            name = names[(names.index(story.player) + 1) % len(names)]
            self._open(session_for(self._session.home, name), story.game)

    @work
    async def action_other_game(self) -> None:
        text = "Which game? Type its number. The command crib games lists them all."
        question = TypeIn("Review another game", text, self._session.game)
        if number := await self.app.push_screen_wait(question):
            self._open(self._session, number)
