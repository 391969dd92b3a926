"""Several people at one screen."""

import re

import pytest
from rich.cells import cell_len

from crib.table.prompts import Ask
from crib.table.session import sign_in
from crib.table.settings import CUTS
from tests.tui.seat import advance, face, run_async, sit
from tests.windows import until


@pytest.mark.parametrize(
    "wish",
    [
        {"company": ("Bob",)},
        {"company": ("Bob",), "table": "five-card", "counting": "muggins"},
        {"company": ("Bob", "", "Di"), "table": "partners"},
    ],
)
@run_async
async def test_a_hand_is_on_screen_only_for_its_holder(ann, wish):
    advance(ann, Ask.HAND_OVER, **wish)
    hand_overs = 0
    async with sit(ann, **wish) as seat:
        while not (turn := await seat.turn(), seat.frame.show)[1]:
            await seat.pilot.pause()
            # The cut for deal, in the log, was from another shuffle.
            game, text = seat.table.game, re.sub(r"cuts \w+[♣♦♥♠]", "", seat.text)
            seen = {card for _, card in seat.frame.plays}
            if turn.ask is Ask.HAND_OVER:
                hand_overs += 1
                assert f"Pass the screen to {turn.prompt.name}" in text
            else:
                seen.update(game.dealt[turn.prompt.seat])
                assert all(face(card) in text for card in turn.held)
            assert not [card for card in set(sum(game.dealt, ())) - seen if face(card) in text]
            await seat.move()
    assert hand_overs > 3


@run_async
async def test_people_are_seated_on_the_new_game_screen_and_a_game_is_taken_up(ann):
    sign_in(ann.home, "Bob")
    left = advance(ann, Ask.PLAY)
    async with sit(ann) as seat:
        await seat.turn()
        await seat.press("n")
        await seat.click("three")
        await seat.click("Left")
        await seat.click("Bob")
        await seat.click("Right")
        await seat.click("Someone new")
        await seat.see("What is the name?")
        seat.type(*"bob", "enter")
        await seat.see("cannot have two seats")
        await seat.press("ctrl+u")
        seat.type(*"李小龍", "enter")
        await seat.click("○ on")
        await seat.press("s")
        await seat.see("▲ 李小龍 0")
        assert {cell_len(row) for row in seat.felt} == {50}
        assert seat.table.stored.hints
        await seat.press("n")
        await seat.click("game 1: Ann against Classic")
        await seat.see("Press its number")
        assert seat.table.number == left.number
        assert not left.look().moved


@run_async
async def test_hints_and_take_backs_are_off_between_people(ann):
    advance(ann, Ask.HAND_OVER, company=("Bob",))
    async with sit(ann, company=("Bob",)) as seat:
        await seat.move()
        await seat.see("choose two cards")
        assert "Hint" not in seat.rows[-1]
        await seat.press("h")
        await seat.see("Hints are off")
        await seat.press("u")
        await seat.see("against the computer")
        assert not seat.table.stored.assisted


@run_async
async def test_each_person_has_a_career_and_a_review_afterwards(ann, engine):
    ann.settings[CUTS] = "automatic"
    game = advance(ann, Ask.HAND_OVER, company=("Bob",), table="short")
    until(game, lambda update: max(update.frames[-1].scores) > 50)
    async with sit(ann, company=("Bob",)) as seat:
        await seat.finish()
        for name in ("Ann", "Bob"):
            await seat.see(f"Career for {name}")
        await seat.press("left")
        await seat.see("Skunks given")
        assert "Career for Bob" in seat.rows[0]
        await seat.press("v", "down", "enter")
        await seat.see("O Other player")
        bobs = seat.rows[0]
        await seat.press("o")
        await seat.until(lambda: seat.rows[0] != bobs)
        await seat.press("escape", "enter")
        await seat.see("● Ann 0   ■ Bob 0")
