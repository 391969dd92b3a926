"""Nothing loses a game: not a small window, a second one, a failed save or Ctrl-C."""

import asyncio
import os
import re
import subprocess
import sys
import threading
import time

import pytest

from crib.api import play
from crib.api.play import open_home
from crib.storage.folder import CARD_HISTORY
from crib.table.prompts import Ask
from crib.table.session import sign_in
from crib.tui import director
from tests.support import CRIB
from tests.tui.seat import advance, run_async, sit
from tests.windows import until


@run_async
async def test_a_small_window_holds_the_game_until_it_grows(ann):
    game = advance(ann, Ask.TOSS)
    async with sit(ann) as seat:
        turn = await seat.turn()
        await seat.press("1", "2")
        for size in ((79, 24), (80, 23), (60, 10)):
            await seat.pilot.resize_terminal(*size)
            await seat.see(f"{size[0]} by {size[1]}")
            await seat.see("crib --plain")
            await seat.press("enter", "1")
        await seat.pilot.resize_terminal(2, 2)
        await seat.pilot.resize_terminal(100, 30)
        await seat.see("Press Enter to toss")
        assert len(turn.marked) == 2
        assert not game.look().moved


@run_async
async def test_a_move_that_cannot_be_saved_can_be_tried_again(ann):
    game = advance(ann, Ask.TOSS)
    async with sit(ann) as seat:
        await seat.turn()
        ann.db.query("PRAGMA query_only = ON")
        await seat.move()
        await seat.see("The game is as it was.")
        assert "read-only" in seat.text
        assert seat.table.stored.version == game.version
        ann.db.query("PRAGMA query_only = OFF")
        await seat.click("Try again")
        await seat.until(lambda: seat.view.tossed)


@pytest.mark.parametrize("found_by", ["looking", "moving"])
@run_async
async def test_the_table_catches_up_with_another_window(ann, home, monkeypatch, found_by):
    monkeypatch.setattr(director, "POLL_SECONDS", 0.05 if found_by == "looking" else 600)
    advance(ann, Ask.TOSS)
    async with sit(ann) as seat:
        await seat.turn()
        with open_home(home) as other:
            game = advance(sign_in(other, "Ann"), Ask.GO_ON)
        if found_by == "moving":
            await seat.move()
        await seat.see("This game was played on")
        assert (await seat.turn()).ask is Ask.GO_ON
        assert seat.app.table.lines == [
            line for f in game.table.stage_for(game.seats).frames for line in f.log
        ]


@run_async
async def test_notices_are_shown(ann, home):
    (home / CARD_HISTORY).write_text("not a database, by any stretch")
    async with sit(ann) as seat:
        while (await seat.turn()).ask is not Ask.PLAY:
            await seat.move()
        await seat.move()
        await seat.see("The card history")


def test_a_thinking_computer_holds_up_neither_the_screen_nor_quitting(ann, monkeypatch):
    thinking, done = threading.Event(), threading.Event()
    monkeypatch.setattr(play, "answer", lambda *_: (thinking.set(), done.wait(), None)[-1])

    async def look_and_leave():
        async with sit(ann) as seat:
            await seat.move()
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

    def test_no_color_sends_no_colour_and_ctrl_c_just_leaves(self, ann):
        game = advance(ann, Ask.PLAY)
        with self.start(NO_COLOR="1") as child:
            child.expect_exact("Press its number")
            assert "╭─────╮" in child.before
            assert not re.search(r"\x1b\[[\d;]*[34]8;[25];", child.before)
            child.sendcontrol("c")
            child.expect_exact("Everything is saved.")
            child.read()
            assert child.wait() == 0
        assert not game.look().moved

    def test_the_table_still_answers_after_the_window_is_dragged(self, ann):
        with self.start() as child:
            child.expect_exact("Cut for the deal")
            for step in range(40):
                child.setwinsize(24 + step % 20, 80 + step)
                time.sleep(0.01)
            child.send("?")
            child.expect_exact("Help: the keys, then the rules", timeout=10)

    @pytest.mark.parametrize("options", [(), ("--plain",)])
    def test_it_ends_when_its_terminal_closes_without_a_signal(self, ann, options):
        import pexpect.fdpexpect

        game, (ours, theirs) = advance(ann, Ask.PLAY), os.openpty()
        env = {**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8", "COLUMNS": "80", "LINES": "24"}
        # It is not the child's controlling terminal, so closing it sends no signal.
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        child = subprocess.Popen([*CRIB, "play", *options], env=env, **streams)
        os.close(theirs)
        try:
            with pexpect.fdpexpect.fdspawn(ours, timeout=60) as terminal:
                terminal.expect("Press its number|Your play")
            assert child.wait(30) == 0
        finally:
            child.kill()
        assert not game.look().moved

    def test_leaving_a_shared_game_says_how_to_take_it_up(self, ann):
        with self.start("--with", "Bob", "--with", "computer") as child:
            child.expect_exact("Click the pack")
            child.send("q")
            child.expect_exact("Run crib play --resume 1 to go on.")

    @pytest.mark.exhaustive
    def test_the_career_is_printed_after_the_last_game(self, ann):
        import pexpect

        game = advance(ann, Ask.CUT)
        with self.start("--games", "1") as child:
            child.expect_exact("Cut for the deal")
            child.expect_exact(until(game, Ask.OVER).frames[-1].result.partition(".")[0])
            # The result ignores a press that comes too soon.
            while child.expect_exact(["1 played", pexpect.TIMEOUT], timeout=1):
                child.send("\r")
            child.read()
            assert child.wait() == 0
