"""The course of a game on screen: play out a window's frames, then wait for the answer."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from textual.app import App

from crib.api import play
from crib.core.cards import without
from crib.core.errors import CribError
from crib.notation.text import printable
from crib.storage.moves import BackupRestoredError, GameMovedOnError
from crib.table.frames import LogLine
from crib.table.prompts import Answer, Ask, Objection
from crib.table.settings import PACE, PACES
from crib.table.window import Update, Window
from crib.tui.cards import with_pips
from crib.tui.dialogs import attempt, confirm
from crib.tui.owner import ScreenOwner
from crib.tui.scene import Draft, Scene
from crib.tui.threads import in_thread

POLL_SECONDS = 1.0
"""How often to look for a move made in another window."""
CAUGHT_UP = "This game was played on in another window. The table has caught up."

Reply = Answer | Callable[[], None]
"""To a prompt: an answer, or something else to do at the window, such as a take-back."""


class DirectedScreen(Protocol):
    """What a director needs of the table's screen."""

    owner: ScreenOwner
    scene: Scene | None
    lines: list[LogLine]
    in_sight: asyncio.Event

    @property
    def app(self) -> App[Any]: ...

    def draw(self, scene: Scene) -> None: ...

    def announce(self, notice: str) -> None: ...

    def call_after_refresh(self, callback: Callable[[], object]) -> bool: ...


class Director:
    def __init__(self, window: Window, screen: DirectedScreen) -> None:
        self.window, self._screen = window, screen
        self._hurried = asyncio.Event()
        self._reply: asyncio.Future[Reply] = asyncio.Future()

    async def run(self, opened: Callable[[], object]) -> Update:
        """Play until the game is over and its result has been seen. `opened` follows a frame."""
        update = await self._look()
        self._screen.call_after_refresh(opened)
        while True:
            scene = await self._play_out(update)
            if update.abandoned:
                return update
            reply = await self._ask(update, scene)
            if isinstance(reply, Update):
                update = reply
            elif update.prompt.ask is Ask.OVER:
                return update
            else:
                await self._make(reply)
                update = await self._look()

    def reply(self, reply: Reply) -> None:
        """Take the player's reply. Nothing more is taken until the player is asked again."""
        if not self._reply.done():
            self._reply.set_result(reply)

    async def abandon(self) -> None:
        await attempt(self._screen.app, partial(play.abandon, self.window))
        self.reply(lambda: None)  # Any prompt has lapsed, so look again at once.

    def hurry(self) -> None:
        self._hurried.set()

    async def _look(self) -> Update:
        while not (update := await attempt(self._screen.app, self.window.look)):
            pass
        self._announce(update)
        return update

    def _announce(self, update: Update) -> None:
        for notice in update.notices:
            self._screen.announce(printable(notice))

    async def _play_out(self, update: Update) -> Scene:
        screen, counting = self._screen, False
        if update.afresh:
            screen.lines.clear()
        for frame in update.frames:
            if not counting:  # One key hurries the whole count of a hand.
                self._hurried.clear()
            if seconds := frame.delay * PACES[screen.owner.settings[PACE]]:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._hurried.wait(), seconds)
            if frame.delay:
                await screen.in_sight.wait()
            scene = Scene(update.narrator, frame, assisted=update.assisted)
            screen.lines += frame.log
            screen.draw(scene)
            counting = scene.counting_aloud
        return scene

    async def _ask(self, update: Update, scene: Scene) -> Reply | Update:
        """Return the player's reply or, if the game moves on without one, what has happened."""
        prompt, frame = update.prompt, scene.frame
        if prompt.ask is Ask.WAIT:
            return Answer()
        reason = ""
        if objection := prompt.objection:
            if await self._insists(objection):
                return Answer(objection.cards, insist=True)
            reason = objection.reason
        held = without(frame.hand, (*frame.tossed, *(card for _, card in frame.plays)))
        self._reply = asyncio.Future()
        to_toss = scene.narrator.rules.tossed
        draft = Draft(prompt, frame.hand, held, to_toss, self.window, reason=reason)
        self._screen.draw(scene._replace(draft=draft))
        while True:
            await asyncio.wait([self._reply], timeout=POLL_SECONDS)
            if self._reply.done():
                return self._reply.result()
            # A fault in the file is reported when it stops a move, not once a second.
            with suppress(CribError):
                try:
                    news = await in_thread(self.window.look)
                except BackupRestoredError:
                    news = await self._look()  # This tells the player.
                self._announce(news)
                # A cut is made here too, if the setting has just become automatic.
                if news.moved and prompt.ask is not Ask.CUT:
                    self._screen.announce(CAUGHT_UP)
                if news.moved or news.abandoned:
                    return news
                if news.assisted and (shown := self._screen.scene) and not shown.assisted:
                    self._screen.draw(shown._replace(assisted=True))

    async def _make(self, reply: Reply) -> None:
        move = partial(play.answer, self.window, reply) if isinstance(reply, Answer) else reply
        try:
            await attempt(self._screen.app, move)
        except GameMovedOnError:
            self._screen.announce(CAUGHT_UP)

    async def _insists(self, objection: Objection) -> bool:
        text = with_pips("\n\n".join(objection.lines))
        answers = objection.try_again, objection.go_ahead
        return await confirm(self._screen.app, objection.title, text, *answers)
