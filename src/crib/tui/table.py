"""The table: it draws a scene, and turns keys and clicks into moves."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from crib.core.cards import Card
from crib.core.errors import CribError
from crib.core.rules import STANDARD
from crib.live.game import LiveGame, Prompt
from crib.live.log import Entry
from crib.live.session import Session
from crib.live.settings import TUTOR
from crib.live.tutor import ASSISTED, Objection
from crib.narration.events import Narrator
from crib.notation.text import printable
from crib.tui import captions, claims, hand
from crib.tui.board import Board
from crib.tui.cards import with_pips
from crib.tui.dialogs import Choose
from crib.tui.director import Director, attempt
from crib.tui.felt import Felt
from crib.tui.frame import SMALLEST, Frame, letter
from crib.tui.menu import MENU
from crib.tui.preferences import Preferences
from crib.tui.scene import Scene, Turn
from crib.tui.threads import in_thread

_MESSAGE_ROWS = 2
_RECENT_ENTRIES = 60
"""Enough to fill the tallest panel. The log's own screen has them all."""


class Table(Frame[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(key), f"pick({key})") for key in range(10)),
        Binding("tab", "switch"),
        Binding("backspace,delete", "rub_out"),
        Binding("up", "nudge(1)"),
        Binding("down", "nudge(-1)"),
        Binding("left", "point(-1)"),
        Binding("right", "point(1)"),
        Binding("space", "pick_pointed"),
        Binding("enter", "confirm"),
        Binding("escape", "app.menu"),
        Binding("question_mark,f1", "app.help"),
        letter("h", "hint"),
        letter("m", "app.menu"),
        *(letter(item.key, f"app.{item.action}") for item in MENU if item.key.isalpha()),
    ]

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__()
        self._session, self._preferences = session, preferences
        self._director: Director | None = None
        self._logged: Sequence[Entry] = ()
        self._covered = False
        self.scene = Scene(Narrator(STANDARD, 0, "Computer"))
        self.in_sight = asyncio.Event()
        # Kept by name, since play may draw before they are mounted or while the app is closing.
        self._board, self._felt = Board(self.scene), Felt(self.scene)
        self._scores, self._message = Static(id="scores"), Static(id="message")
        self._recent, self._remark = Static(), Static(id="remark", markup=False)

    def body(self) -> ComposeResult:
        yield self._scores
        yield self._board
        with Horizontal(id="middle"):
            yield self._felt
            with Vertical(id="side"):
                with VerticalScroll(id="log", can_focus=False) as log:
                    log.anchor()
                    yield self._recent
                yield self._remark
        yield self._message

    @property
    def game(self) -> LiveGame | None:
        return self._director.game if self._director else None

    async def play(self, game: LiveGame) -> None:
        await self.in_sight.wait()
        self._director = Director(game, self, self._preferences)
        self.call_after_refresh(game.warm_up, tutor=self._preferences[TUTOR] == "on")
        self.call_after_refresh(self._open, game)
        await self._director.run()

    @work(group="opening", exclusive=True)
    async def _open(self, game: LiveGame) -> None:
        """Say so if this is a game of a match, a duplicate or a challenge."""
        with suppress(CribError):
            for line in await in_thread(lambda: self._session.matches.opening(game.number)):
                self.announce(line)

    # The stage

    def draw(self, scene: Scene) -> None:
        self.scene = scene
        self._board.scene = self._felt.scene = scene
        self._board.set_class(scene.narrator.rules.sides > 2, "three-lanes")
        self.key_bar.keys = captions.table_keys(scene)
        for drawing in (self._board, self._felt, self.key_bar):
            drawing.redraw()
        width, game = self.size.width - 2, self.game
        name, assisted = (game.player, game.assisted) if game else ("You", False)
        scores = captions.score_line(scene, name, assisted=assisted, width=width)
        self._scores.update(scores, layout=False)
        self._message.update(captions.message(scene, max(width, 1), _MESSAGE_ROWS), layout=False)
        self._draw_side(scene)
        for notice in self._session.take_notices():
            self.announce(printable(notice))

    def _draw_side(self, scene: Scene) -> None:
        if (recent := scene.entries[-_RECENT_ENTRIES:]) != self._logged:
            self._logged = recent
            text = captions.log_text(recent, scene)
            self._recent.update(text)
        reason = with_pips(scene.turn.reason) if scene.turn else ""
        boxes = (
            ("Advice", reason),
            ("The last claim", with_pips(" ".join(scene.slip))),
            (f"{scene.narrator.opponent} says", printable(scene.remark or "")),
        )
        title, words = next((box for box in boxes if box[1]), ("", ""))
        self._remark.display = bool(words)
        if words != self._remark.content:
            self._remark.border_title = title
            self._remark.update(words)

    async def offer_retry(self, error: CribError) -> bool:
        text = f"{captions.sentence(error)}\n\nThe game is as it was."
        choices = [("Try again", "retry"), ("Quit", "quit")]
        choice = await self.app.push_screen_wait(Choose("That did not work", text, choices))
        if choice == "quit":
            self.app.exit()
        return choice == "retry"

    async def overrules(self, objection: Objection) -> bool:
        text = with_pips("\n\n".join((*objection.lines, ASSISTED)))
        choices = [("Try again", False), ("Make that move anyway", True)]
        return bool(await self.app.push_screen_wait(Choose("The tutor stops you", text, choices)))

    # Play waits while the table cannot be seen.

    def on_screen_suspend(self) -> None:
        self._covered = True
        self._look()

    def on_screen_resume(self) -> None:
        self._covered = False
        self._look()

    def on_resize(self) -> None:
        # Post no message from here: one between two resizes makes them chase each other for ever.
        self._look()
        self.draw(self.scene)

    def _look(self) -> None:
        width, height = self.app.size
        if self._covered or width < SMALLEST.width or height < SMALLEST.height:
            self.in_sight.clear()
        else:
            self.in_sight.set()

    # Keys and clicks

    @property
    def _turn(self) -> Turn | None:
        return self.scene.turn if self.in_sight.is_set() else None

    def on_key(self) -> None:
        if self._director and not self.scene.turn:
            self._director.hurry()

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1 or not self._felt.region.contains_point(event.screen_offset):
            return
        if self._turn is None:
            self.on_key()
        elif self._turn.prompt in (Prompt.GO_ON, Prompt.OVER):
            self.action_confirm()

    def action_point(self, step: int) -> None:
        if turn := self._turn:
            if turn.counting:
                claims.point(turn, step)
            else:
                hand.point(turn, self.scene.deal, step)
            self.draw(self.scene)

    def action_pick(self, key: int) -> None:
        deal, turn = self.scene.deal, self._turn
        if turn and turn.picking:
            self.action_mark(key)
        elif turn and turn.counting:
            self._type(f"{turn.typed}{key}")
        elif deal and 1 <= key <= len(deal.hand) and deal.hand[key - 1] in hand.held(deal):
            self._pick(deal.hand[key - 1])

    def action_pick_pointed(self) -> None:
        if (turn := self._turn) and turn.pointed:
            if turn.laid_out:
                self.action_mark(turn.laid_out.index(turn.pointed) + 1)
            else:
                self._pick(turn.pointed)

    def action_mark(self, key: int) -> None:
        if (turn := self._turn) and self.game:
            claims.pick(turn, self.game, key)
            self.draw(self.scene)

    def action_switch(self) -> None:
        if (turn := self._turn) and turn.counting:
            claims.switch(turn)
            self.draw(self.scene)

    def action_rub_out(self) -> None:
        if turn := self._turn:
            self._type(turn.typed[:-1])

    def action_nudge(self, by: int) -> None:
        if turn := self._turn:
            self._type(str(max(claims.total(turn) + by, 0)))

    def _type(self, total: str) -> None:
        if (turn := self._turn) and turn.counting:
            claims.set_total(turn, total)
            self.draw(self.scene)

    def action_cut(self, at: int) -> None:
        if (turn := self._turn) and turn.prompt is Prompt.CUT:
            turn.cut = at
            self.action_confirm()

    def action_confirm(self) -> None:
        if not (turn := self._turn) or not self._director:
            return
        game, answer = self._director.game, self._director.answer
        match turn.prompt:
            case Prompt.CUT:
                answer(partial(game.cut, turn.cut))
            case Prompt.TOSS if len(turn.marked) == game.view.rules.tossed:
                answer(turn.marked)
            case Prompt.TOSS if turn.pointed:
                self._pick(turn.pointed)
            case Prompt.TOSS:
                turn.advice = "The crib is not ready yet."
                self.draw(self.scene)
            case Prompt.PLAY:
                self.action_pick_pointed()
            case Prompt.CLAIM if turn.marked:
                claims.count(turn, game)
                self.draw(self.scene)
            case Prompt.CLAIM:
                answer(partial(game.claim, claims.total(turn)))
            case Prompt.CALL:
                answer(partial(game.call, claims.total(turn)))
            case _:
                answer(game.step)

    def _pick(self, card: Card) -> None:
        if not (turn := self._turn) or not self._director:
            return
        game = self._director.game
        if turn.prompt is Prompt.TOSS:
            hand.mark(turn, card, game.view.rules.tossed)
        elif card in turn.playable:
            self._director.answer((card,))
        elif turn.prompt is Prompt.PLAY:
            turn.advice = f"{card} does not fit: the count is already {game.view.total}."
        self.draw(self.scene)

    @work(group="hint", exclusive=True)
    async def action_hint(self) -> None:
        turn, game = self._turn, self.game
        if not turn or not game or turn.prompt in (Prompt.CUT, Prompt.GO_ON, Prompt.OVER):
            return
        if not game.assisted:
            text = "A hint marks this game as assisted in your career."
            choices = [("No hint, thank you", False), ("Show the hint", True)]
            if not await self.app.push_screen_wait(Choose("Take a hint?", text, choices)):
                return
        turn.advice = "Thinking…"
        self.draw(self.scene)
        # The player may move before the hint is ready, and then it is of no use.
        hint = await attempt(self, lambda: game.hint() if turn is self.scene.turn else None)
        turn.advice = ""
        if hint:
            if turn is self.scene.turn and (due := game.view.reckoning):
                claims.set_total(turn, str(due.missed))
            hand.take_hint(turn, hint)
        self.draw(self.scene)
