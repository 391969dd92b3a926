"""A player's seat at the full screen: keys and clicks go in, and the screen's text comes out."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from textual import events

from crib.live.game import Prompt
from crib.tui.app import CribApp


def run_async(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def advance(session, until):
    """Play the session's game without a screen, and return it."""
    game = session.open_game()
    while not until(game):
        move(game)
    return game


def move(game):
    """Make any legal move. Counts are right, and so are assisted."""
    if game.prompt is Prompt.TOSS:
        game.choose(game.view.hand[: game.view.rules.tossed])
    elif game.prompt is Prompt.PLAY:
        game.choose(game.view.playable[:1])
    else:
        game.auto()


def at(prompt):
    return lambda game: game.prompt is prompt


@asynccontextmanager
async def sit(session, size=(80, 24), games=None):
    app = CribApp(session, games=games)
    async with app.run_test(size=size, notifications=True) as pilot:
        yield Seat(app, pilot)


class Seat:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def game(self):
        return self.app.table.game

    @property
    def scene(self):
        return self.app.table.scene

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
        return await self.until(lambda: self.scene.turn)

    async def press(self, *keys):
        await self.pilot.press(*keys)

    def type(self, *keys):
        """Send keys all at once, without waiting for the screen to settle."""
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    async def click(self, words, *, times=1):
        """Click the lowest place where some words are on screen."""
        await self.see(words)
        y, row = [(y, row) for y, row in enumerate(self.rows) if words in row][-1]
        await self.pilot.click(offset=(row.index(words), y), times=times)

    def key_of(self, card):
        return str(self.scene.deal.hand.index(card) + 1)

    async def move(self):
        """Answer whatever is asked, by keys."""
        turn = await self.turn()
        match turn.prompt:
            case Prompt.TOSS:
                self.type(*"12"[: self.scene.narrator.rules.tossed], "enter")
            case Prompt.PLAY:
                self.type(self.key_of(turn.playable[0]))
            case _:
                self.type("enter")
        await self.until(lambda: self.scene.turn is not turn)
        return turn.prompt
