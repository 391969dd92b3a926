"""Nothing loses a game: not a small window, a second one, a failed save or Ctrl-C."""

import asyncio
import os
import re
import sys
import threading
import time
from contextlib import suppress

import pytest

from crib.live.game import LiveGame, Prompt
from crib.live.session import Session
from crib.storage.games import GameMovedOnError
from crib.storage.home import CARD_HISTORY
from crib.tui import director
from tests.support import CRIB
from tests.tui.seat import advance, at, move, run_async, sit


@run_async
async def test_a_small_window_holds_the_game_until_it_grows(session):
    game = advance(session, at(Prompt.TOSS))
    async with sit(session) as seat:
        turn = await seat.turn()
        await seat.press("1", "2")
        for size in ((79, 24), (80, 23), (60, 10)):
            await seat.pilot.resize_terminal(*size)
            await seat.see(f"{size[0]} by {size[1]}")
            await seat.press("enter", "1")
        await seat.pilot.resize_terminal(2, 2)
        await seat.pilot.resize_terminal(100, 30)
        await seat.see("Press Enter to toss")
        assert len(turn.marked) == 2
        assert not game.refresh()


@run_async
async def test_a_move_that_cannot_be_saved_can_be_tried_again(session):
    game = advance(session, at(Prompt.TOSS))
    async with sit(session) as seat:
        await seat.turn()
        session.db.query("PRAGMA query_only = ON")
        await seat.move()
        await seat.see("The game is as it was.")
        assert "read-only" in seat.text
        assert seat.game.moves == game.moves
        session.db.query("PRAGMA query_only = OFF")
        await seat.click("Try again")
        await seat.until(lambda: seat.game.view.tossed)


@pytest.mark.parametrize("found_by", ["looking", "moving"])
@run_async
async def test_the_table_catches_up_with_another_window(session, home, monkeypatch, found_by):
    monkeypatch.setattr(director, "POLL_SECONDS", 0.05 if found_by == "looking" else 600)
    advance(session, at(Prompt.TOSS))
    async with sit(session) as seat:
        await seat.turn()
        with Session(home) as other:
            game = advance(other, at(Prompt.GO_ON))
        if found_by == "moving":
            await seat.move()
        await seat.see("This game was played on")
        assert (await seat.turn()).prompt is Prompt.GO_ON
        assert seat.scene.entries == game.log.entries


@run_async
async def test_notices_are_shown(home):
    home.mkdir()
    (home / CARD_HISTORY).write_text("not a database, by any stretch")
    with Session(home, player="Ann", opponent="classic") as session:
        async with sit(session) as seat:
            await seat.see("The card history")


def test_a_thinking_computer_holds_up_neither_the_screen_nor_quitting(session, monkeypatch):
    thinking, done = threading.Event(), threading.Event()
    advance(session, at(Prompt.WAIT))
    monkeypatch.setattr(LiveGame, "step", lambda _: (thinking.set(), done.wait(), [])[-1])

    async def look_and_leave():
        async with sit(session) as seat:
            await seat.until(thinking.is_set)
            await seat.press("question_mark")
            await seat.see("Help: the keys, then the rules")
            await seat.press("ctrl+c")
            assert seat.app.return_code == 0

    try:
        asyncio.run(look_and_leave())
    finally:
        done.set()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
class TestInARealTerminal:
    def start(self, *options, **variables):
        import pexpect

        env = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **variables}
        arguments = [*CRIB[1:], "play", "--opponent", "classic", *options]
        return pexpect.spawn(CRIB[0], arguments, env=env, dimensions=(24, 80), encoding="utf-8")

    def test_no_color_sends_no_colour_and_ctrl_c_just_leaves(self, session):
        game = advance(session, at(Prompt.PLAY))
        with self.start(NO_COLOR="1") as child:
            child.expect_exact("Your play")
            assert "╭─────╮" in child.before
            assert not re.search(r"\x1b\[[\d;]*[34]8;[25];", child.before)
            child.sendcontrol("c")
            child.expect_exact("Everything is saved.")
            child.read()
            assert child.wait() == 0
        assert not game.refresh()

    def test_the_table_still_answers_after_the_window_is_dragged(self, session):
        with self.start() as child:
            child.expect_exact("Cut for the deal")
            for step in range(40):
                child.setwinsize(24 + step % 20, 80 + step)
                time.sleep(0.01)
            child.send("?")
            child.expect_exact("Help: the keys, then the rules", timeout=10)

    def test_the_career_is_printed_after_the_last_game(self, session):
        game = session.open_game()
        with self.start("--games", "1") as child:
            child.expect_exact("Cut for the deal")
            while game.prompt is not Prompt.OVER:
                # A window that catches up on the computer's turn makes that move itself.
                with suppress(GameMovedOnError):
                    move(game)
            child.expect_exact(game.log.entries[-1].lines[0].partition(".")[0])
            child.send("\r")
            child.expect_exact("1 played")
            child.read()
            assert child.wait() == 0
