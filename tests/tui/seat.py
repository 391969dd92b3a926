"""A player's seat at the full screen: keys and clicks go in, and the screen's text comes out."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from textual import events

from crib.api import play
from crib.table.prompts import Ask
from crib.tui.app import CribApp
from crib.tui.cards import with_pips
from crib.tui.felt import Felt
from tests import windows
from tests.windows import view_of, way


def run_async(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def advance(session, goal, **wish):
    """Play without a screen until that is asked, or is true of the window. Returns the window."""
    window = play.sit_down(session, way(**wish))
    windows.until(window, goal if isinstance(goal, Ask) else lambda _: goal(window))
    return window


def at(ask, test):
    return lambda window: window.prompt().ask is ask and test(view_of(window))


def face(card):
    return with_pips(str(card))


@asynccontextmanager
async def sit(session, size=(80, 24), games=None, **wish):
    app = CribApp(session.home, session.player, way(**wish), games=games)
    async with app.run_test(size=size, notifications=True) as pilot:
        yield Seat(app, pilot)


class Seat:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def table(self):
        """With every card, for checking the screen against."""
        return self.app.table.window.table

    @property
    def view(self):
        return view_of(self.app.table.window)

    @property
    def scene(self):
        return self.app.table.scene

    @property
    def frame(self):
        return self.scene.frame

    @property
    def felt(self):
        return ["".join(c for c, _ in row) for row in self.app.table.query_one(Felt).canvas.rows]

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    async def until(self, condition, every=0.005):
        deadline = time.monotonic() + 15
        while time.monotonic() < deadline:
            if result := condition():
                return result
            await asyncio.sleep(every)
        raise AssertionError(f"gave up waiting, at this screen:\n{self.text}")

    async def see(self, words):
        await self.until(lambda: words in self.text, every=0.05)

    async def turn(self):
        return await self.until(lambda: self.scene and self.scene.draft)

    async def press(self, *keys):
        await self.pilot.press(*keys)

    def type(self, *keys):
        """Send keys all at once, without waiting for the screen to settle."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def click(self, words):
        """Click the lowest place where some words are on screen."""
        await self.see(words)
        await self.pilot.pause()  # They may be drawn before the screen is laid out.
        y, row = [(y, row) for y, row in enumerate(self.rows) if words in row][-1]
        # The pilot's own clicks go straight to the screen, and so would miss the guard.
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, row.index(words), y, 0, 0, 1, False, False, False))
        await self.pilot.pause()

    def key_of(self, card):
        return str(self.frame.hand.index(card) + 1)

    async def move(self):
        """Answer whatever is asked, by keys."""
        turn = await self.turn()
        match turn.ask:
            case Ask.TOSS:
                self.type(*"12"[: self.scene.narrator.rules.tossed], "enter")
            case Ask.PLAY:
                self.type(self.key_of(turn.prompt.playable[0]))
            case Ask.CLAIM:
                self.type("0", "enter")
            case _:
                self.type("enter")
        await self.until(lambda: self.scene.draft is not turn)
        return turn.ask

    async def finish(self):
        """Play on to the page after the game."""
        while await self.move() is not Ask.OVER:
            pass
        await self.see("V Review")
