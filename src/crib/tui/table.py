"""The table's screen: it draws a scene, and turns keys and clicks into answers."""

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

from crib.api import play
from crib.core.errors import CribError
from crib.features.advice.tutor import ASSISTED, NoHintsError, other_moves
from crib.notation.text import printable
from crib.table.frames import LogLine
from crib.table.presses import BRIEF, LONG, TOO_QUICK, Pause
from crib.table.prompts import CHOICES, Answer, Ask
from crib.table.session import Session
from crib.table.settings import PAR
from crib.table.window import Update, Window
from crib.tui import captions
from crib.tui.board import Board
from crib.tui.cards import with_pips
from crib.tui.dialogs import confirm
from crib.tui.director import Director, Reply
from crib.tui.felt import Felt
from crib.tui.menu import MENU
from crib.tui.owner import ScreenOwner
from crib.tui.scene import DRAFT_KEYS, Draft, Scene
from crib.tui.screen import NOTICE_SECONDS, SMALLEST, CribScreen, letter
from crib.tui.threads import in_thread
from crib.tui.why_not import ask_why_not

_MESSAGE_ROWS = 2
_RECENT_LINES = 100
"""Enough to fill the tallest panel. The log's own screen has them all."""


def _fill(box: Static, words: str) -> None:
    box.display = bool(words)
    box.update(words)


class TableScreen(CribScreen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"press({key!r})") for key in (*DRAFT_KEYS, "tab", "up", "down")),
        Binding("escape", "app.menu"),
        Binding("question_mark,f1", "app.help"),
        letter("h", "hint"),
        letter("u", "take_back"),
        letter("m", "app.menu"),
        *(letter(item.key, f"app.{item.action}") for item in MENU if item.key.isalpha()),
    ]

    def __init__(self, owner: ScreenOwner) -> None:
        super().__init__()
        self.owner = owner
        self.session = owner.session
        """Whoever sat down at the game on the table."""
        self.scene: Scene | None = None
        self.lines: list[LogLine] = []
        """The log, as far as it has been revealed."""
        self.in_sight = asyncio.Event()
        self._director: Director | None = None
        self._logged: Sequence[LogLine] = ()
        self._covered = False
        # Kept by name, since play may draw before they are mounted or while the app is closing.
        self._board, self._felt = Board(), Felt()
        self._scores, self._message = Static(id="scores"), Static(id="message")
        self._label = Static(id="label", markup=False)
        self._notices, self._noticed = Static(id="notices", markup=False), list[str]()
        self._recent, self._remark = Static(), Static(id="remark", markup=False)

    def body(self) -> ComposeResult:
        yield self._scores
        yield self._board
        with Horizontal(id="middle"):
            yield self._felt
            with Vertical(id="side"):
                yield self._label
                with VerticalScroll(id="log", can_focus=False) as log:
                    log.anchor()
                    yield self._recent
                    yield self._notices
                yield self._remark
        yield self._message

    @property
    def window(self) -> Window | None:
        return self._director.window if self._director else None

    @property
    def pause(self) -> Pause:
        return LONG if self.scene and self.scene.ask in (Ask.HAND_OVER, Ask.OVER) else BRIEF

    async def play(self, session: Session, window: Window) -> Update:
        """Play a game to its end, and return the last that was seen of it."""
        await self.in_sight.wait()
        self._withdraw_prompt()
        _fill(self._label, "")
        self._noticed.clear()
        _fill(self._notices, "")
        self.session, self._director = session, Director(window, self)
        return await self._director.run(partial(self._open, session, window))

    @work(group="opening", exclusive=True)
    async def _open(self, session: Session, window: Window) -> None:
        """Say so if this game is one of a match, a replay or from a position."""
        with suppress(CribError):
            about = await in_thread(play.about, session, window.number)
            _fill(self._label, printable(about.label))
            if about.occasion:
                self.announce(printable(" ".join(about.occasion)))
            await in_thread(play.warm_up, window)

    def announce(self, notice: str) -> None:
        """Show a notice at the foot of the log, where it covers nothing.

        Any thread may call this.
        """
        if self._covered:
            super().announce(notice)
        else:
            self.call_later(self._post, notice)

    def _post(self, notice: str) -> None:
        def show(notices: list[str]) -> None:
            self._noticed = notices
            _fill(self._notices, "\n\n".join(notices))

        show([*self._noticed, notice])
        self.set_timer(NOTICE_SECONDS, lambda: show([n for n in self._noticed if n != notice]))

    async def abandon(self) -> None:
        assert self._director is not None
        await self._director.abandon()

    def draw(self, scene: Scene | None = None) -> None:
        """Draw a new scene or, after a change to its draft, the same one."""
        if not (scene := scene or self.scene):
            return
        asked_before = self.scene.draft if self.scene else None
        self.scene = self._board.scene = self._felt.scene = scene
        self._board.marks_par = self.owner.settings[PAR] == "on"
        if scene.draft and scene.draft is not asked_before and not self._covered:
            self.guard.changed(self.pause)
        self._board.set_class(scene.narrator.rules.sides > 2, "three-lanes")
        self._board.redraw()
        self._felt.redraw()
        self.key_bar.show(captions.table_keys(scene))
        width = max(self.size.width - 2, 1)
        self._scores.update(captions.score_line(scene, width), layout=False)
        self._message.update(captions.message(scene, width, _MESSAGE_ROWS), layout=False)
        self._draw_side(scene)

    def _draw_side(self, scene: Scene) -> None:
        if (recent := self.lines[-_RECENT_LINES:]) != self._logged:
            self._logged = recent
            self._recent.update(captions.log_text(recent))
        boxes = (
            ("Advice", with_pips(scene.draft.reason) if scene.draft else ""),
            ("The last claim", with_pips(scene.frame.verdict)),
            (f"{scene.narrator.opponent} says", printable(scene.frame.remark)),
        )
        title, words = next((box for box in boxes if box[1]), ("", ""))
        self._remark.display = bool(words)
        if words != self._remark.content:
            self._remark.border_title = title
            self._remark.update(words)

    # Play waits while the table cannot be seen.

    def on_screen_suspend(self) -> None:
        self._covered = True
        self._check_sight()

    def on_screen_resume(self) -> None:
        self._covered = False
        self._check_sight()

    def on_resize(self) -> None:
        # Post no message from here: one between two resizes makes them chase each other for ever.
        self._check_sight()
        self.draw()

    def _check_sight(self) -> None:
        width, height = self.app.size
        if self._covered or width < SMALLEST.width or height < SMALLEST.height:
            self.in_sight.clear()
        else:
            self.in_sight.set()

    # Keys and clicks

    @property
    def _draft(self) -> Draft | None:
        return self.scene.draft if self.scene and self.in_sight.is_set() else None

    def _reply(self, reply: Reply) -> None:
        assert self._director is not None
        self._director.reply(reply)
        self._withdraw_prompt()

    def _withdraw_prompt(self) -> None:
        if self.scene:
            self.scene = self.scene._replace(draft=None)

    def _advise(self, draft: Draft, advice: str) -> None:
        draft.advice = advice
        self.draw()

    def on_key(self) -> None:
        if self._director and not self._draft:
            self._director.hurry()

    def on_click(self, event: events.Click) -> None:
        if not self._felt.region.contains_point(event.screen_offset):
            return
        if self._draft is None:
            self.on_key()
        elif self._draft.ask in (Ask.HAND_OVER, Ask.GO_ON, Ask.OVER):
            self.action_press("enter")

    def action_press(self, key: str) -> None:
        if not (draft := self._draft):
            return
        if answer := draft.press(key):
            self._reply(answer)
        else:
            self.draw()

    def too_quick(self) -> None:
        """Say why a press at a hand-over did nothing, since the next person may really be there."""
        if (draft := self._draft) and draft.ask is Ask.HAND_OVER:
            self._advise(draft, TOO_QUICK)

    def action_mark(self, key: int) -> None:
        if draft := self._draft:
            draft.pick_out(key)
            self.draw()

    def action_cut(self, at: int) -> None:
        if (draft := self._draft) and draft.ask is Ask.CUT:
            self._reply(Answer(cut=at))

    async def _accepts_help(self, draft: Draft, title: str, what: str, no: str, yes: str) -> bool:
        """Return whether the player will have the game marked as assisted.

        It asks once in a game. The answer is False too if the game has moved on meanwhile.
        """
        assert self.scene is not None
        text = f"{what} marks this game as assisted."
        agreed = self.scene.assisted or await confirm(self.app, title, text, no, yes)
        return agreed and self.scene.draft is draft

    @work(group="help", exclusive=True)
    async def action_take_back(self) -> None:
        if not (draft := self._draft) or not (window := self.window):
            return
        asking = "Take it back?", "Taking a move back", "Leave it", "Take it back"
        if not draft.prompt.can_take_back:
            self._advise(draft, "Only a move of this deal, against the computer, is taken back.")
        elif await self._accepts_help(draft, *asking):
            self._reply(window.take_back)

    @work(group="help", exclusive=True)
    async def action_hint(self) -> None:
        if not (draft := self._draft) or not (window := self.window) or draft.ask not in CHOICES:
            return
        if not draft.prompt.can_hint:
            self._advise(draft, NoHintsError().sentence)
            return
        if draft.hinted:
            await self._why_not(draft, window)
            return
        asking = "Take a hint?", "A hint", "No hint, thank you", "Show the hint"
        if not await self._accepts_help(draft, *asking):
            return
        self._advise(draft, "Thinking…")
        try:
            hint = await in_thread(play.hint, window)
        except CribError as error:
            self._advise(draft, error.sentence)
        else:
            # The player may have moved meanwhile, and then this draft is no longer drawn.
            if self.scene and self.scene.draft is draft:
                draft.take(hint.answer, f"{hint.move} {ASSISTED}")
                draft.reason = hint.reason
                draft.hinted = draft.ask is Ask.TOSS or len(draft.prompt.playable) > 1
                self.draw(self.scene._replace(assisted=True))

    async def _why_not(self, draft: Draft, window: Window) -> None:
        """Offer the other moves, and give the reason against each that is chosen."""
        try:
            others = await in_thread(other_moves, window)
        except CribError as error:
            self._advise(draft, error.sentence)
            return
        await ask_why_not(self.app, others, "Back to the game")
